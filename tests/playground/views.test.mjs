import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';

import { execute, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';
import * as playground from './support.mjs';

const { button, decision, editor, exported, fragmentOf, go, paste, radio, settled, shownJson } = playground;
const { address, open } = await playground.startPlayground();

const TESTS = join(REPOSITORY, 'tests');
const RECORDING = readFileSync(join(TESTS, 'recordings', 'codex', 'edit-fixer-stop.jsonl'), 'utf8');
const text = (page, selector) => page.locator(selector).innerText();
const state = async (page) => (await settled(page), (await text(page, '.holdings')).replace(/\s+/g, ' '));

test('the guard view decides as you type, for each host', async (context) => {
  const page = await open(context);
  assert.equal(await decision(page), 'Asks the user');
  assert.match(await text(page, '#outcome'), /turns off jsx-a11y\/alt-text at src\/TeaCard.tsx:3/);
  assert.match(await text(page, '.suppressions tbody'), /After, line\s3\s+jsx-a11y\/alt-text\s+Line 4/);
  assert.match(await text(page, '.cm-line.covered'), /<img/);
  assert.equal((await shownJson(page, 'reply'))[0].hookSpecificOutput.permissionDecision, 'ask');
  await radio(page, 'Codex').check();
  assert.equal((await shownJson(page, 'reply'))[0].hookSpecificOutput.permissionDecision, 'deny');
  await radio(page, 'Gemini CLI').check();
  assert.equal((await shownJson(page, 'reply'))[0].decision, 'deny');
  assert.equal(await decision(page), 'Asks the user');

  await paste(page, 'After', '<img alt="" />');
  assert.equal(await decision(page), 'Lets it pass');
  await page.locator('#announcer', { hasText: 'Lets it pass' }).waitFor({ state: 'attached' });
  await page.keyboard.type(' // eslint-disable-line');
  assert.equal(await decision(page), 'Asks the user');

  await radio(page, 'Fix the issue').check();
  await radio(page, 'Your version').check();
  assert.equal(await editor(page, 'After').innerText(), '<img alt="" /> // eslint-disable-line');
  await editor(page, 'Path').fill('');
  await page.getByRole('heading', { name: 'The path is empty' }).waitFor();
});

slowTest("each example does what its group's name says", async (context) => {
  const page = await open(context);
  const groups = {
    'Comments that ask': 'Asks the user',
    'Files that ask': 'Asks the user',
    'Left alone': 'Lets it pass',
  };
  for (const [name, expected] of Object.entries(groups)) {
    const examples = await page.getByRole('group', { name }).locator('label').all();
    assert.ok(examples.length > 3);
    for (const example of examples) {
      await example.click();
      assert.equal(await decision(page), expected, await example.innerText());
    }
  }
});

test('a session is built with buttons, and stepped through both ways', async (context) => {
  const page = await open(context, '#session');
  const add = async (...names) => {
    for (const name of names)
      await button(page, name)
        .click()
        .then(() => settled(page));
  };
  await radio(page, 'An empty session').check();
  await radio(page, 'Codex').check();
  await add('Send the prompt', 'Edit the file', 'Stop');
  assert.equal(await decision(page), 'Keeps the agent going');
  assert.match(await state(page), /^Recorded src\/Search.tsx Held None/);
  await add('Start the fixer', 'Scan', 'Verify: not fixed', 'Finish');
  assert.equal(await decision(page), 'Keeps the agent going');
  assert.match(await state(page), /Held src\/Search.tsx by Fixer .* not fixed; 1 made, 2 left/);
  await add('Wait ten minutes', 'Wait ten minutes', 'Stop');
  assert.match(await state(page), /^Recorded src\/Search.tsx Held None .* Clock 20 min/);

  await add('Back');
  assert.match(await state(page), /Held src\/Search.tsx/);
  await add('Next', 'Start the fixer');
  assert.deepEqual(await page.locator('.lane-names span').allTextContents(), ['User', 'Main', 'Fixer 1', 'Fixer 2']);
  await add('Remove step');
  assert.equal(await page.locator('.moment').count(), 10);
});

test('a payload and a recording play, pasted or dropped, however they were saved', async (context) => {
  const page = await open(context, '#input');
  await button(page, 'A payload').click();
  assert.equal(await decision(page), 'Asks the user');

  const saved = `\ufeff${RECORDING.replaceAll('\n', '\r\n')}`;
  const title = `A recording of ${RECORDING.trim().split('\n').length} events, for Codex`;
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'events.jsonl'));
    return transfer;
  }, saved);
  await editor(page, 'Your input').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('heading', { name: title }).waitFor();

  await paste(page, 'Your input', '{}');
  const file = { name: 'events.jsonl', mimeType: 'text/plain', buffer: Buffer.from(saved, 'utf16le') };
  await page.getByLabel('Open a file').setInputFiles(file);
  await page.getByRole('heading', { name: title }).waitFor();
  await page.getByRole('link', { name: 'Open as a session' }).click();
  await radio(page, /Main agent: Stop Not yet/)
    .first()
    .check();
  assert.match(await state(page), /^Recorded src\/App.tsx/);
});

