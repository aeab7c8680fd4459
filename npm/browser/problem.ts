import { stripVTControlCharacters } from 'node:util';

import type { BrowserProblem } from '#wasm/tools';

import { core } from '../core/tools.js';
import { causeOf, CoraError } from '../error.js';

export function problem(facts: BrowserProblem): CoraError {
  return new CoraError(core().describeBrowserProblem(facts));
}

/** Playwright's message without the name of its call, and without its log, which repeats what a step filled in. */
export function briefCause(error: unknown): string {
  const [line = ''] = stripVTControlCharacters(causeOf(error)).split('\n');
  return line.replace(/^\w+\.\w+: (Error: )?/, '').replace(/ at https?:\S+$/, '');
}

export function isOfLostTab(cause: string): boolean {
  return /crashed|has been closed/i.test(cause);
}
