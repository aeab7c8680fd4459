import { clearLine, cursorTo } from 'node:readline';

import type { BaselineChange } from '#wasm/tools';

import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';
import type { FormatName } from '../report/format-names.js';
import { FORMATS } from '../report/formats.js';
import type { GateResult } from '../report/gate-result.js';
import { unscannedText } from '../report/text.js';
import * as gate from './gate.js';

export interface Flags {
  baseUrl?: string;
  baseline?: string;
  format: FormatName;
  changed?: boolean | string;
  shard?: { index: number; count: number };
  issue?: string;
  reason?: string;
  until?: string;
}

export async function scan(pages: string[], { format, ...flags }: Flags): Promise<void> {
  print(await withProgress(format, (onProgress) => gate.gate({ ...flags, pages, onProgress })), format);
}

export async function merge(files: string[], { baseline, format }: Flags): Promise<void> {
  print(await gate.merge(files, baseline), format);
}

export async function accept(pages: string[], flags: Flags): Promise<void> {
  const { issue, reason, until: day } = flags;
  if (reason !== undefined && issue === undefined) {
    throw new CoraError('--reason explains one issue. Add --issue with its id from `cora scan`.');
  }
  const until = day === undefined ? day : await callCore((core, system) => core.comingDay(system, day));
  return changeBaselines(pages, flags, { action: 'accept', issue, reason, until });
}

export function prune(pages: string[], flags: Flags): Promise<void> {
  return changeBaselines(pages, flags, { action: 'prune' });
}

async function changeBaselines(pages: string[], { baseUrl, baseline }: Flags, change: BaselineChange): Promise<void> {
  const { summaries, result } = await withProgress('text', (onProgress) =>
    gate.changeBaselines({ pages, baseUrl, baseline, onProgress }, change),
  );
  console.log([...(result ? unscannedText(result) : []), ...(result?.notes ?? []), ...summaries].join('\n'));
  process.exitCode = result?.exitCode === 2 ? 2 : 0;
}

function print(outcome: GateResult, format: Flags['format']): void {
  console.log(FORMATS[format](outcome));
  process.exitCode = outcome.result.exitCode;
}

/** A terminal gets one line that changes, and a log gets a line a step. */
async function withProgress<T>(format: Flags['format'], work: (show?: (message: string) => void) => Promise<T>) {
  const { stderr } = process;
  if (!stderr.isTTY) return work(['text', 'github'].includes(format) ? console.error : undefined);
  const show = (message: string) => {
    cursorTo(stderr, 0);
    clearLine(stderr, 0);
    stderr.write(message.slice(0, Math.max(stderr.columns - 1, 20)));
  };
  return work(show).finally(() => show(''));
}
