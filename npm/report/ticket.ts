// One issue in Markdown, with all that a ticket or an agent needs.
import type { ShownIssue } from './html/shown-issue.js';
import { code, prose } from './markdown-text.js';
import { particulars, relatedText } from './words.js';

export function ticket(issue: ShownIssue): string {
  const { id, help, rule, impact, wcag, source, selector = '', openingTag, usedAt, related = [], check, ways } = issue;
  const fault = particulars(issue);
  const lines = [
    `Rule: ${code(rule)}, ${prose(impact)}${wcag.map((criterion) => `, WCAG ${criterion}`).join('')}`,
    `At ${code(source ?? selector)}: ${code(openingTag)}`,
    usedAt && `Used at ${usedAt.map(code).join(', ')}`,
    ...related.map((element) => `Related: ${code(relatedText(element))}`),
    check && `What to check: ${prose(check)}`,
    fault && fault !== check && `What is wrong: ${prose(fault)}`,
    `Whom it affects: ${issue.affects}`,
    `How to fix it: ${issue.remedy}`,
    ...ways.map(({ places, steps }) =>
      [`Seen on ${places.map(code).join(', ')}`, ...steps.map((step, at) => `  ${at + 1}. ${prose(step)}`)].join('\n'),
    ),
    `CORA's id: ${code(id)}`,
  ];
  return [`### ${prose(help)}`, '', ...lines.flatMap((line) => (line ? `- ${line}` : []))].join('\n');
}
