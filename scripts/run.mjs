import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '..');

/** Where the scripts install the programs that a machine lacks. */
export const TOOLS = join(homedir(), '.cache', 'cora-tools');

process.env.PATH = [join(TOOLS, 'bin'), process.env.PATH, join(homedir(), '.cargo', 'bin')].join(delimiter);

function start(program, args, options) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  return spawnSync(program, args, { cwd: ROOT, encoding: 'utf8', shell, ...options });
}

/** Runs a program, and ends this script if it fails. */
export function run(program, args, options) {
  const { status, error } = start(program, args, { stdio: ['ignore', 'inherit', 'inherit'], ...options });
  if (status === 0) return;
  console.error(`Failed: ${[program, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}

/** Starts a program beside this script's own work. Gives a function that waits for it, and ends as `run` does. */
export function runBeside(program, args) {
  const closed = once(spawn(program, args, { cwd: ROOT, stdio: ['ignore', 'inherit', 'inherit'] }), 'close');
  return async () => {
    const [status] = await closed;
    if (status !== 0) process.exit(status ?? 1);
  };
}

/** What a program prints, or undefined where it is missing or fails. */
export function output(program, args, options) {
  const { status, stdout } = start(program, args, options);
  return status === 0 ? stdout.trim() : undefined;
}

/** Does one phase of a long command, and prints how long it took. */
export async function phase(name, work) {
  const started = performance.now();
  await work();
  console.log(`${name}: ${Math.round((performance.now() - started) / 1000)} s`);
}
