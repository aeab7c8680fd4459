import spawn from 'cross-spawn';
import { createInterface } from 'node:readline';

import type { TrustProbe } from '#wasm/tools';

const LIMIT_SECONDS = 30;

/** Gives the line in which the host's server answers. The server ends with its input, so that stays open until then. */
export function askHost({ command, args, cwd, env, input, id }: TrustProbe): Promise<string> {
  const server = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'ignore'] });
  return new Promise<string>((resolve, reject) => {
    setTimeout(() => reject(new Error(`it gave no answer in ${LIMIT_SECONDS} s`)), LIMIT_SECONDS * 1000).unref();
    server.on('error', reject).on('close', () => reject(new Error('it ended without an answer')));
    server.stdin?.on('error', () => {}).write(input);
    createInterface({ input: server.stdout! }).on('line', (line) => idOf(line) === id && resolve(line));
  }).finally(() => {
    server.stdin?.end();
    server.stdout?.destroy();
    server.kill();
    server.unref();
  });
}

function idOf(line: string): unknown {
  try {
    return (JSON.parse(line) as { id?: unknown }).id;
  } catch {
    return undefined;
  }
}
