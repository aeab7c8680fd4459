import assert from 'node:assert/strict';
import { test } from 'node:test';

import { frameworkApp } from '../support/frameworks.mjs';
import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { NEXT } from '../support/next.mjs';
import { sharedBrowser } from '../support/site.mjs';
import { checkLoop, checkSources, connectFor } from './framework.mjs';
import { until } from './support.mjs';

const capture = await sharedBrowser(QUICK_BROWSER);

test('Next.js', async (t) => {
  const app = await frameworkApp('next');
  await checkLoop(t, app, await connectFor(t, app), NEXT);
  await checkSources(t, app, capture, NEXT);

  await t.test('its error overlay is not scanned', async () => {
    app.write(app.component('TeaPhoto'), 'export const TeaPhoto = () => <section>;');
    const url = `${app.url}/teas/sencha`;
    await until(async () => !(await fetch(url)).ok);
    assert.match((await capture(url, { root: app.root })).notScanned, /^the dev server shows an error: .*TeaPhoto/);
  });
});
