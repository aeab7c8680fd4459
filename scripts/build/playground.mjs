import { build } from 'esbuild';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from '../run.mjs';
import { defineHosts } from './hosts.mjs';

const PAGE = join(ROOT, 'npm', 'playground', 'page');
const NO_GRAMMAR = join(PAGE, 'no-grammar.ts');
const OUT = join(ROOT, 'pkg', 'playground');

/** Builds a folder that any static host can serve. Its wasm is a copy of the hook's. */
export async function buildPlayground() {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      page: join(PAGE, 'main.tsx'),
      styles: join(PAGE, 'styles', 'index.css'),
      worker: 'npm/core/worker.ts',
    },
    outdir: OUT,
    assetNames: '[name]',
    loader: { '.woff2': 'file' },
    alias: { '@codemirror/language': NO_GRAMMAR, '@lezer/common': NO_GRAMMAR },
    define: {
      CORA_VERSION: JSON.stringify(version),
      TEST_SCENARIOS: JSON.stringify(scenarios()),
      ...(await defineHosts()),
    },
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    metafile: true,
    logLevel: 'warning',
  });
  for (const name of ['index.html', 'icon.svg']) cpSync(join(PAGE, name), join(OUT, name));
  cpSync(join(ROOT, 'pkg', 'hook.wasm'), join(OUT, 'hook.wasm'));
  writeFileSync(join(OUT, 'licenses.txt'), licenses(Object.keys(metafile.inputs)));
}

function scenarios() {
  const folder = join(ROOT, 'tests', 'scenarios');
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return Object.fromEntries(names.sort().map((name) => [name, JSON.parse(readFileSync(join(folder, name), 'utf8'))]));
}

function licenses(inputs) {
  const packages = new Set(inputs.flatMap((input) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const file = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(ROOT, folder, file), 'utf8').trim()}\n`;
  });
  return notices.join(`\n${'-'.repeat(80)}\n\n`);
}
