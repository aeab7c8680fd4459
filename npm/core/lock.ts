import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';

import { remove } from './files.js';

// Longer than any holder waits for an issuer, so only a killed process leaves a lock this old.
const STALE_MS = 20_000;

/** Waits until it has made the folder `path`. Removing that folder frees the lock. */
export async function lock(path: string, deadline: number): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  for (;;) {
    try {
      return mkdirSync(path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const made = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (made !== undefined && Date.now() - made > STALE_MS) remove(path);
    else if (Date.now() < deadline) await setTimeout(25);
    else throw new Error('another CORA process is changing it');
  }
}
