import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

import { programPath } from '../../scripts/setup/programs.mjs';
import { REPOSITORY } from './package.mjs';
import { project } from './project.mjs';

/** A project with the packages of `tests/packages/stacks` and CORA installed, whose commands run on Node 24. */
export function stackApp(files) {
  const app = project(files);
  const modules = join(REPOSITORY, 'tests/packages/stacks/node_modules');
  // These tools resolve a link, and then miss the project.
  execFileSync('cp', [
    statSync(modules).dev === statSync(app.root).dev ? '-al' : '-a',
    modules,
    app.path('node_modules'),
  ]);
  const PATH = dirname(programPath('node24')) + delimiter + process.env.PATH;
  Object.assign(app.env, { PATH, NG_CLI_ANALYTICS: 'false', STORYBOOK_DISABLE_TELEMETRY: '1' });
  return app.installCora();
}

/** An edit that adds a button before `anchor`, the fixer's scan of that file, a false fix and a real one. */
export async function checkEdit(app, mcp, { file, anchor, line, routes }) {
  const sound = app.read(file);
  const edit = (attribute) =>
    app.write(file, sound.replace(anchor, `<button class="print-order"${attribute}></button>${anchor}`));
  edit('');
  const { pages, issues, unrendered } = await mcp.scan({ files: [file] });
  assert.deepEqual([pages.map(({ route }) => route), unrendered], [routes, []]);
  const added = issues.filter(({ openingTag }) => openingTag.includes('print-order'));
  assert.deepEqual(
    added.map(({ rule, source }) => `${rule} ${source}`),
    [`axe/button-name ${file}:${line}`],
  );
  edit(' hidden');
  assert.equal((await mcp.verify(added[0].id)).outcome, 'not-fixed');
  edit(' aria-label="Print the order"');
  const { outcome, reason } = await mcp.verify(added[0].id);
  assert.equal(outcome, 'fixed', reason);
}
