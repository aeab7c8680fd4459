import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { failed, page, serve, sharedBrowser, UNNAMED } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

const PASSWORD = 'kettle & "boils" 4711';
const FORM = page(`<h1>Sign in</h1><form method="post" action="/login">
  <input type="password" name="password" oninput="this.setAttribute('value', this.value)">
  <p><button>Sign in</button></p></form>`);
const steps = (env) => [{ fill: '[name=password]', env }, { click: 'button' }];
const login = (env = 'SHOP_PASSWORD') => ({ browser: { login: { path: '/login', steps: steps(env) } } });
Object.assign(process.env, { SHOP_PASSWORD: PASSWORD, OLD_PASSWORD: 'wrong' });

/** An app whose session can be made to expire. */
async function guardedApp() {
  const app = { session: 'first', attempts: 0 };
  const isIn = (request) => request.headers.cookie === `session=${app.session}`;
  const go = (response, location, headers) => response.writeHead(303, { location, ...headers }).end();
  const guarded = (body) => (request, response) => (isIn(request) ? response.end(page(body)) : go(response, '/login'));
  const escaped = PASSWORD.replaceAll('"', '&quot;');
  app.url = await serve({
    '/login': async (request, response) => {
      if (request.method === 'GET') return isIn(request) ? go(response, '/orders') : response.end(FORM);
      app.attempts++;
      if (new URLSearchParams(await text(request)).get('password') !== PASSWORD) return response.end(FORM);
      go(response, '/orders', { 'set-cookie': `session=${app.session}; HttpOnly` });
    },
    '/orders': guarded(`<h1>Orders</h1>${UNNAMED}`),
    '/in-place': (request, response) => response.end(isIn(request) ? page(`<h1>Cart</h1>${UNNAMED}`) : FORM),
    '/quotes': guarded(`<p style="color: #ccc">${JSON.stringify(PASSWORD)}</p>
      <p style="color: #ccc">${escaped.replaceAll('&', '&amp;')}</p>`),
    '/careless': guarded(`<p style="color: #ccc" title="${escaped}">${'x'.repeat(65)} ${escaped}</p>
      <a href="/orders?password=${encodeURIComponent(PASSWORD)}">Orders</a><script>throw new Error(${JSON.stringify(PASSWORD)})</script>`),
  });
  return app;
}

const capture = await sharedBrowser(QUICK_BROWSER);

test('it signs in once, and again when the session has expired', async () => {
  const app = await guardedApp();
  const scan = async (path) => failed(await capture(app.url + path, { config: login() }));
  assert.deepEqual(await Promise.all([scan('/orders'), scan('/in-place')]), [['button-name'], ['button-name']]);
  assert.equal(app.attempts, 1);
  for (const path of ['/orders', '/in-place']) {
    app.session += '+';
    assert.deepEqual(await scan(path), ['button-name']);
  }
  assert.equal(app.attempts, 3);
  assert.deepEqual(await scan('/login'), ['label'], 'the form itself is scanned signed out');
});

test('a wrong password is tried once, and no page passes', async () => {
  const app = await guardedApp();
  for (const path of ['/orders', '/in-place']) {
    const { notScanned } = await capture(app.url + path, { config: login('OLD_PASSWORD') });
    assert.match(notScanned, /^signing in failed: the form is still there/);
  }
  assert.equal(app.attempts, 1);
});

test('the password reaches no capture or screenshot', async () => {
  const app = await guardedApp();
  const careless = await capture(`${app.url}/careless`, { config: login(), inventory: true, screenshots: () => [0] });
  const typed = await capture(`${app.url}/login`, { steps: steps('SHOP_PASSWORD').slice(0, 1), inventory: true });
  assert.deepEqual([failed(careless), failed(typed)], [['color-contrast'], ['label']]);
  assert.doesNotMatch(JSON.stringify([careless, typed]), /kettle|boils|4711/);
  assert.equal(careless.findings[0].evidence.screenshot, undefined);
});

