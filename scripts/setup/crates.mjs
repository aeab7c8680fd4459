import { cpSync, existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

import { output, ROOT } from '../run.mjs';
import { kept } from './kept.mjs';

const TARGET = join(ROOT, 'target');
/** The workspace's crates, tests and examples, and all that is made from them. */
const OWN = /^((lib)?cora[-_]|(lib)?core-|(examples|incremental|modules|tmp)$)/;

// Cargo compares the times of these files with each other's.
const copy = (from, to) =>
  cpSync(from, to, {
    recursive: true,
    preserveTimestamps: true,
    filter: (path) => path === from || !OWN.test(basename(path)),
  });

/**
 * Gives a new clone the compiled crates of others. Cargo still checks each, and compiles any that does not fit.
 * Gives a function that keeps them for the next clone.
 */
export function restoreCrates() {
  if (existsSync(TARGET) || process.env.CARGO_TARGET_DIR) return () => {};
  const inputs = ['Cargo.lock', 'Cargo.toml', 'scripts/build/wasm.mjs'].map((file) => readFileSync(join(ROOT, file)));
  const crates = kept('crates', [output('rustc', ['--version']), ...inputs].join(), TARGET, copy);
  crates.restore();
  return crates.save;
}
