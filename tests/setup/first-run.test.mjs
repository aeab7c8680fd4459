import assert from 'node:assert/strict';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { init, packaged } from './support.mjs';

for (const template of ['react', 'vue', 'svelte']) {
  test(`a new Vite app with ${template} is scanned with no file edited by hand`, async () => {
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
  });
}
