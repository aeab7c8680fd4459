import { fork } from 'node:child_process';
import { dirname, join } from 'node:path';

import type { Evaluated } from '#wasm/hook';

import { PKG } from '../../package.js';

const LIMIT_SECONDS = 10;

export type Outcome = { evaluated: Evaluated } | { failure: string };

/** Runs a `cora.config.ts` in a process of its own, where it cannot print into a reply, exit or hang the caller. */
export function evaluateConfig(path: string): Promise<Evaluated> {
  return new Promise((resolve, reject) => {
    const child = fork(join(PKG, 'config-runner.js'), [path], {
      cwd: dirname(path),
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      timeout: LIMIT_SECONDS * 1000,
      killSignal: 'SIGKILL',
    });
    child.on('message', (outcome: Outcome) => {
      if ('failure' in outcome) reject(new Error(outcome.failure));
      else resolve(outcome.evaluated);
      child.kill('SIGKILL');
    });
    child.on('error', reject);
    child.on('close', (code) => {
      const how = code === null ? `did not finish in ${LIMIT_SECONDS} s` : 'exited before it gave a config';
      reject(new Error(`it ${how}`));
    });
  });
}
