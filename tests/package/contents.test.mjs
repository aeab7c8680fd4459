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
  assert.deepEqual(
    files.filter((file) => /^package\/(src|npm|tests|scripts|examples)\/|\.map$/.test(file)),
    [],
  );
});

test('publint has no complaint', async () => {
  assert.match(await assertQuiet('publint', ['run', packed, '--strict']), /All good/);
});

test('the types resolve for every export, as an ES module', async () => {
  const report = await assertQuiet('attw', [packed, '--profile', 'esm-only', '--format', 'ascii']);
  const verdicts = [...report.matchAll(/^(?:node16 \(from ESM\)|bundler): (\S+)/gm)].map((match) => match[1]);
  assert.deepEqual(new Set(verdicts), new Set(['🟢']));
});

test("a user's strict TypeScript sees the real types", async () => {
  const app = project({
    'package.json': { type: 'module' },
    'use.ts': `import { hook, scan } from '@vispero/cora';
      import { defineConfig } from '@vispero/cora/config';
      defineConfig({ targets: ['/', { path: '/a', steps: [{ click: '#b' }] }], fixer: { mode: 'report' } });
      // @ts-expect-error There is no such mode.
      defineConfig({ fixer: { mode: 'auto' } });
      await hook({}, { root: '.', agent: 'codex' });
      const { issues } = await scan({ pages: ['/'] });
      // @ts-expect-error A count is a number.
      issues.map((issue): string => issue.count);`,
  }).installCora();
  const tsc = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  assert.deepEqual(await app.run(process.execPath, [tsc, ...flags, 'use.ts']), { code: 0, stdout: '', stderr: '' });
});