test('the password is masked where its quotes are escaped', async () => {
  const { findings, elements } = await capture(`${(await guardedApp()).url}/quotes`, { config: login() });
  assert.deepEqual(
    findings.map(({ element }) => elements[element].text),
    ['"•••"', '•••'],
  );
});

test('a page of another origin is scanned signed out, and its form gets no password', async () => {
  const [own, other] = [await guardedApp(), await guardedApp()];
  const app = project({ 'cora.config.json': { baseUrl: own.url, ...login() } });
  const { pages } = await scanHere(app, { pages: ['/orders', `${other.url}/orders`] });
  assert.deepEqual(
    pages.map(({ reason }) => reason),
    [undefined, 'redirected to /login'],
  );
  assert.deepEqual([own.attempts, other.attempts], [1, 0]);
});

test('the password reaches no reply, report or log', async (t) => {
  const { url } = await guardedApp();
  const app = project({ 'cora.config.json': { baseUrl: url, targets: ['/careless', '/quotes'], ...login() } });
  app.useDefaultRules().env.SHOP_PASSWORD = PASSWORD;
  const { stdout, stderr } = await app.cora(['scan']);
  const mcp = await connect(app);
  t.after(mcp.close);
  const reply = await mcp.scan();
  assert.match(stdout, /color-contrast/);
  assert.deepEqual(
    reply.pages.map(({ status }) => status),
    ['scanned', 'scanned'],
  );

  const files = readdirSync(app.path('.cora'), { recursive: true }).map((name) => `.cora/${name}`);
  const written = files.filter((file) => statSync(app.path(file)).isFile()).map(app.read);
  assert.ok(files.includes('.cora/report/index.html'));
  assert.doesNotMatch([stdout, stderr, JSON.stringify(reply), ...written].join('\n'), /kettle|boils/);
});

test('a variable that is not set is an error', async () => {
  const { url } = await guardedApp();
  await assert.rejects(capture(url, { config: login('NO_PASSWORD') }), {
    name: 'CoraError',
    message: /NO_PASSWORD, which is not set/,
  });
});

test('a storage state signs in, and a broken one is an error', async () => {
  const { url } = await guardedApp();
  const cookies = [{ name: 'session', value: 'first', domain: '127.0.0.1', path: '/' }];
  const { root } = project({ 'auth.json': `\uFEFF${JSON.stringify({ cookies })}\r\n`, 'cut.json': '{ "cookies": [' });
  const scan = (storageState) => capture(`${url}/orders`, { root, config: { browser: { storageState } } });
  assert.deepEqual(failed(await scan('auth.json')), ['button-name']);
  await assert.rejects(scan('cut.json'), { name: 'CoraError', message: /cut\.json: it is not JSON/ });
});

slowTest('a storage state is read as tools save it, or refused for its own fault', async () => {
  const { url } = await guardedApp();
  const cookie = { name: 'session', value: 'first', domain: '127.0.0.1', path: '/' };
  const { root } = project({
    'list.json': [cookie],
    'milliseconds.json': { cookies: [{ ...cookie, expires: Date.now() + 60_000 }] },
    'wide.json': Buffer.from(`\uFEFF${JSON.stringify({ cookies: [cookie] })}`, 'utf16le'),
    'no-domain.json': [{ name: 'session', value: 'first' }],
    'other.json': { session: 'first' },
    'other-host.json': [{ ...cookie, domain: 'localhost' }],
    'expired.json': [{ ...cookie, expires: 1000 }],
  });
  const scan = (storageState, path = '/orders') => capture(url + path, { root, config: { browser: { storageState } } });
  for (const file of ['list.json', 'milliseconds.json']) assert.deepEqual(failed(await scan(file)), ['button-name']);
  await assert.rejects(scan('wide.json'), /wide\.json: it is not UTF-8\. Save it as UTF-8/);
  await assert.rejects(scan('no-domain.json'), /no-domain\.json: cookies\.0\.domain: /);
  await assert.rejects(scan('other.json'), /neither `cookies` nor `origins`/);
  for (const file of ['other-host.json', 'expired.json']) {
    assert.match((await scan(file, '/login')).notScanned, /^`browser\.storageState` holds nothing for this address/);
  }
});

