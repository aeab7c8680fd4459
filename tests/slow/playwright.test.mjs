// The matcher, in a real run of `@playwright/test`.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

import { installedBrowser } from '../support/installed-browser.mjs';
import { freePort } from '../support/shop.mjs';
import { page } from '../support/site.mjs';
import { stackApp } from '../support/stacks.mjs';

const CHECKOUT = `import { useState } from 'react';
import { createRoot } from 'react-dom/client';
function Checkout() {
  const [pass, setPass] = useState('');
  return <main><h1>Checkout</h1><input type="password" aria-label="Password" value={pass} onChange={({ target }) => setPass(target.value)} />
    {pass && <button data-pass={pass} style={{ width: 40, height: 40 }} />}</main>;
}
createRoot(document.getElementById('app')).render(<Checkout />);`;
const SPEC = `import { expect as base, test, type Page } from '@playwright/test';
import { toPassCora } from '@vispero/cora/playwright';

const expect = base.extend({ toPassCora });
const looks = (page: Page) => page.evaluate(() => [document.documentElement.outerHTML, Object.getOwnPropertyNames(window),
  document.activeElement?.tagName, document.getAnimations().length, document.adoptedStyleSheets.length, String(setTimeout)]);

test('first step', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Password').focus();
  const before = await looks(page);
  await expect(page).toPassCora();
  expect(await looks(page)).toEqual(before);
});

test('last step', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Password').fill('hunter2-hunter2');
  await expect(page).toPassCora({ name: 'last step' });
});`;

test('a test fails with the source line, and passes once its issue is accepted by its id', async () => {
  const port = await freePort();
  const [baseUrl, command] = [`http://localhost:${port}`, `vite --port ${port}`];
  const use = { baseURL: baseUrl, launchOptions: { executablePath: installedBrowser() } };
  const app = stackApp({
    'package.json': { type: 'module' },
    'cora.config.json': { baseUrl, server: { command } },
    'playwright.config.js': `export default ${JSON.stringify({ use, workers: 1, timeout: 120_000, webServer: { command: `npx ${command}`, url: baseUrl } })};`,
    'vite.config.js': `import react from '@vitejs/plugin-react';\nexport default { plugins: [react()] };`,
    'index.html': page('<div id="app"></div><script type="module" src="/src/Checkout.jsx"></script>'),
    'src/Checkout.jsx': CHECKOUT,
    'checkout.spec.ts': SPEC,
  }).useDefaultRules();
  const run = async () => {
    const { stdout, stderr } = await app.run('npx', ['playwright', 'test', '--reporter=json']);
    assert.ok(stdout, stderr);
    return JSON.parse(stdout).suites[0].specs.map(({ tests }) => tests[0].results[0].error?.message);
  };

  const [first, last] = await run();
  assert.equal(first, undefined);
  const [, id] =
    /src\/Checkout\.jsx:6\S* +\S*error\S* +axe\/button-name +(?:\S+m)?([0-9a-f]{6})/.exec(last) ?? assert.fail(last);
  const saved = readdirSync(app.path('.cora/tests')).map((name) => app.read(`.cora/tests/${name}`));
  assert.deepEqual(
    [saved.length, `${last}${saved}`.includes('hunter2'), app.exists('cora.baseline.json')],
    [1, false, false],
  );

  assert.match((await app.cora(['baseline', 'accept', '--issue', id])).stdout, /src\/Checkout\.jsx:6/);
  const accepted = app.read('cora.baseline.json');
  assert.match((await app.cora(['baseline', 'prune'])).stdout, /Dropped 0|[Nn]othing/);
  assert.deepEqual([app.read('cora.baseline.json'), await run()], [accepted, [undefined, undefined]]);

  const compiler = ['tsc', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'checkout.spec.ts'];
  assert.equal((await app.run('npx', compiler)).stdout, '');
});
