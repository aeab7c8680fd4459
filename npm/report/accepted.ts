// What `cora baseline list` prints.
import { styleText } from 'node:util';

import type { AcceptedIssue, BaselineList } from '#wasm/tools';

import { count, few, short } from './words.js';

export function acceptedText({ groups, issues, expired }: BaselineList): string {
  if (issues === 0) return 'No issue is accepted. `cora baseline accept` accepts those that a scan finds.';
  const blocks = groups.map(({ name = 'No known file', issues }) => [
    `${styleText('bold', name)}  ${count(issues.length, 'issue')}`,
    ...issues.flatMap((issue) => issueLines(issue, name)),
  ]);
  const ending = `${count(issues, 'issue')} in the baseline${expired ? `, ${expired} of them past their day` : ''}.`;
  return [...blocks.map((lines) => lines.join('\n')), ending].join('\n\n');
}

function issueLines(issue: AcceptedIssue, heading: string): string[] {
  const { id, rule, files, element, uses, pages, reason, acceptedUntil, expired } = issue;
  const title = [id, rule, few(files)].filter((part) => part && part !== heading);
  const lines = [
    short(element),
    `${count(uses, 'use')} on ${few(pages)}`,
    reason && `Reason: ${reason}`,
    acceptedUntil && `Accepted until ${acceptedUntil}${expired ? styleText('red', ', so it counts as new') : ''}`,
  ];
  return [`  ${title.join('  ')}`, ...lines.flatMap((line) => (line ? `    ${line}` : []))];
}
