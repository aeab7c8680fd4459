import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, run } from '../run.mjs';

/** Installs a folder's packages, unless those of its lockfile are there. */
export function setUpPackages(folder) {
  const cwd = join(ROOT, folder);
  const lock = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
  const installed = join(cwd, 'node_modules', '.installed-lock');
  if (existsSync(installed) && readFileSync(installed, 'utf8') === lock) return;
  // Only a folder that names the install scripts it needs gets any. The root's own is the build.
  const scripts = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8')).allowScripts ? [] : ['--ignore-scripts'];
  run('npm', ['ci', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', ...scripts], {
    cwd,
    env: { ...process.env, PUPPETEER_SKIP_DOWNLOAD: '1' },
  });
  writeFileSync(installed, lock);
}
