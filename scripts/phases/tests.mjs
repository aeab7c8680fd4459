import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';
import { setUpPackages } from '../setup/packages.mjs';
import { setUpRust } from '../setup/rust.mjs';
import { job, phase, script } from './phase.mjs';

/** `npm run bench` and `npm run test:frameworks` have these, in `tests/` and in `tests/packages/`. */
const OF_OTHER_COMMANDS = ['bench', 'frameworks'];
const DOWNLOADS_AT_ONCE = 3;

const foldersIn = (parent) =>
  readdirSync(join(ROOT, parent), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !OF_OTHER_COMMANDS.includes(entry.name))
    .map(({ name }) => `${parent}/${name}`);

export const setUpBuild = () =>
  phase('Build tools', () => {
    setUpPackages('.');
    setUpRust();
  });

/** Starts all that `npm test` does. Gives a promise for each stage, so that other work can follow one. */
export function startTests({ installed = [] } = {}) {
  const built = phase('Build', () => script('scripts/build.mjs'));
  const folders = [...foldersIn('tests/packages'), 'examples/shop'].filter((folder) => !installed.includes(folder));
  const tools = phase('Test tools', () => install(['browser', 'programs', ...folders]));
  const rust = testRust(tools);
  const node = Promise.all([built, tools]).then(() =>
    phase('Node tests', () => script('scripts/test-packed.mjs', foldersIn('tests'), { live: true })),
  );
  return { built, rust, node };
}

async function install(waiting) {
  const work = async () => {
    while (waiting.length > 0) await script('scripts/setup.mjs', [waiting.shift()]);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
}

// These take turns, since Cargo locks the folder that they share.
async function testRust(tools) {
  const cargoTest = (...args) => job('cargo', ['test', '--test', 'core', ...args]);
  await phase('Build of the Rust tests', () => cargoTest('--quiet', '--no-run'));
  // Some compare the core with the real Codex.
  await tools;
  await phase('Rust tests', () => cargoTest('--quiet'));
  // wasm-bindgen's runner refuses `--quiet`.
  await phase('Rust tests as wasm', () => cargoTest('--target', 'wasm32-unknown-unknown', 'session::'));
}
