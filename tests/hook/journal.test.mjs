// An edit is appended with no fold. Scenarios always fold, since they say why.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

import { claudeSession, write } from '../support/claude-session.mjs';
import { importBundle } from '../support/package.mjs';
import { project } from '../support/project.mjs';

const { hook } = await importBundle('index');

function editing() {
  const app = project();
  const session = claudeSession(app);
  const stored = (ending) => readdirSync(app.path('.cora'), { recursive: true }).find((name) => name.endsWith(ending));
  return {
    app,
    file: (ending) => stored(ending) && `.cora/${stored(ending)}`,
    async edit(name) {
      app.write(name, '');
      assert.equal(await hook(session.after(write(app.path(name), '')), { root: app.root }), undefined);
    },
  };
}

test('a long run of edits is recorded whole, and gets a snapshot', async () => {
  const { app, edit, file } = editing();
  for (let number = 0; number < 150; number++) await edit(`${number}.css`);
  assert.equal(app.read(file('.jsonl')).match(/\d+\.css/g).length, 150);
  assert.ok(file('.snapshot'));
});

test('an edit leaves the journal of a newer release as it is, and follows a torn line', async () => {
  const { app, edit, file } = editing();
  await edit('a.css');
  app.write(file('.jsonl'), `${app.read(file('.jsonl'))}\n{"version":1,"id":"to`);
  await edit('b.css');
  await edit('c.css');
  assert.match((await app.cora(['status'])).stdout, /a\.css\s+b\.css\s+c\.css/);

  const newer = `${app.read(file('.jsonl'))}\n{"version":10,"shape":"unknown"}\n`;
  app.write(file('.jsonl'), newer);
  await edit('d.css');
  assert.equal(app.read(file('.jsonl')), newer);
});
