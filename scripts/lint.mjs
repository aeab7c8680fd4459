// Needs a build, since TypeScript's view of the core is generated. `--fix` formats.
import { run, runBeside } from './run.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { setUpLinters } from './setup/rust.mjs';

const fix = process.argv.includes('--fix');
const node = (script, ...args) => run(process.execPath, [script, ...args]);
const linters = 'tests/packages/lint/node_modules';

setUpLinters();
setUpPackages('tests/packages/lint');

run('cargo', ['fmt', '--all', ...(fix ? [] : ['--check'])]);
const clippy = (...scope) => runBeside('cargo', ['clippy', '--quiet', ...scope, '--', '-D', 'warnings']);
const clipped = [
  clippy('--all-targets'),
  clippy('--target', 'wasm32-unknown-unknown', '--package', 'cora-wasm-hook', '--package', 'cora-wasm-tools'),
];
node(`${linters}/prettier/bin/prettier.cjs`, fix ? '--write' : '--check', '--log-level=warn', '**/*.{ts,tsx,mjs,css}');
node(`${linters}/eslint/bin/eslint.js`, '--max-warnings=0', '.');
node('node_modules/typescript/bin/tsc');
for (const done of clipped) await done();
