import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { ROOT, run } from '../run.mjs';

/**
 * Packs the built package and installs it as a user would. Gives the tarball and the installed folder.
 * They lie outside the repository, where a dependency that the package does not declare cannot be found.
 */
export function installPacked() {
  const folder = join(tmpdir(), `cora-packed-${process.pid}`);
  mkdirSync(folder);
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], { cwd: ROOT });
  const tarball = join(folder, readdirSync(folder)[0]);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', tarball], { cwd: folder });
  return { tarball, installed: join(folder, 'node_modules', '@vispero', 'cora') };
}
