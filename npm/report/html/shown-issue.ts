// An issue with all that the report says of it.
import type { Issue, IssueDetails, ScanReport } from '#wasm/tools';

import { pageName, sortOut } from '../words.js';

export const STATUSES = { new: 'New', warning: 'Warning', review: 'For review', accepted: 'Accepted' };
export const IMPACTS = ['critical', 'serious', 'moderate', 'minor'];

export type Status = keyof typeof STATUSES;

export interface ShownIssue extends Issue, Omit<IssueDetails, 'showings'> {
  status: Status;
  pages: string[];
  /** Its pages and states, by the steps that lead to it there. */
  ways: { places: string[]; steps: string[] }[];
}

export function shownIssues({ result, details }: ScanReport): ShownIssue[] {
  const { errors, warnings, accepted } = sortOut(result);
  const names = result.pages.map(pageName);
  const show = (status: Status) => (issue: Issue) => {
    const { showings, ...rest } = details[issue.id] as IssueDetails;
    const ways = groupBy(showings, ({ steps }) => steps.join('\n')).map((alike) => ({
      places: alike.map(({ page, state }) => [names[page], state].filter(Boolean).join(' › ')),
      steps: alike[0].steps,
    }));
    return { ...issue, ...rest, status, ways, pages: [...new Set(showings.map(({ page }) => names[page] as string))] };
  };
  return [
    ...errors.map(show('new')),
    ...warnings.map(show('warning')),
    ...result.review.map(show('review')),
    ...accepted.map(show('accepted')),
  ];
}

/** In the order of each group's first item. */
export function groupBy<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}
