// Needs a build, since TypeScript's view of the core is generated. `--fix` formats.
import { run, runBeside } from './run.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { setUpLinters } from './setup/rust.mjs';

const fix = process.argv.includes('--fix');
const node = (script, ...args) => run(process.execPath, [script, ...args]);
const linters = 'tests/packages/lint/node_modules';

setUpLinters();
setUpPackages('tests/packages/lint');

run('cargo', fix ? ['fmt'] : ['fmt', '--check']);
const clippy = (...target) =>
  runBeside('cargo', ['clippy', '--quiet', '--all-targets', ...target, '--', '-D', 'warnings']);
const clipped = [clippy(), clippy('--target', 'wasm32-unknown-unknown')];
node(`${linters}/prettier/bin/prettier.cjs`, fix ? '--write' : '--check', '--log-level=warn', '**/*.{ts,tsx,mjs,css}');
node(`${linters}/eslint/bin/eslint.js`, '--max-warnings=0', '.');
node('node_modules/typescript/bin/tsc');
for (const done of clipped) await done();
