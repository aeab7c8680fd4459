import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';

import { QUICK_BROWSER } from '../support/installed-browser.mjs';
import { BIN } from '../support/package.mjs';
import { countingServer } from '../support/side-effects.mjs';
import { page, sharedBrowser } from '../support/site.mjs';

test('where the browser refuses a context with no network, nothing is operated and nothing passes', async (t) => {
  const { chromium } = createRequire(BIN)('playwright-core');
  const launch = chromium.launch.bind(chromium);
  t.mock.method(chromium, 'launch', async (options) => {
    const browser = await launch(options);
    const open = browser.newContext.bind(browser);
    browser.newContext = (settings) => (settings.proxy ? Promise.reject(new Error('No proxy here')) : open(settings));
    return browser;
  });
  const app = await countingServer({ '/': page(`<button onfocus="fetch('/save', { method: 'POST' })">Save</button>`) });
  const capture = await sharedBrowser(QUICK_BROWSER);
  const config = { rules: { '*': 'off', 'cora/focus-visible': 'error' } };
  const { ran, unfinished, notes, explored } = await capture(app.origin, {
    config,
    exploration: { page: { path: '/' } },
  });

  assert.deepEqual([ran, unfinished, app.requests()], [[], true, ['GET /']]);
  assert.match(notes[0], /^cora\/focus-visible did not run: the browser gave no context .*No proxy here/);
  assert.deepEqual(explored.exploration.unreached, [{ moves: [], cause: { kind: 'failed', error: 'No proxy here' } }]);
});
