import { spawnSync } from 'node:child_process';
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

/** Runs a program, and gives whether it went well. */
export function succeeds(program, args) {
  return start(program, args, { stdio: ['ignore', 'inherit', 'inherit'] }).status === 0;
}

/** What a program prints, or undefined where it is missing or fails. */
export function output(program, args, options) {
  const { status, stdout } = start(program, args, options);
  return status === 0 ? stdout.trim() : undefined;
}
