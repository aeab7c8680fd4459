import { setUpLinters } from '../setup/rust.mjs';
import { job, phase, script } from './phase.mjs';

export const LINT_PACKAGES = 'tests/packages/lint';
// These make many objects that die young, so more room for those spares much garbage collection.
const tool = (file, ...args) => job(process.execPath, ['--max-semi-space-size=64', file, ...args]);
const linter = (file, ...args) => tool(`${LINT_PACKAGES}/node_modules/${file}`, ...args);

/** With `fix`, it formats. */
export async function checkFormat({ fix = false } = {}) {
  await phase('Linters', () => {
    setUpLinters();
    return script('scripts/setup.mjs', [LINT_PACKAGES]);
  });
  await phase('Formatting', async () => {
    await job('cargo', ['fmt', '--all', ...(fix ? [] : ['--check'])]);
    await linter('prettier/bin/prettier.cjs', fix ? '--write' : '--check', '--log-level=warn', '**/*.{ts,tsx,mjs,css}');
  });
}

/** The wasm crates compile natively too, so one run sees every crate. `--all-targets` would check each twice. */
export const lintRust = () =>
  phase('Clippy', () =>
    job('cargo', ['clippy', '--quiet', '--workspace', '--lib', '--tests', '--examples', '--', '-D', 'warnings']),
  );

/** Needs a build, since TypeScript's view of the core is generated. */
export async function lintScripts() {
  await phase('tsc', () => tool('node_modules/typescript/bin/tsc'));
  await phase('ESLint', () => linter('eslint/bin/eslint.js', '--max-warnings=0', '.'));
}
