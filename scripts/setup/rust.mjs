import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { output, ROOT, run, TOOLS } from '../run.mjs';

const TARGET = 'wasm32-unknown-unknown';

export function setUpRust() {
  const libraries = output('rustc', ['--print', 'target-libdir', '--target', TARGET]);
  if (!libraries) {
    console.error(
      'Building CORA needs Rust. Install it from https://rustup.rs, or install CORA from a packed tarball.',
    );
    process.exit(1);
  }
  if (!existsSync(libraries)) run('rustup', ['target', 'add', TARGET]);

  // wasm-bindgen's program and crate must be of one version.
  const [, bindgen] = /^wasm-bindgen = "=(.+)"/m.exec(readFileSync(join(ROOT, 'Cargo.toml'), 'utf8'));
  if (!output('wasm-bindgen', ['--version'])?.includes(bindgen)) installBindgen(bindgen);
}

export function setUpLinters() {
  if (!output('cargo', ['fmt', '--version']) || !output('cargo', ['clippy', '--version'])) {
    run('rustup', ['component', 'add', 'rustfmt', 'clippy']);
  }
}

function installBindgen(version) {
  // Unoptimised, it installs in a third of the time and still does its work in seconds.
  const quick = ['--no-default-features', '--debug', '--config', 'profile.dev.debug=false'];
  run('cargo', ['install', 'wasm-bindgen-cli', '--version', version, '--root', TOOLS, '--force', ...quick]);
}
