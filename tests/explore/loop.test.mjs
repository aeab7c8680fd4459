// An issue in a dialog of a React app, from the scan to the baseline and the verdict on its fix.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startServer } from '../support/dev-server.mjs';
import { connect } from '../support/mcp.mjs';
import { scanHere } from '../support/scan.mjs';
import { shop } from '../support/shop.mjs';
import { page, serve } from '../support/site.mjs';
import { RUNS_SLOW_TESTS, slowTest } from '../support/slow.mjs';
import { exploredApp, found, opened } from './support.mjs';

const FIELD = '<input className="note" />';
const FILES = {
  'src/Table.jsx': `import { useRef } from 'react';
import { Note } from './Note.jsx';
export function Table() {
  const dialog = useRef();
  return <>
    <ul>{['Sencha', 'Assam'].map((tea) => <li key={tea}><button onClick={() => dialog.current.showModal()}>Annotate {tea}</button></li>)}</ul>
    <Note ref={dialog} />
  </>;
}`,
  'src/Note.jsx': `export const Note = ({ ref }) => <dialog ref={ref} aria-label="Note">${FIELD}</dialog>;`,
  'src/Home.jsx': `import { Table } from './Table.jsx';\nexport const Home = () => <><h1>Teas</h1><Table /></>;`,
  'src/Orders.jsx': `import { Table } from './Table.jsx';\nexport const Orders = () => <><h1>Orders</h1><Table /></>;`,
};

test('an issue in a dialog', async (t) => {
  const config = { targets: ['/', '/orders'], rules: { '*': 'off', 'axe/label': 'error' } };
  const app = (await shop(config)).useDefaultRules();
  for (const [file, text] of Object.entries(FILES)) app.write(file, text);
  await startServer(t, app, app.url, ['vite', '--host', '127.0.0.1', '--port', String(app.port)]);
  const edit = (file, from, to) => app.write(file, FILES[file].replace(from, to));
  const entries = () => JSON.parse(app.read('cora.baseline.json')).entries;
  const command = async (...args) => {
    const { code, stdout, stderr } = await app.coraWarm(args);
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };

  await t.test(
    'is found once for all rows and pages, in every format, and only warns against an older baseline',
    async () => {
      app.write('cora.baseline.json', { format: 'cora-baseline', version: 1, fingerprintVersion: 2, entries: [] });
      const result = await scanHere(app);
      assert.deepEqual([opened(result), found(result)], [['/ › Annotate'], ['axe/label / › Annotate']]);
      assert.deepEqual(
        [result.exitCode, result.issues[0].level, result.issues[0].source],
        [0, 'warn', 'src/Note.jsx:1'],
      );
      assert.deepEqual(result.coverage.unrendered, ['src/Cart.jsx']);
      for (const file of ['index.html', 'results.sarif'])
        assert.match(app.read(`.cora/report/${file}`), /1 element on \/ › Annotate/);
      assert.match(app.read('.cora/report/index.html'), /<img/);
    },
  );

  // `tests/core/issues/states.rs` judges the rest natively.
  if (!RUNS_SLOW_TESTS) return;

  await t.test('is accepted, whichever page or shard opens it', async () => {
    await command('baseline', 'accept');
    assert.deepEqual(
      entries().flatMap(({ pages }) => pages.map(({ route, state }) => [route, state])),
      [['/', 'Annotate']],
    );
    for (const index of [1, 2]) app.write(`${index}.json`, await scanHere(app, { shard: { index, count: 2 } }));
    const merged = JSON.parse(await command('merge', '1.json', '2.json', '--format', 'json'));
    assert.deepEqual([merged.issues.map(({ baseline }) => baseline), opened(merged)], [[true], ['/ › Annotate']]);
  });

  await t.test(
    'is neither fixed nor pruned where its dialog no longer opens, and is both once it is mended',
    async (t) => {
      const tools = await connect(app);
      t.after(() => tools.close());
      const { omitted, unrendered } = await tools.scan({ files: ['src/Note.jsx'] });
      assert.deepEqual([omitted, unrendered], [1, []]);
      const { issues } = await tools.scan({ pages: ['/'] });

      edit('src/Table.jsx', 'dialog.current.showModal()', 'dialog.current');
      const { outcome, reason } = await tools.verify(issues[0].id);
      assert.deepEqual(
        [outcome, reason],
        ['not-fixed', '/ › Annotate was not scanned, so nothing is confirmed: it no longer opens'],
      );
      assert.deepEqual((await tools.scan({ files: ['src/Note.jsx'] })).unrendered, ['src/Note.jsx']);
      await command('baseline', 'prune', '/');
      assert.equal(entries().length, 1);

      edit('src/Table.jsx', 'Annotate {tea}', 'Write on {tea}');
      edit('src/Note.jsx', FIELD, `<label>Note ${FIELD}</label>`);
      assert.equal((await tools.verify(issues[0].id)).outcome, 'fixed');
      edit('src/Table.jsx', '', '');
      await command('baseline', 'prune', '/orders');
      assert.equal(entries().length, 0);
    },
  );
});

slowTest('a colour is verified in both schemes, and steps that only the fixer knows are handed on', async (t) => {
  const home = (colours) =>
    page(
      `<p class="muted">Three orders</p><input aria-label="Find" oninput="hits.hidden = false"><p id="hits" hidden>None</p>
      <details><summary>Filters</summary>None</details>`,
      `<style>@media (prefers-color-scheme: dark) { body { background: #111; color: #eee } } ${colours}</style>`,
    );
  const routes = { '/': home('.muted { color: #aaa }') };
  const tools = await connect(exploredApp({ baseUrl: await serve(routes) }, ['axe/color-contrast']));
  t.after(() => tools.close());
  const [typed, clicked] = [[{ fill: 'input', value: 'tea' }], [{ click: 'summary' }]].map((steps, at) => ({
    path: '/',
    name: `${at}`,
    steps,
  }));
  const { issues, targetsToAdd } = await tools.scan({ pages: [typed, clicked] });
  assert.deepEqual(targetsToAdd, [typed]);

  routes['/'] = home('.muted { color: #555 }');
  const { outcome, reason } = await tools.verify(issues[0].id);
  assert.equal(outcome, 'not-fixed');
  assert.match(
    reason,
    /^On \/ › dark scheme the element fails axe\/color-contrast, although it passes in the other scheme/,
  );
  routes['/'] = home('@media (prefers-color-scheme: light) { .muted { color: #555 } }');
  assert.equal((await tools.verify(issues[0].id)).outcome, 'fixed');

  routes['/'] = home('.muted { color: #555 }');
  const inDark = await tools.scan({ pages: [{ path: '/', colorScheme: 'dark' }] });
  routes['/'] = home('.muted { color: #aaa }');
  assert.match((await tools.verify(inDark.issues[0].id)).reason, /^On \/ in the light scheme the element fails/);
});
