import { build } from 'esbuild';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';
import { defineHosts } from './hosts.mjs';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

const common = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  packages: 'external',
  define: { CORA_VERSION: JSON.stringify(version) },
  logLevel: 'warning',
};

// What `bin.cjs` imports only when it needs it stays in a file of its own.
const lazy = {
  name: 'lazy',
  setup: (build) => build.onResolve({ filter: /^\.\/(main|rare)\.js$/ }, ({ path }) => ({ path, external: true })),
};

export async function buildBundles() {
  Object.assign(common.define, await defineHosts());
  const { metafile } = await build({
    ...common,
    entryPoints: {
      main: 'npm/main.ts',
      index: 'npm/index.ts',
      rare: 'npm/core/rare.ts',
      'stop-runner': 'npm/scan/stop-runner.ts',
      keeper: 'npm/app/keeper.ts',
      browser: 'npm/capture/browser.ts',
      vite: 'npm/vite/plugin.ts',
      playwright: 'npm/playwright/index.ts',
      config: 'npm/config/define.ts',
      'config-runner': 'npm/config/runner.ts',
    },
    outdir: 'pkg',
    format: 'esm',
    splitting: true,
    target: 'node20.19',
    metafile: true,
  });
  for (const name of ['index', 'config', 'vite', 'playwright'])
    writeRequirable(name, metafile.outputs[`pkg/${name}.js`].exports);
  await build({
    ...common,
    entryPoints: { bin: 'npm/bin.ts', patterns: 'npm/core/patterns.ts' },
    outdir: 'pkg',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    target: 'node14.18',
    // Every event parses this file anew.
    minify: true,
    define: { ...common.define, 'import.meta.dirname': '__dirname' },
    plugins: [lazy],
  });
  // Every document of a scan takes in the probe.
  await build({
    ...common,
    entryPoints: { probe: 'npm/probe/index.ts' },
    outdir: 'pkg',
    platform: 'browser',
    minify: true,
  });
  chmodSync(join(ROOT, 'pkg', 'bin.cjs'), 0o755);
  writeFileSync(join(ROOT, 'pkg', 'bin.d.cts'), 'export {};\n');
}

// Node can `require` an ES module, but TypeScript's `node16` setting allows it only for a CommonJS file.
function writeRequirable(name, exported) {
  const lines = [
    `const loaded = require('./${name}.js');`,
    `Object.defineProperty(exports, '__esModule', { value: true });`,
    ...exported.map((key) => `exports.${key} = loaded.${key};`),
  ];
  writeFileSync(join(ROOT, 'pkg', `${name}.cjs`), `${lines.join('\n')}\n`);
}
