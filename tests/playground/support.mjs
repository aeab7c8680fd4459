import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { after } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { chromium } from 'playwright-core';

import { installedBrowser, QUICK_BROWSER } from '../support/installed-browser.mjs';
import { BIN } from '../support/package.mjs';

const PATIENCE_MS = 120_000;

/** Runs `cora playground` until the file's tests are over, and gives its address. */
export async function startServer(...args) {
  const server = spawn(process.execPath, [BIN, 'playground', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  after(() => server.kill());
  const [printed] = await once(server.stdout, 'data');
  return /http:\S+/.exec(printed)[0];
}

/** Gives the address, and `open(test, fragment, options)`, whose page fails its test on an error or a foreign request. */
export async function startPlayground() {
  const address = await startServer();
  // Without a graphics card, Chromium would spend most of its time emulating one.
  const args = ['--disable-gpu'];
  const browser = await chromium.launch({
    executablePath: QUICK_BROWSER ?? installedBrowser(),
    args,
    timeout: PATIENCE_MS,
  });
  after(() => browser.close());

  async function open(test, fragment = '', { prepare, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => faults.push(error.stack));
    context.on('request', (request) => request.url().includes(address) || faults.push(`requested ${request.url()}`));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await prepare?.(context);
    await page.goto(address + fragment);
    await settled(page);
    return page;
  }
  return { address, open };
}

/** Waits until the page shows the answer to its newest input. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('[aria-busy=true]'));
}

export function fragmentOf(view, state) {
  return `#${view}/1/${deflateRawSync(JSON.stringify(state)).toString('base64url')}`;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const radio = (page, name) => page.getByRole('radio', { name, exact: typeof name === 'string' });
export const editor = (page, name) => page.getByRole('textbox', { name, exact: true });

export async function go(page, view) {
  await page.getByRole('link', { name: view, exact: true }).click();
  await page.locator(`nav [aria-current]:text("${view}")`).waitFor();
  await settled(page);
}

export async function textIn(page, name) {
  return (await editor(page, name).locator('.cm-line').allTextContents()).join('\n');
}

/** Replaces an editor's text, as a paste does. */
export async function paste(page, name, text) {
  await editor(page, name).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await editor(page, name).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

export async function decision(page) {
  await settled(page);
  return page.locator('#outcome h2').textContent();
}

/** The reply or the event of each run of the hook that is on show. */
export async function shownJson(page, kind) {
  await settled(page);
  return (await page.locator(`.${kind} pre`).allTextContents()).map((text) => JSON.parse(text));
}

export async function exported(page) {
  await settled(page);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export scenario').click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}
