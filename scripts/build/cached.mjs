import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { ROOT } from '../run.mjs';

const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');

/**
 * Gives a folder that `make` has filled from these inputs, with this release of its compiler. It is kept by content,
 * since npm builds twice in an install from git, and so that a clone of the same sources can use it.
 */
export function cached(name, { compiler, inputs }, make) {
  const folder = join(TARGET, 'modules', name);
  const [stamp, digest] = [`${folder}.inputs`, digestOf(compiler, inputs)];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return folder;
  for (const stale of [stamp, folder]) rmSync(stale, { recursive: true, force: true });
  make(folder);
  writeFileSync(stamp, digest);
  return folder;
}

function digestOf(compiler, inputs) {
  const digest = createHash('sha256').update(compiler);
  const add = (path) => {
    const full = join(ROOT, path);
    if (statSync(full).isFile()) digest.update(`\0${path}\0`).update(readFileSync(full));
    else for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
  };
  inputs.forEach(add);
  return digest.digest('hex');
}
