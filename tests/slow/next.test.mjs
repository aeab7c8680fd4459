import assert from 'node:assert/strict';
import { test } from 'node:test';

import { checkRoutes, checkSources, connectFor } from '../apps/framework.mjs';
import { until } from '../apps/support.mjs';
import { startServer } from '../support/dev-server.mjs';
import { frameworkApp } from '../support/frameworks.mjs';
import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { NEXT } from '../support/next.mjs';
import { sharedBrowser, sitesOf } from '../support/site.mjs';

/** React knows the button only after it has spent three seconds on the rows, which strict mode renders twice. */
const slowPage = (frame) => `'use client';
import { ${frame} } from 'react';
function Row({ at }) {
  if (typeof window === 'object' && !window[at + 'done']) for (const end = Date.now() + 30; Date.now() < end; ) window[at + 'done'] = true;
  return <p>Slow ${frame}</p>;
}
export default () => <${frame}>{[...Array(100).keys()].map((key) => <Row key={key} at={key} />)}<button /></${frame}>;
`;

const capture = await sharedBrowser(QUICK_BROWSER);

test('Next.js: routes and hydration', async (t) => {
  const app = await frameworkApp('next');
  await checkRoutes(t, app, await connectFor(t, app), NEXT);

  for (const frame of ['Fragment', 'Suspense']) {
    await t.test(`a slow hydration in a ${frame} is waited for, although it changes nothing on the page`, async () => {
      app.write('app/orders/page.jsx', slowPage(frame));
      const url = `${app.url}/orders`;
      await until(async () => (await (await fetch(url)).text()).includes(`Slow ${frame}`));
      const result = await capture(url, { root: app.root });
      const button = result.findings.find(({ rule }) => rule === 'axe/button-name');
      assert.equal(sitesOf(result, button)[0], 'app/orders/page.jsx:7 button');
    });
  }

  await t.test('a page that it does not start at 127.0.0.1 is not scanned', async () => {
    const { notScanned } = await capture(`http://127.0.0.1:${app.port}/`, { root: app.root });
    assert.match(notScanned, /^Next\.js never started in the browser\. .*`allowedDevOrigins`/);
  });
});

test('Next.js with webpack', async (t) => {
  const app = await frameworkApp('next');
  await startServer(t, app, `${app.url}/cup.svg`, ['next', 'dev', '--webpack', '--port', app.port]);
  // Its dev server does not tell which files a style sheet came from.
  await checkSources(t, app, capture, { ...NEXT, knowsStyles: false });
});
