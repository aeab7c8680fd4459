// What every format says in the same words.
import type { Colors, Issue, PageResult, RelatedElement, ScanResult } from '#wasm/tools';

export const PARTIAL = 'Automated rules find only part of what WCAG asks for.';

const MAX_LINE = 200;

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;

export function sortOut({ issues, pages }: ScanResult) {
  return {
    errors: issues.filter((issue) => !issue.baseline && !issue.level),
    warnings: issues.filter((issue) => !issue.baseline && issue.level),
    accepted: issues.filter((issue) => issue.baseline),
    notScanned: pages.filter((page) => page.status === 'not-scanned'),
    incomplete: pages.filter((page) => page.incomplete),
  };
}

export function summary(result: ScanResult): string {
  const { errors, warnings, accepted, notScanned, incomplete } = sortOut(result);
  const edited = accepted.filter((issue) => issue.edited).length;
  const scanned = result.pages.length - notScanned.length;
  const rest = [
    notScanned.length && `${count(notScanned.length, 'page')} not scanned`,
    incomplete.length && `${count(incomplete.length, 'page')} incomplete`,
    warnings.length && count(warnings.length, 'warning'),
    accepted.length && `${accepted.length} in the baseline${edited ? ` (${edited} edited since)` : ''}`,
    result.review.length && `${result.review.length} for a person to review`,
  ].filter(Boolean);
  const share = errors.length > 0 && result.failingPages < scanned ? `${result.failingPages} of ` : '';
  const first = `${errors.length ? count(errors.length, 'new issue') : 'No new issues'} on ${share}${count(scanned, 'page')}`;
  return `${[first, ...rest].join(', ')}.`;
}

export function verdict(result: ScanResult): 'Passed' | 'Failed' | 'Incomplete' | 'Skipped' {
  if (result.pages.length === 0) return 'Skipped';
  const { errors, incomplete, notScanned } = sortOut(result);
  return errors.length > 0 ? 'Failed' : incomplete.length + notScanned.length > 0 ? 'Incomplete' : 'Passed';
}

/** A pass with an incomplete page is not shown as a clean one. */
export function tone(result: ScanResult): 'good' | 'unsure' | 'bad' {
  if (result.exitCode !== 0) return 'bad';
  const { incomplete, notScanned } = sortOut(result);
  return incomplete.length + notScanned.length > 0 ? 'unsure' : 'good';
}

export function pageName({ project, route, name, viewport, colorScheme }: PageResult): string {
  const state = [name, viewport && `${viewport.width}×${viewport.height}`, colorScheme].filter(Boolean).join(', ');
  return [project, route, state && `(${state})`].filter(Boolean).join(' ');
}

export function spread({ count: elements, routes, states, project }: Issue): string {
  const places = [
    ...routes.filter((route) => !states?.some((state) => state.startsWith(`${route} `))),
    ...(states ?? []),
  ];
  return `${count(elements, 'element')} on ${few(places)}${project ? ` in ${project}` : ''}`;
}

export function few(items: string[], limit = 4): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

/** All that is said of an issue below its heading. */
export function issueLines(issue: Issue): string[] {
  const criteria = issue.wcag.length ? `, WCAG ${issue.wcag.join(', ')}` : '';
  const lines = [
    `${issue.help} (${issue.impact}${criteria})`,
    short(issue.openingTag),
    particulars(issue),
    ...(issue.related ?? []).map((element) => short(relatedText(element))),
    issue.steps && `To see it: ${issue.steps.join('. ')}.`,
    issue.usedAt && `Used at ${few(issue.usedAt)}`,
    issue.source && !issue.source.includes(':') && `Selector: ${issue.selector}`,
    spread(issue),
    issue.acceptedUntil && `The baseline accepted it until ${issue.acceptedUntil}.`,
  ];
  return lines.flatMap((line) => line || []);
}

export function inOneLine(issue: Issue): string {
  return [`${issue.help}.`, issue.openingTag, particulars(issue), `(${spread(issue)})`].filter(Boolean).join(' ');
}

export function short(line: string): string {
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE)}…` : line;
}

/** What is wrong with this element, beyond the rule's help. */
export function particulars({ contrast, detail }: Issue): string | undefined {
  return contrast ? colors(contrast) : detail;
}

export function relatedText({ part, openingTag, source }: RelatedElement): string {
  return `The ${part}: ${openingTag}${source ? ` (${source})` : ''}`;
}

function colors({ foreground, background, ratio, required, acceptedRatio, suggestion, ...style }: Colors): string {
  const named = (name?: string, source?: string) => name && (source ? `${name} (${source})` : name);
  const setters = [named(style.rule, style.ruleSource), named(style.property, style.propertySource)].filter(Boolean);
  return [
    `${foreground} on ${background} is ${ratio}:1, and needs ${required}:1.`,
    acceptedRatio && `The baseline accepted ${acceptedRatio}:1.`,
    style.backgroundSuggestion
      ? `Keep the text, and change the background: ${style.backgroundSuggestion} would pass.`
      : setters.length && `Set by ${setters.join(' through ')}.`,
    suggestion && `${suggestion} would pass.`,
  ]
    .filter(Boolean)
    .join(' ');
}