slowTest('with no login, a form in place of each page is not scanned', async () => {
  const form = page(
    '<h1>Tervetuloa</h1><form><label>Salasana <input type="password"></label><button>Jatka</button></form>',
  );
  const baseUrl = await serve({ '/orders': form, '/team': form, '/cart': FORM, '/login': FORM });
  const app = project({ 'cora.config.json': { baseUrl, targets: ['/orders', '/team', '/cart', '/login'] } });
  const { exitCode, pages } = await scanHere(app);
  const named = pages.map(({ status, reason }) => `${status} ${/`browser.login`/.test(reason)}`);
  assert.deepEqual([exitCode, named], [2, [...Array(3).fill('not-scanned true'), 'scanned false']]);
});

test('only a variable with a secret’s name is masked, in base64 too', async () => {
  Object.assign(process.env, { SHIPPING_ZIP: '90210', SHOP_API_KEY: 'k3y-of-the-shop' });
  const url = await serve({
    '/': page(`<p style="color: #ccc" id="echo">-</p>
      <label>Text <input oninput="echo.textContent = this.value + ' ' + btoa('me:' + this.value)"></label>`),
  });
  const echo = async (env) => {
    const { findings, elements } = await capture(`${url}/`, { steps: [{ fill: 'input', env }] });
    return elements[findings[0].element].text;
  };
  assert.equal(await echo('SHIPPING_ZIP'), `90210 ${btoa('me:90210')}`);
  assert.equal(await echo('SHOP_API_KEY'), '••• bWU6•••');
});

test('basic auth and a token in the query reach the app, and no output', async (t) => {
  const isIn = (request) => request.headers.authorization === `Basic ${btoa('baker:sour@dough9')}`;
  const guarded = (body) => (request, response) =>
    isIn(request) ? response.end(body(request)) : response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
  let part = UNNAMED;
  const { host } = new URL(
    await serve({
      '/': guarded(() => page('<h1>Bakery</h1>')),
      '/part': guarded(() => part),
      '/q': guarded(({ url }) =>
        url.includes('token=RYE4711')
          ? page(`<h1>Bakery</h1><p><a href="${url}" style="color: #ccc">Again</a></p><div id="order"></div>
              <p><label>Code <input type="password"></label></p>
              <script>fetch('part').then((answer) => answer.text()).then((html) => (order.innerHTML = html))</script>`)
          : '',
      ),
    }),
  );
  const app = project({
    'cora.config.json': {
      baseUrl: `http://baker:sour%40dough9@${host}`,
      targets: [{ path: '/q?token=RYE4711', steps: [{ fill: 'input', value: 'SPELT99' }] }],
    },
  });
  const outputs = [await app.cora(['scan']), await app.cora(['baseline', 'accept'])];
  const mcp = await connect(app);
  t.after(mcp.close);
  const reply = await mcp.scan();
  assert.deepEqual(
    reply.issues.map(({ rule, routes, baseline }) => [rule, routes, baseline]),
    ['axe/button-name', 'axe/color-contrast'].map((rule) => [rule, ['/q?token=•••'], true]),
  );
  part = UNNAMED.replace('><', ' aria-label="Order"><');
  const verdict = await mcp.verify(reply.issues[0].id);
  assert.deepEqual([verdict.outcome, verdict.pages[0].route], ['fixed', '/q?token=•••']);

  const files = readdirSync(app.path('.cora'), { recursive: true }).map((name) => `.cora/${name}`);
  const written = ['cora.baseline.json', ...files].filter((file) => statSync(app.path(file)).isFile()).map(app.read);
  assert.doesNotMatch([JSON.stringify([outputs, reply, verdict]), ...written].join('\n'), /dough9|RYE4711|SPELT99/);
});
