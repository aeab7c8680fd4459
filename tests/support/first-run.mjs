import assert from 'node:assert/strict';

import { init, packaged } from '../setup/support.mjs';
import { project } from './project.mjs';

export async function assertFirstRunScans(template) {
  const app = project();
  const created = await app.run(packaged('setup', '.bin/create-vite'), [
    '.',
    '--template',
    template,
    '--no-interactive',
  ]);
  assert.equal(created.code, 0, created.stderr);
  app.usePackagesOf('tests/packages/setup').installCora();

  await init(app, ['--agent', 'claude', '--agent', 'codex']);
  const { code, stdout, stderr } = await app.cora(['scan', '--format', 'json']);
  assert.notEqual(code, 2, stdout + stderr);
  assert.deepEqual(
    JSON.parse(stdout).pages.map(({ route, status }) => [route, status]),
    [['/', 'scanned']],
  );
}
