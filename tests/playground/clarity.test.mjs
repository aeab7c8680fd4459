// What a newcomer is told, and what they can take an answer to mean.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { slowTest } from '../support/slow.mjs';
import { button, decision, editor, fragmentOf, paste, radio, settled, startPlayground } from './support.mjs';

const { open } = await startPlayground();
const text = async (page, selector) => (await settled(page), page.locator(selector).innerText());
const press = async (page, ...names) => {
  for (const name of names) {
    await button(page, name).click();
    await settled(page);
  }
};
const emptySession = (config = '') =>
  fragmentOf('session', { session: { host: 'claude', step: 0, scenario: { steps: [] } }, config });
const WRITE = { tool_name: 'Write', tool_input: { file_path: 'a.tsx', content: '/* eslint-disable */\n<img />' } };

test('input that was not understood is never a green pass', async (context) => {
  const page = await open(context);
  for (const end of [' ', '#L3-L5', '(3,7):', ',']) {
    await editor(page, 'Path').fill(`src/TeaCard.tsx${end}`);
    assert.equal(await decision(page), 'Asks the user', end);
  }
  await editor(page, 'Path').fill('"src\\TeaCard.tsx:3"');
  assert.equal(await decision(page), 'Asks the user');
  await radio(page, 'Delete').check();
  await editor(page, 'Path').fill('~/.config/cora/config.json');
  assert.equal(await decision(page), 'Asks the user');
  assert.ok(await page.getByText('The path is read as /home/dev/.config/cora/config.json.').isVisible());
  await radio(page, 'Command').check();
  assert.match(await text(page, '.notice'), /^The command is empty/);
  assert.equal(await page.locator('.cm-placeholder').innerText(), 'Type a command.');
  await paste(page, 'Command', '$ rm cora.baseline.json');
  assert.equal(await decision(page), 'Asks the user');

  await page.getByRole('link', { name: 'Your input' }).click();
  for (const [payload, why] of [
    [WRITE, /no hook_event_name/],
    [{ hookEventName: 'PreToolUse' }, /no hook_event_name/],
    [{ ...WRITE, hook_event_name: 'PreTooluse' }, /PreTooluse[^]*The guard answers PreToolUse/],
    [{ ...WRITE, hook_event_name: 'PreToolUse', tool_name: 'write' }, /the tool write/],
    [{ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { cmd: 'rm cora.config.json' } }, /no command/],
  ]) {
    await paste(page, 'Your input', JSON.stringify(payload));
    assert.equal(await decision(page), 'Not understood, so not checked');
    assert.match(await text(page, '#outcome'), why);
    assert.equal(await page.locator('.green').count(), 0);
  }
  await paste(page, 'Your input', JSON.stringify([WRITE, WRITE]));
  assert.match(await text(page, '.results'), /speaks at 0 steps. It does not understand 2 steps/);
});

slowTest('a first visit says what CORA is in three sentences, until that is put away', async (context) => {
  const page = await open(context);
  const about = page.getByRole('region', { name: 'About CORA' });
  assert.equal((await about.locator('p').innerText()).match(/\.(?: |$)/g).length, 3);
  assert.deepEqual(await about.locator('dfn').allTextContents(), ['hook', 'guard', 'fixer']);
  await press(page, 'Got it');
  assert.equal(await page.locator('h1:focus').count(), 1);
  await page.reload();
  await settled(page);
  assert.equal(await about.count(), 0);
});

