// The parts of a long command, which run side by side. Each prints its output in one piece, and then its time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { ROOT } from '../run.mjs';

const seconds = (since = 0) => `${Math.round((performance.now() - since) / 1000)} s`;

/** Does `work`, unless a phase has failed. One that fails makes the command fail, once those that run have ended. */
export async function phase(name, work) {
  if (process.exitCode) return;
  const started = performance.now();
  try {
    await work();
    console.log(`${name}: ${seconds(started)}, done at ${seconds()}`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`${name}: failed after ${seconds(started)}. ${error.message}`);
    process.on('exit', () => console.log(`Failed: ${name}`));
  }
}

/** Runs a program beside others, and throws if it fails. With `live`, its output is not held back. */
export async function job(program, args, { live = false } = {}) {
  const output = live ? 'inherit' : 'pipe';
  const child = spawn(program, args, { cwd: ROOT, stdio: ['ignore', output, output] });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => chunks.push(chunk));
  const [status, signal] = await once(child, 'close');
  process.stdout.write(Buffer.concat(chunks));
  if (status !== 0) throw new Error(`\`${program} ${args.join(' ')}\` ended with ${signal ?? `exit code ${status}`}.`);
}

export const script = (file, args = [], options) => job(process.execPath, [file, ...args], options);
