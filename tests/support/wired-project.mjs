import assert from 'node:assert/strict';

import { git } from '../checks/session.mjs';
import { project } from './project.mjs';

/** A repository with this config, wired for `host`. */
export async function wiredProject(host, config, files) {
  const app = project({ 'cora.config.json': config, '.gitignore': 'node_modules\n', ...files }).installCora();
  await git(app, 'init', '-q');
  const { code, stderr } = await app.coraWarm(['init', '--agent', host]);
  assert.equal(code, 0, stderr);
  return app;
}