slowTest('events are read however they are laid out, and code is called what it is', async (context) => {
  const page = await open(context, '#input');
  const event = { hook_event_name: 'Stop', session_id: 'a' };
  const [line, pretty] = [JSON.stringify(event), JSON.stringify(event, null, 2)];
  for (const [input, title] of [
    [`// Monday\n${line}\n// Later\n${line}\n// The end`, /^A recording of 2 events/],
    [`  ${line}\n\t${line}`, /^A recording of 2 events/],
    [`${pretty}\n${pretty}`, /^A recording of 2 events/],
    [`${pretty},\n${line},`, /^A recording of 2 events/],
    [`${pretty}\n{ "a" }`, /^This is not valid JSON\s+Line 5/],
    ['// Only a comment', /^This is no payload/],
    ["import { useState } from 'react';\nexport default function Card() {}", /^This is source code/],
    ['<script>\nexport default {};\n</script>', /^This is source code/],
    ["import { defineConfig } from '@vispero/cora/config';", /^A TypeScript config/],
  ]) {
    await paste(page, 'Your input', input);
    assert.match(await text(page, '.results'), title);
  }

  await paste(page, 'Your input', '{}');
  await page.getByLabel('Open a file').setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.alloc(4) });
  await page.getByRole('heading', { name: 'This file was not opened' }).waitFor();
  assert.equal(await page.locator('.green').count(), 0);
  await press(page, 'Go on with the earlier input');
  assert.match(await text(page, '.results'), /^This config is valid/);
});

slowTest("a session's scripted answers follow the config", async (context) => {
  const page = await open(context, emptySession('{ "fixer": { "attempts": 1, "when": "issues" } }'));
  await press(page, 'Edit the file', 'Stop, scan: clean');
  assert.match(await text(page, '#outcome'), /no fixer is needed/);
  assert.match(await text(page, '#step'), /stops \(scan: clean\)/);
  await press(page, 'Send the prompt', 'Edit the file', 'Stop, scan: an issue');
  assert.match(await text(page, '#outcome'), /^Keeps the agent going[^]*a11e01/);
  await press(page, 'Start the fixer', 'Verify: not fixed');
  assert.match(await text(page, '.holdings'), /handed over; 1 made, 0 left/);
  await press(page, 'Remove the config');
  assert.match(await text(page, '.holdings'), /not fixed; 1 made, 2 left/);
});

slowTest('the reason names what was looked for, and what keeps the fixer going', async (context) => {
  const page = await open(context);
  await radio(page, 'Fix the issue').check();
  assert.match(await text(page, '#outcome'), /adds or widens no comment that silences/);
  await page.getByRole('link', { name: 'Session' }).click();
  await page.locator('.moment input').nth(8).check();
  assert.match(await text(page, '#outcome'), /has attempts left for 3f9a1c/);
});

for (const width of [1280, 320]) {
  slowTest(`at ${width} px a button stays under the pointer, and its answer is in sight`, async (context) => {
    const page = await open(context, emptySession(), { viewport: { width, height: 800 } });
    const names = ['Send the prompt', 'Edit the file', 'Stop', 'Start the fixer', 'Start the fixer', 'Scan', 'Finish'];
    for (const name of [...names, ...names]) {
      await button(page, name).scrollIntoViewIfNeeded();
      await button(page, name).hover();
      const before = await button(page, name).boundingBox();
      await page.mouse.click(before.x + 9, before.y + 9);
      await settled(page);
      const after = await button(page, name).boundingBox();
      assert.ok(Math.abs(after.y - before.y) <= 1 && after.x === before.x, `${name} moved by ${after.y - before.y}`);
      const answer = page.locator('.answer');
      const { y, height } = await answer.boundingBox();
      assert.ok(y >= 0 && y + height <= 800, `the answer to ${name} is at ${y}`);
      assert.ok((await answer.innerText()).endsWith(await decision(page)));
    }
    assert.equal(await page.locator('.moment').count(), 14);
  });
}

slowTest('the arrow keys step from the start and after a click, and stop at each end', async (context) => {
  const page = await open(context, '#session');
  const stepAfter = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return Number(/\d+/.exec(await text(page, '#step')));
  };
  assert.equal(await stepAfter('ArrowRight'), 4);
  await press(page, 'Next');
  assert.equal(await stepAfter('ArrowDown', 'ArrowRight', 'ArrowLeft'), 6);
  await page.locator('.moment input').first().check();
  assert.equal(await stepAfter('ArrowUp', 'ArrowLeft'), 1);
  await page.locator('.moment input').last().check();
  assert.equal(await stepAfter('ArrowDown', 'ArrowRight'), 14);
  await editor(page, 'Prompt').focus();
  assert.equal(await stepAfter('ArrowLeft'), 14);
});
