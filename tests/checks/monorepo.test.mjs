import assert from 'node:assert/strict';
import { test } from 'node:test';

import { githubToken } from '../support/tokens.mjs';
import { assertSilent, assertTold, commitAll, session } from './session.mjs';

const ROOT = { projects: ['apps/*', '!apps/old'] };
const SHOP = {
  checks: {
    secrets: { kind: 'secrets' },
    vendored: { kind: 'write', files: ['vendor/**'] },
    where: { kind: 'command', files: ['*.txt'], run: ['sh', '-c', 'pwd; false'] },
  },
};
const APPS = {
  'apps/shop/cora.config.json': SHOP,
  'apps/old/cora.config.json': SHOP,
  'apps/docs/cora.config.json': {},
};

test("an app's checks hold for its own files, from its own folder", async () => {
  const agent = session('claude', ROOT, APPS);
  assertTold(await agent.write('apps/shop/vendor/a.js', ''), 'deny', /vendored.*apps\/shop\/vendor\/a\.js/);
  assertTold(await agent.shell('echo 1 > apps/shop/vendor/a.js'), 'deny', /vendored/);
  assertTold(await agent.write('apps/shop/a.txt', ''), 'allow', /\/apps\/shop$/);
  for (const file of ['vendor/a.js', 'apps/docs/vendor/a.js', 'apps/old/vendor/a.js']) {
    assertSilent(await agent.write(file, ''), file);
  }
});

test("a commit and `cora check` are held to an app's checks, and one that the root has too speaks once", async () => {
  const agent = session('codex', ROOT, APPS);
  await commitAll(agent.app);
  agent.app.write('apps/shop/a.env', githubToken());
  assertTold(await agent.shell('git add -A && git commit -m Add'), 'deny', /apps\/shop\/a\.env holds 1 new secret/);
  assert.match((await agent.app.coraWarm(['check'])).stdout, /a\.env holds.*\n1 error /);
  agent.app.write('cora.config.json', { ...ROOT, checks: { secrets: { kind: 'secrets', action: 'warn' } } });
  assert.match((await agent.app.coraWarm(['check'])).stdout, /a\.env holds.*\n1 error and 0 warnings/);
});
