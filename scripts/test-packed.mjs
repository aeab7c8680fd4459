import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, run } from './run.mjs';
import { installPacked } from './setup/packed.mjs';

/** Runs the test files in these folders on the built package, packed and installed. */
export function testPacked(folders) {
  const files = folders
    .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith('.test.mjs'));
  const { tarball, installed } = installPacked();
  run(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=2', ...files], {
    env: { ...process.env, PACKED_CORA: installed, PACKED_CORA_TARBALL: tarball },
  });
}
