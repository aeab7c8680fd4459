// What the page shows, held against `hook()` in Node.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { fragmentOf, startPlayground } from '../playground/support.mjs';
import { importBundle, REPOSITORY } from '../support/package.mjs';
import { prepare } from '../support/playground-reader.mjs';
import { project } from '../support/project.mjs';

const { open } = await startPlayground();
const { hook } = await importBundle('index');
const TESTS = join(REPOSITORY, 'tests');

test('every guard case gets the reply that `hook()` gives on real files', { timeout: 900_000 }, async (context) => {
  const page = await open(context, '', { prepare });
  const cases = readFileSync(join(TESTS, 'guard', 'cases.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const { id, expect, command, before, after, files = {}, ...rest } of cases) {
    const path = rest.path?.replace('<user-config>', '../.config/cora/config.json') ?? '';
    const action = command ? 'shell' : after == null ? 'delete' : 'write';
    const guard = { action, path, before: before ?? '', after: after ?? '', command: command ?? '', files };
    const [{ payload, reply }] = await page.evaluate(
      (fragment) => {
        let hasChanged = false;
        const watcher = new MutationObserver(() => (hasChanged = true));
        watcher.observe(document.querySelector('.results'), { attributeFilter: ['aria-busy'] });
        return window.readAfter(
          () => (location.hash = fragment),
          () => hasChanged,
        );
      },
      fragmentOf('guard', { guard }),
    );

    const app = project(before == null ? files : { ...files, [path]: before });
    const home = dirname(app.root);
    Object.assign(process.env, { HOME: home, XDG_CONFIG_HOME: '' });
    const inNode = await hook(JSON.stringify(payload).replaceAll('/home/dev', home), { root: app.root });
    assert.deepEqual(reply, JSON.parse(JSON.stringify(inNode ?? null).replaceAll(home, '/home/dev')), id);
    assert.equal(reply?.hookSpecificOutput?.permissionDecision === 'ask', expect === 'ask', id);
  }
});
