// The core has already escaped each control character in a result, so page text cannot drive the terminal.
import { relative } from 'node:path';
import { styleText } from 'node:util';

import type { Issue, PageResult, ScanResult } from '#wasm/tools';

import type { GateResult } from './gate-result.js';
import { count, few, issueLines, pageName, sortOut, summary, tone } from './words.js';

const COLORS = { good: 'green', unsure: 'yellow', bad: 'red' } as const;

// One style at a time: given a list, Node 20 colours a pipe too.
const paint = (style: 'bold' | 'dim' | 'red' | 'green' | 'yellow', text: string) => styleText(style, text);

export function text({ result, report, about: { shard } }: GateResult): string {
  const { errors, warnings, accepted } = sortOut(result);
  const edited = accepted.filter((issue) => issue.edited).map((issue) => issue.source ?? issue.selector ?? issue.id);
  const remarks = [
    ...unscannedText(result),
    ...result.pages.filter((page) => !page.incomplete).flatMap(notesOf),
    ...(result.notes ?? []),
    ...(result.ignored ? [`Ignored by the config: ${result.ignored.join(', ')}`] : []),
    edited.length && `Edited since it was accepted: ${few(edited)}. \`cora baseline prune\` records it as it now is.`,
    result.fixed && `Fixed: ${count(result.fixed.length, 'accepted issue')}, which \`cora baseline prune\` drops.`,
  ];
  const ending = [
    shard && `This is shard ${shard.index} of ${shard.count}, so only some of the pages.`,
    result.coverage.summary,
    paint('bold', paint(COLORS[tone(result)], summary(result))),
    errors.length && 'Fix what is new, or accept it for now with `cora baseline accept [--issue ID]`.',
    report && `Report: ${relative('.', report)} (\`cora report\` opens it)`,
  ];
  const blocks = [...[...errors, ...warnings].map(issueText), remarks, ending];
  return paragraphs(blocks);
}

/** For a state that a test has reached. */
export function testText(result: ScanResult): string {
  const { errors, warnings } = sortOut(result);
  const ending = [
    ...unscannedText(result),
    ...(result.notes ?? []),
    summary(result),
    ...(errors.length > 0 ? ['Fix what is new, or accept one for now with `cora baseline accept --issue ID`.'] : []),
  ];
  return paragraphs([...[...errors, ...warnings].map(issueText), ending]);
}

/** The pages that were not scanned, or only in part. */
export function unscannedText(result: ScanResult): string[] {
  const { notScanned, incomplete } = sortOut(result);
  return [
    ...notScanned.map((page) => `${paint('red', 'Not scanned:')} ${pageName(page)}: ${page.reason}`),
    ...incomplete.flatMap(notesOf).map((note) => `${paint('yellow', 'Incomplete:')} ${note}`),
  ];
}

function paragraphs(blocks: (string | number | undefined)[][]): string {
  const texts = blocks.map((lines) => lines.filter(Boolean).join('\n')).filter(Boolean);
  // In a job's log, GitHub obeys a line that starts so.
  return texts.join('\n\n').replace(/^[^\S\n]*(?=::)/gm, '$&\\');
}

function notesOf(page: PageResult): string[] {
  return page.notes?.map((note) => `${pageName(page)}: ${note}`) ?? [];
}

function issueText(issue: Issue): string[] {
  const level = issue.level ? paint('yellow', 'warning') : paint('red', 'error');
  return [
    `${paint('bold', issue.source ?? issue.selector ?? '')}  ${level}  ${issue.rule}  ${paint('dim', issue.id)}`,
    ...issueLines(issue).map((line) => `  ${line}`),
  ];
}