test("a config's checks run in the other views, until it is removed", async (context) => {
  const page = await open(context, '#input');
  const checks = {
    old: { kind: 'write', files: ['**/*.cs'] },
    types: { kind: 'command', files: ['*.ts'], run: ['tsc'] },
  };
  await paste(page, 'Your input', `// Ours.\n${JSON.stringify({ checks })}`);
  assert.match(await text(page, '.results'), /old runs here\s+types needs a process/);
  await button(page, 'Use it in every view').click();
  await go(page, 'Guard');
  await radio(page, 'Fix the issue').check();
  await editor(page, 'Path').fill('src/Program.cs');
  assert.equal(await decision(page), 'Denies the call');
  await button(page, 'Remove the config').click();
  assert.equal(await decision(page), 'Lets it pass');
});

test('bad input is explained in place, and stays as typed', async (context) => {
  const page = await open(context, '#input');
  const explanations = [
    ['{ "hook_event_name" "Stop" }', /Line 1, column 21: colon expected/],
    ['{ "session_id": "a" }\n{ "session_id": }', /Line 2, column 17: value expected/],
    ['{ "taregts": [] }', /Did you mean targets\?/],
    ['{ "steps": [{ "stpo": true }] }', /steps\[0\]\.stpo is not a known key/],
    ['{ "steps": 3, "hosts": 4, "files": 5 }', /This scenario has a fault/],
    ['export default defineConfig({});', /as JSON/],
    ['[{ "session_id": "a" }, 7]', /Entry 2 is not a JSON object/],
  ];
  for (const [input, explanation] of explanations) {
    await paste(page, 'Your input', input);
    assert.match(await text(page, '#input-fault'), explanation);
    assert.equal((await page.locator('.cm-line').allTextContents()).join('\n'), input);
    assert.equal(await editor(page, 'Your input').getAttribute('aria-invalid'), 'true');
  }
  const file = { name: 'big.jsonl', mimeType: 'text/plain', buffer: Buffer.alloc(3_000_000, ' ') };
  await page.getByLabel('Open a file').setInputFiles(file);
  await page.locator('.results', { hasText: 'big.jsonl: it is too long. The limit is 1,000,000' }).waitFor();
  assert.equal(await editor(page, 'Your input').innerText(), explanations.at(-1)[0]);
});

slowTest('a link opens each view as it was, in another browser profile', async (context) => {
  const page = await open(context, '', { permissions: ['clipboard-read', 'clipboard-write'] });
  const changes = {
    Guard: () => paste(page, 'After', '/* eslint-disable */\n<p>Thé 🍵</p>'),
    Session: () => button(page, 'Edit the file').click(),
    'Your input': () => button(page, 'A payload').click(),
  };
  const other = await open(context, '#input');
  for (const [view, change] of Object.entries(changes)) {
    await go(page, view);
    await change();
    await settled(page);
    await button(page, 'Copy link').click();
    await page.getByText('Link copied').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await other.goto('about:blank');
    await other.goto(link);
    await settled(other);
    assert.equal(await text(other, '.results'), await text(page, '.results'));
    assert.deepEqual(await shownJson(other, 'event'), await shownJson(page, 'event'));
  }
});

