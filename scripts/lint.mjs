// Needs a build, since TypeScript's view of the core is generated. `--fix` formats.
import { phase, run, runBeside } from './run.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { setUpLinters } from './setup/rust.mjs';

const fix = process.argv.includes('--fix');
const node = (script, ...args) => run(process.execPath, [script, ...args]);
const linters = 'tests/packages/lint/node_modules';

setUpLinters();
setUpPackages('tests/packages/lint');

run('cargo', ['fmt', '--all', ...(fix ? [] : ['--check'])]);
const clippy = (...scope) => runBeside('cargo', ['clippy', '--quiet', ...scope, '--', '-D', 'warnings']);
const clipped = [clippy('--all-targets'), clippy('--target', 'wasm32-unknown-unknown', '--workspace', '--all-targets')];
await phase('Prettier', () =>
  node(
    `${linters}/prettier/bin/prettier.cjs`,
    fix ? '--write' : '--check',
    '--log-level=warn',
    '**/*.{ts,tsx,mjs,css}',
  ),
);
await phase('ESLint', () => node(`${linters}/eslint/bin/eslint.js`, '--max-warnings=0', '.'));
await phase('tsc', () => node('node_modules/typescript/bin/tsc'));
await phase('Rest of clippy', () => Promise.all(clipped.map((done) => done())));
