// The core has already escaped each control character in a result, so page text cannot drive the terminal.
import { relative } from 'node:path';
import { styleText } from 'node:util';

import type { Issue, ScanResult } from '#wasm/tools';

import type { Gated } from '../scan/gate.js';
import { few, pageName, particulars, sortOut, spread, summary } from './words.js';

const MAX_LINE = 200;

// One style at a time: given a list, Node 20 colours a pipe too.
const paint = (style: 'bold' | 'dim' | 'red' | 'green' | 'yellow', text: string) => styleText(style, text);

export function text({ result, report }: Gated): string {
  const { errors, warnings } = sortOut(result);
  const remarks = [
    ...notScannedText(result),
    ...result.pages.flatMap((page) => page.notes?.map((note) => `${pageName(page)}: ${note}`) ?? []),
    ...(result.notes ?? []),
    ...(result.ignored ? [`Ignored by the config: ${result.ignored.join(', ')}`] : []),
  ];
  const ending = [
    paint('bold', paint(result.exitCode === 0 ? 'green' : 'red', summary(result))),
    errors.length && 'Fix what is new, or accept it for now with `cora baseline accept [--issue ID]`.',
    report && `Report: ${relative('.', report)}`,
  ];
  const blocks = [...[...errors, ...warnings].map(issueText), remarks, ending];
  return blocks
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

export function notScannedText(result: ScanResult): string[] {
  return sortOut(result).notScanned.map((page) => `${paint('red', 'Not scanned:')} ${pageName(page)}: ${page.reason}`);
}

function issueText(issue: Issue): string[] {
  const level = issue.level ? paint('yellow', 'warning') : paint('red', 'error');
  const criteria = issue.wcag.length ? `, WCAG ${issue.wcag.join(', ')}` : '';
  const lines = [
    `${issue.help} (${issue.impact}${criteria})`,
    issue.openingTag.length > MAX_LINE ? `${issue.openingTag.slice(0, MAX_LINE)}…` : issue.openingTag,
    particulars(issue),
    issue.usedAt && `Used at ${few(issue.usedAt)}`,
    issue.source && !issue.source.includes(':') && `Selector: ${issue.selector}`,
    spread(issue),
  ];
  return [
    `${paint('bold', issue.source ?? issue.selector ?? '')}  ${level}  ${issue.rule}  ${paint('dim', issue.id)}`,
    ...lines.flatMap((line) => (line ? [`  ${line}`] : [])),
  ];
}
