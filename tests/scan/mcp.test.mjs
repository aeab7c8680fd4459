import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const letters = (number) => [...String(number)].map((digit) => 'abcdefghij'[digit]).join('');

const routes = {
  '/': page(`<h1>Shop</h1>${UNNAMED}`),
  '/big': page(`<h1>Orders</h1>${times(99, (index) => `<img id="photo-${letters(index)}" width="9" height="9">`)}
    <ul>${times(2000, () => '<li><img width="9" height="9"></li>')}</ul>`),
};
const baseUrl = await serve(routes);
const app = project({ 'cora.config.json': { baseUrl, targets: ['/'], fixer: { attempts: 2 } } });
const server = await connect(app);
after(server.close);

test('a result comes as structured content and as text, after progress', async () => {
  const messages = [];
  const result = await server.call('scan', {}, { onprogress: ({ message }) => messages.push(message) });
  assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
  assert.deepEqual(result.structuredContent.pages, [{ route: '/', status: 'scanned' }]);
  assert.ok(messages.includes('Scanning /'));
  assert.equal(app.read('.cora/.gitignore'), '*\n');
});

test('attempts count for each run, outlast the server, and a confirmation spends none', async (t) => {
  const broken = routes['/'];
  t.after(() => (routes['/'] = broken));
  const [{ id }] = (await server.scan({ run: '../one' })).issues;
  const attempt = async (by, input, options) => {
    const { outcome, attemptsLeft } = await by.verify(id, input, options);
    return `${outcome} ${attemptsLeft}`;
  };
  assert.equal(await attempt(server, { run: '../one' }), 'not-fixed 1');

  const other = await connect(app);
  t.after(other.close);
  assert.equal(await attempt(other, { run: '../one' }), 'handed-over 0');
  assert.equal(await attempt(other, {}, { meta: { threadId: 'codex agent' } }), 'not-fixed 1');

  routes['/'] = page('<h1>Shop</h1><button>Save</button>');
  assert.equal(await attempt(other, {}), 'fixed 1');
  assert.equal(await attempt(other, {}), 'fixed 1');
  assert.equal(await attempt(server, { run: '../one' }), 'fixed 0');
});

slowTest('2,000 rows and 100 causes fit in 8,000 bytes, and the rest is in a file', async () => {
  const reply = await server.scan({ pages: ['/big'] });
  assert.ok(Buffer.byteLength(JSON.stringify(reply)) <= 8000);
  assert.ok(reply.issues.length >= 10);
  assert.equal(reply.issues.length + reply.omitted, 100);
  const [, left, file] = /Left out: (\d+) issues.* is in (.+)\.$/.exec(reply.more);
  assert.equal(Number(left), reply.omitted);
  const { issues } = JSON.parse(app.read(file));
  assert.equal(issues.length, 100);
  assert.ok(issues.some(({ count }) => count === 2000));
});

test("an agent's pages keep to the app's origin", async () => {
  let requests = 0;
  const elsewhere = await serve({ '/': (_, response) => response.end(String(++requests)) });
  const { host } = new URL(elsewhere);
  for (const path of [`${elsewhere}/`, `//${host}/`, `/\\${host}/`, `/\t/${host}/`, `/.//${host}/`, 'about:blank']) {
    assert.match(await server.refusal('scan', { pages: [path] }), /outside the app's origin/);
  }
  assert.equal(requests, 0);
  assert.deepEqual((await server.scan({ pages: [`${baseUrl}/`] })).pages, [{ route: '/', status: 'scanned' }]);
});

test('other bad input is refused with the cause', async () => {
  const withSteps = (...steps) => ({ pages: [{ path: '/', steps }] });
  assert.match(await server.refusal('scan', { baseUrl: 'http://app.invalid' }), /must be on this machine/);
  assert.match(await server.refusal('scan', withSteps({ fill: 'input', env: 'HOME' })), /cannot use `env`/);
  assert.match(await server.refusal('scan', withSteps({ hover: 'a' })), /hover|one of `click`/);
  assert.match(await server.refusal('scan', { pages: [{ path: '/', viewport: { width: 0, height: 9 } }] }), /viewport/);
  assert.match(await server.refusal('scan', { pages: Array(51).fill('/') }), /50/);
  assert.match(await server.refusal('scan', { page: '/' }), /page/);
  assert.match(await server.refusal('verify_fix', { issue: 'abcdef' }), /Call `scan`/);
});

test('the server starts without a browser, and says so at the first call', async (t) => {
  const bare = project({ 'cora.config.json': { baseUrl, targets: ['/'] } });
  bare.env.CORA_BROWSER = bare.path('no-browser');
  const without = await connect(bare);
  t.after(without.close);
  assert.match(await without.refusal('scan', {}), /no-browser/);
});
