import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startServer } from '../support/dev-server.mjs';
import { frameworkApp } from '../support/frameworks.mjs';
import { sharedBrowser } from '../support/site.mjs';
import { checkLoop, checkSources } from './framework.mjs';
import { until } from './support.mjs';

const NEXT = {
  otherRoutes: ['/legacy'],
  button: ['components/RemoveButton.jsx:5 button', 'components/OrderList.jsx:8 RemoveButton'],
  photo: 'components/TeaPhoto.jsx:2 img',
  styles: 'app/site.css',
};

const capture = await sharedBrowser();

test('Next.js', async (t) => {
  const app = await frameworkApp('next');
  await checkLoop(t, app, NEXT);
  await checkSources(t, app, capture, NEXT);

  await t.test('its error overlay is not scanned', async () => {
    app.write(app.component('TeaPhoto'), 'export const TeaPhoto = () => <section>;');
    const url = `${app.url}/teas/sencha`;
    await until(async () => !(await fetch(url)).ok);
    assert.match((await capture(url, { root: app.root })).notScanned, /^the dev server shows an error: .*TeaPhoto/);
  });
});

test('Next.js with webpack', async (t) => {
  const app = await frameworkApp('next');
  await startServer(t, app, `${app.url}/cup.svg`, ['next', 'dev', '--webpack', '--port', app.port]);
  // Its dev server does not tell which files a style sheet came from.
  await checkSources(t, app, capture, { ...NEXT, knowsStyles: false });
});
