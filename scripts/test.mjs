// Installs what the tests need, then runs the core's tests, its sessions again as wasm, and the rest on the packed package.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { phase, ROOT, run, runBeside } from './run.mjs';
import { setUpBrowser } from './setup/browser.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { setUpPrograms } from './setup/programs.mjs';
import { setUpRust } from './setup/rust.mjs';
import { testPacked } from './test-packed.mjs';

/** `npm run bench` and `npm run test:frameworks` have these, in `tests/` and in `tests/packages/`. */
const OF_OTHER_COMMANDS = ['bench', 'frameworks'];

const foldersIn = (parent) =>
  readdirSync(join(ROOT, parent), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !OF_OTHER_COMMANDS.includes(entry.name))
    .map(({ name }) => `${parent}/${name}`);

await phase('Build tools', () => {
  setUpPackages('.');
  setUpRust();
});

// The optimised build keeps only one core busy.
const built = runBeside(process.execPath, ['scripts/build.mjs']);
await phase('Test tools', () => {
  for (const folder of ['examples/shop', ...foldersIn('tests/packages')]) setUpPackages(folder);
  setUpBrowser();
  setUpPrograms();
});
await phase('Rust tests', () => run('cargo', ['test', '--quiet']));
await phase('Rust tests as wasm', () =>
  run('cargo', ['test', '--target', 'wasm32-unknown-unknown', '--test', 'core', '--', 'session::']),
);
await phase('Rest of the build', built);
await phase('Node tests', () => testPacked(foldersIn('tests')));
