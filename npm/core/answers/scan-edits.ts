import { fork } from 'node:child_process';
import { join } from 'node:path';

import type { EditsToScan } from '#wasm/hook';

import { PKG } from '../../package.js';

/** A server gets three seconds to end by itself. */
const CLEAN_UP_MS = 5000;

/** Scans in a process of its own, which cannot print into a reply or hang the caller, and which ends when the caller does. */
export function scanEdits(edits: EditsToScan): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = fork(join(PKG, 'stop-runner.js'), {
      cwd: edits.root,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // A host may kill the hook's whole group, and the browser's files would then stay.
      detached: process.platform !== 'win32',
      timeout: Math.max(edits.deadline - Date.now(), 0) + CLEAN_UP_MS,
      killSignal: 'SIGKILL',
    });
    let answer: string | undefined;
    child.on('message', (message) => (answer ??= JSON.stringify(message)));
    child.on('error', reject);
    child.on('close', () => (answer ? resolve(answer) : reject(new Error('its process ended with no answer'))));
    child.send(edits);
  });
}
