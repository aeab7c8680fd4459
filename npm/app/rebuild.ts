import { setTimeout as sleep } from 'node:timers/promises';

import { core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { listenersAt, type ListeningProcess } from './listeners.js';

/** Django looks for edits once a second. */
const QUIET_MS = 1500;
const IDLE_SHARE = 0.1;
const REBUILD_SECONDS = 120;

const cpuMsOf = (listeners: ListeningProcess[]) => listeners.reduce((sum, { cpuMs = 0 }) => sum + cpuMs, 0);

/** Where a server serves old pages as it rebuilds, waits until it has had time to notice an edit, and is idle. */
export async function waitForRebuild(url: string, known?: ListeningProcess[], signal?: AbortSignal): Promise<void> {
  let before = known ?? (await listenersAt(url));
  if (!core().lagsBehindEdits(before)) return;
  for (const deadline = Date.now() + REBUILD_SECONDS * 1000; Date.now() < deadline;) {
    await sleep(QUIET_MS, undefined, { signal });
    const now = await listenersAt(url);
    // A server that has started again has used less.
    if (now.length > 0 && Math.abs(cpuMsOf(now) - cpuMsOf(before)) < QUIET_MS * IDLE_SHARE) return;
    before = now;
  }
  throw new CoraError(core().stillRebuilding(REBUILD_SECONDS));
}
