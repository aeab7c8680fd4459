import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const REPOSITORY = join(import.meta.dirname, '..', '..');

/** The installed tarball under `npm test`; the last build where one test file is run by hand. */
export const PACKAGE = process.env.PACKED_CORA ?? REPOSITORY;

export const BIN = join(PACKAGE, 'pkg', 'bin.cjs');

/** Imports one of the package's bundles, such as `index`. */
export const importBundle = (name) => import(pathToFileURL(join(PACKAGE, 'pkg', `${name}.js`)));

/** Runs a program with only `PATH` and the given variables. Gives its exit code and output. */
export function execute(program, args, { cwd, env, input = '' } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env } });
    const result = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => (result[stream] += text));
    }
    // A program may end without reading its input.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', reject).on('close', (code) => resolve({ code, ...result }));
  });
}
