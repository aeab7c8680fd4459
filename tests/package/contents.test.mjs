import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { execute, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { tarball } from '../support/tarball.mjs';

const packed = await tarball();

async function assertQuiet(tool, args) {
  const { code, stdout, stderr } = await execute(
    join(REPOSITORY, 'tests/packages/package/node_modules/.bin', tool),
    args,
  );
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

test('the tarball holds no source or test, and the wasm only where it is loaded', async () => {
  const files = (await execute('tar', ['-tzf', packed])).stdout.trim().split('\n');
  const wasm = files.filter((file) => file.includes('.wasm')).sort();
  assert.deepEqual(wasm, ['package/pkg/hook.wasm', 'package/pkg/playground/hook.wasm', 'package/pkg/tools.wasm']);
  const needed = /^package\/(package\.json|README\.md|LICENSE|(\.\w+-)?plugin\/.+|pkg\/(playground\/|types\/)?[^/]+)$/;
  assert.deepEqual(
    files.filter((file) => !needed.test(file) || file.endsWith('.map')),
    [],
  );
});

test('publint has no complaint', async () => {
  assert.match(await assertQuiet('publint', ['run', packed, '--strict']), /All good/);
});

test('the types resolve for every export, under every module resolution', async () => {
  const { analysis } = JSON.parse(await assertQuiet('attw', [packed, '--format', 'json']));
  assert.deepEqual(Object.keys(analysis.entrypoints), [
    '.',
    './config',
    './vite',
    './playwright',
    './cli',
    './package.json',
  ]);
  assert.deepEqual(analysis.problems, []);
});

test('`require` gives what `import` gives', async () => {
  const script = `for (const name of ['', '/config', '/vite', '/playwright'].map((entry) => '@vispero/cora' + entry)) {
    const required = require(name);
    import(name).then((imported) => console.log(Object.keys(imported).filter((key) => required[key] === imported[key]).join()));
  }`;
  const { stdout, stderr } = await project().installCora().run(process.execPath, ['-e', script]);
  assert.deepEqual(
    stdout.trim().split('\n').sort(),
    ['CoraError,hook,scan', 'default', 'defineConfig', 'toPassCora'],
    stderr,
  );
});

test("a user's strict TypeScript sees the real types, in an ES module and in CommonJS", async () => {
  const use = `import { hook, scan, type ScanResult } from '@vispero/cora';
    import { defineConfig } from '@vispero/cora/config';
    import sourceStamps from '@vispero/cora/vite';
    defineConfig({ targets: ['/', { path: '/a', steps: [{ click: '#b' }] }], fixer: { mode: 'report' } });
    // @ts-expect-error There is no such mode.
    defineConfig({ fixer: { mode: 'auto' } });
    sourceStamps().name satisfies string;
    export async function use() {
      await hook({}, { root: '.', agent: 'codex' });
      const { issues }: ScanResult = await scan({ pages: ['/'] });
      // @ts-expect-error A count is a number.
      issues.map((issue): string => issue.count);
    }`;
  const app = project({ 'use.mts': use, 'use.cts': use }).installCora();
  const tsc = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--noEmit', '--skipDefaultLibCheck', '--module', 'node16', '--target', 'es2022'];
  const checked = await app.run(process.execPath, [tsc, ...flags, 'use.mts', 'use.cts']);
  assert.deepEqual(checked, { code: 0, stdout: '', stderr: '' });
});
