// Installs what the tests need, then runs the core's tests, its sessions again as wasm, and the rest on the packed package.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, run, runBeside } from './run.mjs';
import { setUpBrowser } from './setup/browser.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { installPacked } from './setup/packed.mjs';
import { setUpPrograms } from './setup/programs.mjs';
import { setUpRust, setUpWasmPack } from './setup/rust.mjs';

const list = (...folder) => readdirSync(join(ROOT, ...folder), { withFileTypes: true });

setUpPackages('.');
setUpPackages('examples/shop');
for (const { name } of list('tests', 'packages')) {
  if (name !== 'bench') setUpPackages(`tests/packages/${name}`);
}
setUpBrowser();
setUpPrograms();
setUpRust();
setUpWasmPack();

// The optimised build keeps only one core busy.
const built = runBeside(process.execPath, ['scripts/build.mjs']);
run('cargo', ['test', '--quiet']);
run('wasm-pack', ['test', '--node', '--mode', 'no-install', '--', '--test', 'core', '--', 'session::']);
await built();

const files = list('tests')
  .filter((entry) => entry.isDirectory())
  .flatMap((folder) => list('tests', folder.name).map(({ name }) => `tests/${folder.name}/${name}`))
  .filter((file) => file.endsWith('.test.mjs'));
const { tarball, installed } = installPacked();
run(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=2', ...files], {
  env: { ...process.env, PACKED_CORA: installed, PACKED_CORA_TARBALL: tarball },
});
