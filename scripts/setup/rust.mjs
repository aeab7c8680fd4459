import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { output, ROOT, run, succeeds, TOOLS } from '../run.mjs';
import { fromCondaForge, hasMicromamba } from './conda.mjs';

const TARGET = 'wasm32-unknown-unknown';
const WASM_PACK = '0.14.0';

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
  if (!output('wasm-bindgen', ['--version'])?.includes(bindgen)) cargoInstall('wasm-bindgen-cli', bindgen);
  if (!output('wasm-pack', ['--version'])?.includes(WASM_PACK)) installWasmPack();
}

export function setUpLinters() {
  if (!output('cargo', ['fmt', '--version']) || !output('cargo', ['clippy', '--version'])) {
    run('rustup', ['component', 'add', 'rustfmt', 'clippy']);
  }
}

function installWasmPack() {
  // conda-forge's build takes seconds, and compiling it minutes.
  if (hasMicromamba()) succeeds('micromamba', fromCondaForge('wasm-pack', `wasm-pack=${WASM_PACK}`));
  const fetched = join(TOOLS, 'wasm-pack', 'bin', 'wasm-pack');
  if (output(fetched, ['--version'])?.includes(WASM_PACK)) cpSync(fetched, join(TOOLS, 'bin', 'wasm-pack'));
  else cargoInstall('wasm-pack', WASM_PACK);
  // With a stamp that has no date, it never asks crates.io for a newer release.
  writeFileSync(join(TOOLS, 'bin', 'wasm-pack.stamp'), '');
}

function cargoInstall(crate, version) {
  // Unoptimised, it installs in a third of the time and still does its work in seconds.
  const quick = ['--no-default-features', '--debug', '--config', 'profile.dev.debug=false'];
  const install = ['install', crate, '--version', version, '--root', TOOLS, '--force', ...quick];
  if (succeeds('cargo', [...install, '--locked'])) return;
  // A mirror of the registry may lack one of the locked versions.
  console.error(`Trying ${crate} ${version} again, with the newest dependencies that it allows.`);
  run('cargo', install);
}
