// The issues that one decision would settle: those of a pair of colours, of a line, or else of a rule.
import { count } from '../words.js';
import { code, html, type Part } from './markup.js';
import { groupBy, IMPACTS, type ShownIssue } from './shown-issue.js';

export interface Cause {
  /** Of its group, or of its issue where it has one. */
  anchor: string;
  issues: [ShownIssue, ...ShownIssue[]];
  /** What they have in common beyond their rule. */
  shared: Part;
}

/** The weightiest first. A critical issue weighs as much as four minor ones. */
export function causesOf(all: ShownIssue[]): Cause[] {
  const ofRule = ({ status, rule }: ShownIssue) => `${status} ${rule}`;
  const traitOf = ({ contrast, source, id }: ShownIssue) =>
    contrast ? contrast.foreground + contrast.background : source?.includes(':') ? source : id;
  const alike = groupBy(all, (issue) => `${ofRule(issue)} ${traitOf(issue)}`);
  const singles = groupBy(alike.filter(({ length }) => length === 1).flat(), ofRule);
  const cause = (issues: Cause['issues'], shared: Part) => {
    return { anchor: `${issues.length > 1 ? 'cause' : 'issue'}-${issues[0].id}`, issues, shared };
  };
  const causes = [
    ...alike.filter(({ length }) => length > 1).map((issues) => cause(issues, whereOf(issues[0]))),
    ...singles.map((issues) =>
      cause(issues, issues.length > 1 ? `in ${count(issues.length, 'place')}` : whereOf(issues[0])),
    ),
  ];
  const weight = ({ issues }: Cause) => issues.length * (1 + IMPACTS.toReversed().indexOf(issues[0].impact));
  return causes.sort((one, other) => weight(other) - weight(one));
}

function whereOf({ contrast, source, selector = '' }: ShownIssue): Part {
  if (!contrast) return code(source ?? selector);
  return [swatch(contrast.foreground), ' on ', swatch(contrast.background)];
}

export function swatch(colour: string): Part {
  const dot = /^#[\da-f]{6}$/i.test(colour) && html`<span class="swatch" style="background: ${colour}"></span>`;
  return html`<code class="colour">${dot}${colour}</code>`;
}
