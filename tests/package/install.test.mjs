import { existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';

import { installAndUse } from '../support/install.mjs';
import { project } from '../support/project.mjs';
import { tarball } from '../support/tarball.mjs';

test('installed from the tarball with no Rust on the PATH, it works', async () => {
  const hasRust = (folder) => ['cargo', 'rustc', 'wasm-pack'].some((name) => existsSync(join(folder, name)));
  // Node may lie in one folder with Rust.
  const own = project();
  symlinkSync(process.execPath, own.path('node'));
  const folders = [own.root, ...process.env.PATH.split(delimiter).filter((folder) => !hasRust(folder))];
  await installAndUse(await tarball(), { PATH: folders.join(delimiter) });
});
