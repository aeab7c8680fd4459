import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';

import { remove } from '../files.js';

// Longer than any holder waits for an issuer, so only a killed process leaves a lock this old.
const STALE_MS = 20_000;

/** Waits until it has made the folder `path`. Removing that folder frees the lock. */
export async function lock(path: string, deadline: number): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  while (!take(path)) {
    if (isStale(path) && breakLock(path)) continue;
    if (Date.now() >= deadline) throw new Error('another CORA process is changing it');
    await setTimeout(25);
  }
}

/** One process at a time, since a second would remove the lock that the first has taken meanwhile. */
function breakLock(path: string): boolean {
  const turn = `${path}.break`;
  if (isStale(turn)) remove(turn);
  if (!take(turn)) return false;
  try {
    if (isStale(path)) remove(path);
    return true;
  } finally {
    remove(turn);
  }
}

function take(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

function isStale(path: string): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) > STALE_MS;
}
