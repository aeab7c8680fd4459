import { existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'node:test';

import { gitUrl, installAndUse } from '../support/install.mjs';
import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { tarball } from '../support/tarball.mjs';

// Each spends much of its time waiting for the registry.
describe('a real install', { concurrency: 2 }, () => {
  test("installed from the tarball with no Rust on the PATH, it does the demo's job", async () => {
    const hasRust = (folder) => ['cargo', 'rustc', 'wasm-pack'].some((name) => existsSync(join(folder, name)));
    // Node may lie in one folder with Rust.
    const own = project();
    symlinkSync(process.execPath, own.path('node'));
    const folders = [own.root, ...process.env.PATH.split(delimiter).filter((folder) => !hasRust(folder))];
    await installAndUse(await tarball(), { PATH: folders.join(delimiter) });
  });

  test("installed from a git URL, the package builds itself, and does the demo's job", async () => {
    // The build takes the compiled wasm from there where the clone's sources are the same, which saves minutes.
    await installAndUse(await gitUrl(), { CARGO_TARGET_DIR: join(REPOSITORY, 'target') });
  });
});
