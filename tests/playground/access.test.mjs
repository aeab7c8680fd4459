import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertClean, isFirstSight, STATES } from '../support/playground-states.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';
import { decision, settled, startPlayground } from './support.mjs';

const { address, open } = await startPlayground();

// `tests/slow/` also opens its states.
slowTest('`cora scan` runs all its default rules on the view that opens first, and finds no issue', () =>
  assertClean(project().useDefaultRules(), address, STATES.filter(isFirstSight), { explore: false }),
);

/** Presses a key until the focus reaches `last`. Gives the name of each stop. */
async function walk(page, key, last) {
  const stops = [];
  while (stops.at(-1) !== last) {
    assert.ok(stops.length < 60, `the focus is trapped: ${stops.join(', ')}`);
    await page.keyboard.press(key);
    const { name, isMarked } = await page.evaluate(() => {
      const element = document.activeElement;
      const label = document.getElementById(element.getAttribute('aria-labelledby')) ?? element.labels?.[0] ?? element;
      const ringed = element.closest('.editor, label:not(.field)') ?? element;
      const isMarked = getComputedStyle(ringed).outlineStyle !== 'none' && ringed.getBoundingClientRect().width > 8;
      return { name: label.textContent.trim(), isMarked };
    });
    assert.ok(isMarked, `${name} shows the focus`);
    stops.push(name);
  }
  return stops;
}

const STOPS = {
  guard: ['Copy link', 'Export scenario', 'Path', 'Edit', 'Claude Code', 'Before', 'After', 'Reply JSON'],
  session: ['Back', 'Next', 'Remove step', 'Event JSON', 'Prompt', 'Start the fixer', 'Stop'],
  input: ['Copy link', 'Your input', 'Open a file', 'A recording'],
};

for (const [view, expected] of Object.entries(STOPS)) {
  test(`Tab walks the ${view} view both ways, and it fits 320 px`, async (context) => {
    const page = await open(context, `#${view}`);
    for (const width of [1280, 320]) {
      await page.setViewportSize({ width, height: 900 });
      const forwards = await walk(page, 'Tab', 'Licenses');
      assert.deepEqual(
        expected.filter((name) => !forwards.includes(name)),
        [],
      );
      const backwards = await walk(page, 'Shift+Tab', 'Skip to the content');
      assert.deepEqual(
        backwards.slice(0, -1).toReversed(),
        forwards.slice(0, -1).filter((name) => !name.startsWith('Skip')),
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  });
}

test('the keyboard alone picks an example, changes the view and moves through a session', async (context) => {
  const page = await open(context);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  await walk(page, 'Tab', 'Turn a rule off for a line');
  await press('ArrowUp');
  assert.equal(await decision(page), 'Lets it pass');

  await walk(page, 'Shift+Tab', 'Session');
  await press('Enter');
  await page.locator('h1:focus', { hasText: 'Step through a session' }).waitFor();
  assert.equal(await page.title(), 'Session · CORA playground');
  await settled(page);
  await walk(page, 'Tab', 'Next');
  await press('Enter', 'Tab', 'ArrowDown');
  await page
    .locator('#announcer', { hasText: 'Step 5: Fixer starts. Tells the agent.' })
    .waitFor({ state: 'attached' });
  await walk(page, 'Tab', 'Edit the file');
  await press('Space');
  assert.match(await page.locator('#step').innerText(), /Main agent edits src\/Search.tsx/);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Edit the file');
});
