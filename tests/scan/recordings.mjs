// The cases that `node scripts/record-scans.mjs` records, by the name of their file. Each is a line with its captures.
import { join } from 'node:path';

import { STATES } from './edits.mjs';
import { FIXES } from './fixes.mjs';
import { FRAMEWORK_NAMES, sourcesAfter } from './orders.mjs';

export const recordingOf = (name) => join(import.meta.dirname, 'recorded', `${name}.jsonl`);

const statesOf = (framework) =>
  STATES.map(({ changes, ...state }) => ({ ...state, files: sourcesAfter(framework, changes) }));

export const CASES = {
  fixes: Object.entries(FIXES).map(([name, [rule, before, after, reason]]) => ({
    name,
    rule: `axe/${rule}`,
    bodies: [before, after],
    ...(reason && { reason }),
  })),
  ...Object.fromEntries(FRAMEWORK_NAMES.map((framework) => [framework, statesOf(framework)])),
};
