import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, run } from '../run.mjs';
import { kept } from './kept.mjs';

const hardLink = (from, to) => execFileSync('cp', ['-al', from, to], { stdio: 'ignore' });

/** Installs a folder's packages, unless those of its lockfile are there. */
export function setUpPackages(folder) {
  const cwd = join(ROOT, folder);
  const lock = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
  const modules = join(cwd, 'node_modules');
  const installed = join(modules, '.installed-lock');
  if (existsSync(installed) && readFileSync(installed, 'utf8') === lock) return;

  // These are the tests' tools. Nothing writes to them, so clones can share their files.
  const version = `${process.version} ${process.platform} ${process.arch} ${lock}`;
  const shared = folder.startsWith('tests/packages/') ? kept(folder, version, modules, hardLink) : undefined;
  if (shared?.restore()) return;

  // Only a folder that names the install scripts it needs gets any. The root's own is the build.
  const scripts = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8')).allowScripts ? [] : ['--ignore-scripts'];
  run('npm', ['ci', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', ...scripts], {
    cwd,
    env: { ...process.env, PUPPETEER_SKIP_DOWNLOAD: '1' },
  });
  writeFileSync(installed, lock);
  shared?.save();
}
