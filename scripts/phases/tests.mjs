import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';
import { setUpPackages } from '../setup/packages.mjs';
import { setUpRust } from '../setup/rust.mjs';
import { job, phase, script } from './phase.mjs';

const DOWNLOADS_AT_ONCE = 3;

const SLOW_PACKAGES = ['frameworks', 'frameworks-newest', 'stacks'];

/** `npm run bench` and `npm run test:frameworks` have these, in `tests/` and in `tests/packages/`. */
const OF_OTHER_COMMANDS = ['bench', 'slow', ...SLOW_PACKAGES];

const foldersIn = (parent) =>
  readdirSync(join(ROOT, parent), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !OF_OTHER_COMMANDS.includes(entry.name))
    .map(({ name }) => `${parent}/${name}`);

const TEST_PACKAGES = [...foldersIn('tests/packages'), 'examples/shop'];

export const setUpBuild = () =>
  phase('Build tools', () => {
    setUpPackages('.');
    setUpRust();
  });

/** Starts all that `npm test` does. Gives a promise for each stage, so that other work can follow one. */
export function startTests({ installed = [] } = {}) {
  const packages = TEST_PACKAGES.filter((folder) => !installed.includes(folder));
  const { built, tools, node } = testPackage(['--quick', ...foldersIn('tests')], packages);
  return { built, rust: testRust(tools), node };
}

/** All that `npm run test:frameworks` does. */
export function testSlow() {
  const packages = [...TEST_PACKAGES, ...SLOW_PACKAGES.map((name) => `tests/packages/${name}`)];
  const { node } = testPackage(['tests/slow', ...foldersIn('tests')], packages);
  // wasm-bindgen's runner refuses `--quiet`.
  const asWasm = phase('Rust tests as wasm', () => cargoTest('--target', 'wasm32-unknown-unknown', 'session::'));
  return Promise.all([node, asWasm]);
}

/** Builds the package and installs the `packages` folders, then runs the Node tests that `selection` names. */
function testPackage(selection, packages) {
  const built = phase('Build', () => script('scripts/build.mjs'));
  const tools = phase('Test tools', () => install(['browser', 'programs', ...packages]));
  const node = Promise.all([built, tools]).then(() =>
    phase('Node tests', () => script('scripts/test-packed.mjs', selection, { live: true })),
  );
  return { built, tools, node };
}

async function install(waiting) {
  const work = async () => {
    while (waiting.length > 0) await script('scripts/setup.mjs', [waiting.shift()]);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
}

const cargoTest = (...args) => job('cargo', ['test', '--test', 'core', ...args]);

async function testRust(tools) {
  await phase('Build of the Rust tests', () => cargoTest('--quiet', '--no-run'));
  // Some compare the core with the real Codex.
  await tools;
  await phase('Rust tests', () => cargoTest('--quiet'));
}
