import assert from 'node:assert/strict';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';
import { releasedApp, TOKEN } from './released.mjs';

const entriesOf = (app) => JSON.parse(app.read('cora.baseline.json')).entries;

test("the first release's baseline accepts every issue, and keeps its reasons and the fingerprints that had a source", async () => {
  const app = await releasedApp();
  app.write('cora.baseline.json', readFileSync(join(REPOSITORY, 'tests/formats/baseline-1-app.json')));
  const old = entriesOf(app);
  const { code, stdout } = await app.coraWarm(['scan', '--format', 'json']);
  const { issues } = JSON.parse(stdout);
  assert.equal(code, 0, stdout);
  // The two buttons and the two images of `café.html` are each a tag of their own, now that plain HTML has sources.
  assert.deepEqual([new Set(old.map(({ identity }) => identity.cause)).size, issues.length], [9, 11]);
  assert.ok(issues.every(({ baseline, edited }) => baseline && !edited));

  assert.match((await app.coraWarm(['baseline', 'prune'])).stdout, /Dropped 0 fixed entries/);
  // A fingerprint holds the source, so it changes in an entry that gains one.
  const kept = (entries) =>
    entries
      .filter(({ reason, identity }) => reason || identity.chain[0]?.startsWith('src/'))
      .map(({ rule, reason, pages: [{ route, element }] }) => [rule, route, reason ?? element.fingerprint])
      .sort();
  assert.equal(kept(old).length, 5);
  assert.deepEqual(kept(entriesOf(app)), kept(old));
  assert.deepEqual(
    entriesOf(app).map(({ identity }) => identity.chain.length > 0),
    Array(11).fill(true),
  );
  assert.ok(JSON.stringify(old).includes(TOKEN) && !app.read('cora.baseline.json').includes(TOKEN));
});

test('two accepts at once keep both, write through a link to a new file, and clear only stale drafts', async () => {
  const baseUrl = await serve({ '/a': page(`<h1>A</h1>${UNNAMED}`), '/b': page('<h1>B</h1><input>') });
  const app = project({ 'cora.config.json': { baseUrl } });
  const ended = (await app.run(process.execPath, ['-p', 'process.pid'])).stdout.trim();
  const others = [`shared.json.${process.pid}.tmp`, `other.json.${ended}.tmp`];
  for (const name of [...others, `shared.json.${ended}.tmp`]) app.write(`team/${name}`, '{');
  app.link('cora.baseline.json', 'team/link.json');
  app.link('team/link.json', 'shared.json');

  await Promise.all(['/a', '/b'].map((route) => app.cora(['baseline', 'accept', route])));
  assert.equal(entriesOf(app).length, 2);
  assert.ok(lstatSync(app.path('cora.baseline.json')).isSymbolicLink());
  assert.deepEqual(readdirSync(app.path('team')).sort(), [...others, 'link.json', 'shared.json'].sort());
});

test('an incomplete page says so beside the verdict and keeps its entries, and a deleted page loses them', async () => {
  const live = {
    '/': page('<h1>Shop</h1><script src="/app.js"></script>'),
    '/app.js': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end(`document.body.insertAdjacentHTML('beforeend', '${UNNAMED}')`),
    '/old': page(`<h1>Old</h1>${UNNAMED}`),
    '/unlinked': page(`<h1>Unlinked</h1>${UNNAMED}`),
  };
  const app = project({ 'cora.config.json': { baseUrl: await serve(live), targets: ['/'] } });
  await app.coraWarm(['baseline', 'accept', '/', '/old', '/unlinked']);
  delete live['/app.js'];
  delete live['/old'];

  const { code, stdout } = await app.coraWarm(['scan', '--shard', '1/1', '--format', 'json']);
  const [{ status, incomplete }] = JSON.parse(stdout).pages;
  assert.deepEqual([code, status, incomplete], [0, 'scanned', true]);
  app.write('shard.json', stdout);
  const verdict = 'No new issues on 1 page, 1 page incomplete.';
  const terminal = (await app.coraWarm(['merge', 'shard.json'])).stdout;
  assert.ok(terminal.includes(verdict) && /^Incomplete: \/: .*app\.js/.test(terminal), terminal);
  assert.ok(
    app.read('.cora/report/index.html').includes(`<strong>Incomplete</strong></h1> <p class="lead">${verdict}`),
  );
  assert.equal(JSON.parse(app.read('.cora/report/results.sarif')).runs[0].invocations[0].exitCodeDescription, verdict);

  assert.match(
    (await app.coraWarm(['baseline', 'prune'])).stdout,
    /`cora baseline prune \/old`.*\nDropped 0 .*\n3 of those/,
  );
  const named = await app.coraWarm(['baseline', 'prune', '/old']);
  assert.match(named.stdout, /^\/old is gone.*\nDropped 1 entry whose page is gone/);
  assert.equal(named.code, 0);
  assert.deepEqual(
    entriesOf(app)
      .map(({ pages }) => pages[0].route)
      .sort(),
    ['/', '/unlinked'],
  );
});

test('prune follows no redirect from an old route to an action', async () => {
  const [faulty, reached] = [page(`<h1>Item</h1>${UNNAMED}`), []];
  const live = { '/': page('<h1>Shop</h1>'), '/item/7': faulty, '/account': faulty };
  const app = project({ 'cora.config.json': { baseUrl: await serve(live) } });
  await app.coraWarm(['baseline', 'accept', '/item/7', '/account']);
  for (const [route, action] of Object.entries({ '/item/7': '/delete_item/7', '/account': '/logout' })) {
    live[route] = (_, response) => response.writeHead(302, { location: action }).end();
    live[action] = (_, response) => (reached.push(action), response.end(page('<h1>Done</h1>')));
  }
  assert.match((await app.coraWarm(['baseline', 'prune'])).stdout, /Dropped 0 /);
  assert.deepEqual(reached, []);
});
