// What the user has typed stays, whatever they do next.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { slowTest } from '../support/slow.mjs';
import { button, editor, fragmentOf, go, paste, radio, settled, startPlayground, textIn } from './support.mjs';

const { address, open } = await startPlayground();
const CONFIG = '{ "fixer": { "attempts": 1 } }';

const inAddress = (page) => page.waitForURL(/\/1\//);
const back = async (page, view) => {
  await page.goBack();
  await page.locator(`nav [aria-current]:text("${view}")`).waitFor();
  await settled(page);
};
const reload = (page) => page.reload().then(() => settled(page));

test('work survives an example, another view, Back and a reload, to the last keystroke', async (context) => {
  const page = await open(context);
  await paste(page, 'After', 'first');
  await radio(page, 'Fix the issue').check();
  await inAddress(page);
  await go(page, 'Session');
  await back(page, 'Guard');
  await paste(page, 'After', 'second');
  await radio(page, 'Your version').check();
  assert.equal(await textIn(page, 'After'), 'first');

  await go(page, 'Your input');
  await paste(page, 'Your input', CONFIG);
  await button(page, 'Use it in every view').click();
  await back(page, 'Guard');
  assert.ok(await page.getByText('Your config is in use').isVisible());

  await go(page, 'Session');
  await button(page, 'Send the prompt').click();
  await inAddress(page);
  await editor(page, 'Prompt').fill('Half a thou');
  await go(page, 'Guard');
  await inAddress(page);
  await editor(page, 'After').press('End');
  await page.keyboard.type('!');
  await reload(page);
  assert.equal(await textIn(page, 'After'), 'first!');
  await radio(page, 'Your version 2').check();
  assert.equal(await textIn(page, 'After'), 'second');
  await go(page, 'Session');
  assert.match(await page.locator('#step').innerText(), /^Step 15: User prompts/);
  assert.equal(await editor(page, 'Prompt').inputValue(), 'Half a thou');
  await go(page, 'Your input');
  assert.equal(await textIn(page, 'Your input'), CONFIG);
});

slowTest("a link that opens in a tab with work shows the sender's, and loses none", async (context) => {
  const page = await open(context, fragmentOf('input', { input: 'mine', config: CONFIG }));
  await go(page, 'Guard');
  await paste(page, 'After', 'my edit');
  await page.goto(address + fragmentOf('guard', { guard: { path: 'theirs.tsx' } }));
  await radio(page, 'Your version 2').waitFor();
  await radio(page, 'Your version').check();
  assert.equal(await textIn(page, 'After'), 'my edit');

  await page.goto(address + fragmentOf('input', { input: 'theirs' }));
  await page.getByText('A link replaced your input and your config.').waitFor();
  assert.equal(await textIn(page, 'Your input'), 'theirs');
  await button(page, 'Bring mine back').click();
  assert.equal(await textIn(page, 'Your input'), 'mine');
  assert.equal(await page.locator('.own-config pre').textContent(), CONFIG);
});

slowTest('where storage is blocked, Back loses nothing and a reload keeps the view on show', async (context) => {
  const block = () => {
    const get = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  };
  const page = await open(context, '', { prepare: (browser) => browser.addInitScript(block) });
  await paste(page, 'After', 'kept');
  await go(page, 'Session');
  await back(page, 'Guard');
  await inAddress(page);
  await reload(page);
  assert.equal(await textIn(page, 'After'), 'kept');
});

slowTest("undo stays within one example, and the editor's keys work", async (context) => {
  const page = await open(context);
  await paste(page, 'After', 'typed');
  await radio(page, 'Fix the issue').check();
  const example = await textIn(page, 'After');
  await editor(page, 'After').press('ControlOrMeta+z');
  assert.equal(await textIn(page, 'After'), example);

  await paste(page, 'After', '    a{}');
  for (const key of ['Enter', 'Backspace', 'b', 'ArrowUp', 'End', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  assert.equal(await textIn(page, 'After'), '    a{\n    }\n  b');
  for (let undone = 0; undone < 9; undone++) await page.keyboard.press('ControlOrMeta+z');
  assert.equal(await textIn(page, 'After'), example);
});
