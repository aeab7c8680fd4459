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
  if (!output('wasm-bindgen', ['--version'])?.includes(bindgen)) install('wasm-bindgen-cli', bindgen);
}

export function setUpWasmPack() {
  if (!output('wasm-pack', ['--version'])) install('wasm-pack', '0.14.0');
}

export function setUpLinters() {
  if (!output('cargo', ['fmt', '--version']) || !output('cargo', ['clippy', '--version'])) {
    run('rustup', ['component', 'add', 'rustfmt', 'clippy']);
  }
}

// Unoptimised, they install in a third of the time and still do their work in seconds.
function install(crate, version) {
  const quick = ['--no-default-features', '--debug', '--config', 'profile.dev.debug=false'];
  run('cargo', ['install', crate, '--version', version, '--root', TOOLS, '--force', ...quick]);
}