test('a link of the first format opens, and a broken or newer one is explained', async (context) => {
  const sample = readFileSync(join(TESTS, 'formats', 'playground-link-1.txt'), 'utf8').trim();
  const page = await open(context, sample);
  assert.match(await text(page, '#outcome'), /src\/Logo.tsx:1/);
  const links = [
    [sample.slice(0, -20), 'cut short'],
    [sample.replace('/1/', '/2/'), 'newer CORA'],
    [fragmentOf('guard', { guard: { path: { type: 'script' } } }), 'cut short'],
    [fragmentOf('input', { input: ' '.repeat(9_000_000) }), 'more than 8 MB'],
    [fragmentOf('session', { session: { host: 'claude', step: 0, scenario: { steps: [7] } } }), 'cannot be played'],
  ];
  for (const [fragment, explanation] of links) {
    await page.goto(address + fragment);
    await page.locator('.notice.red', { hasText: explanation }).waitFor();
  }
});

test('markup in a path, a prompt or a link stays text', async (context) => {
  const markup = '<b id="made">x</b>';
  const steps = [
    { prompt: markup, note: markup },
    { write: `${markup}.tsx` },
    { by: markup, start: true },
    { stop: true },
  ];
  const work = {
    guard: { path: `${markup}.tsx`, after: `/* eslint-disable */\n${markup}` },
    session: { host: 'claude', step: 3, scenario: { title: markup, steps } },
    input: JSON.stringify({ hook_event_name: markup }),
  };
  const page = await open(context);
  for (const view of Object.keys(work)) {
    await page.goto(address + fragmentOf(view, { ...work, config: `{} // ${markup}` }));
    await page.locator(`nav [aria-current][href="#${view}"]`).waitFor();
    await page.locator('.results h2, .results .said').filter({ hasText: markup }).first().waitFor();
    assert.equal(await page.locator('#made').count(), 0);
  }
});

test('after a panic the page says so, and goes on', async (context) => {
  const page = await open(context);
  // The core panics at a question that it does not know.
  await page.workers()[0].evaluate(() => {
    const answer = onmessage;
    onmessage = ({ data }) => answer({ data: JSON.stringify(data).includes('boom') ? { ...data, name: '' } : data });
  });
  await paste(page, 'After', 'boom');
  assert.match(await text(page, '.notice.red'), /CORA crashed on this input[^]*unreachable/);
  assert.equal(await editor(page, 'After').innerText(), 'boom');
  await paste(page, 'After', '/* eslint-disable */\n<img />');
  assert.equal(await decision(page), 'Asks the user');
});

test('a wasm that does not load is reported', async (context) => {
  const prepare = (browser) => browser.route('**/hook.wasm', (route) => route.fulfill({ status: 404 }));
  const page = await open(context, '', { prepare });
  assert.match(await text(page, '.notice.red'), /could not be loaded[^]*status 404/);
});

slowTest('exported scenarios pass under cargo test, and fail once they expect something else', async (context) => {
  const [page, folder] = [await open(context), project()];
  const save = async (name) => folder.write(`${name}.json`, (await exported(page)).text);
  for (const host of ['Claude Code', 'Codex', 'Gemini CLI']) {
    await radio(page, host).check();
    await save(host);
  }
  await go(page, 'Session');
  for (const name of ['Edit the file', 'Stop', 'Start the fixer', 'Verify: not fixed', 'Finish']) {
    await button(page, name).click();
    await settled(page);
  }
  await save('session');
  await go(page, 'Your input');
  await paste(page, 'Your input', RECORDING);
  await save('recording');
  assert.equal(readdirSync(folder.root).length, 5);

  const env = { ...process.env, SCENARIOS: relative(TESTS, folder.root) };
  const cargo = () => execute('cargo', ['test', '--test', 'core', 'every_scenario_plays'], { cwd: REPOSITORY, env });
  const passing = await cargo();
  assert.match(passing.stdout, /ok\. 1 passed/, passing.stdout + passing.stderr);
  folder.write('Codex.json', folder.read('Codex.json').replace('"reaction": "ask"', '"reaction": "pass"'));
  assert.match((await cargo()).stdout, /Codex.json, codex, step 1: reaction is "ask"/);
});
