// What the page shows, held against the same wasm in Node.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { instantiate } from '#wasm/hook';

import { importBundle, PACKAGE, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { fragmentOf, startPlayground } from './support.mjs';

const { open } = await startPlayground();
const { hook } = await importBundle('index');
const TESTS = join(REPOSITORY, 'tests');

// Runs in the page: opens a link or presses a step, and reads what is shown once it has settled.
function addReader() {
  // Laying out and painting a thousand states would take most of the time, and only their text is read.
  addEventListener('DOMContentLoaded', () => (document.documentElement.style.display = 'none'));
  const pause = () => scheduler.postTask(() => {}, { priority: 'background' });
  const answered = () =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
      watcher.observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
    });
  const json = (exchange, kind) => JSON.parse(exchange.querySelector(`.${kind} pre`)?.textContent ?? 'null');
  window.readAfter = async (act, isReady = () => true) => {
    act();
    await pause();
    while (!isReady() || document.querySelector('[aria-busy=true]')) await answered();
    const exchanges = [...document.querySelectorAll('.exchange')];
    return exchanges.map((exchange) => ({ payload: json(exchange, 'event'), reply: json(exchange, 'reply') }));
  };
}
const prepare = (browser) => browser.addInitScript(addReader);

test('every guard case gets the reply that `hook()` gives on real files', { timeout: 900_000 }, async (context) => {
  const page = await open(context, '', { prepare });
  const cases = readFileSync(join(TESTS, 'guard', 'cases.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const { id, expect, command, before, after, files = {}, ...rest } of cases) {
    const path = rest.path?.replace('<user-config>', '../.config/cora/config.json') ?? '';
    const action = command ? 'shell' : after == null ? 'delete' : 'write';
    const guard = { action, path, before: before ?? '', after: after ?? '', command: command ?? '', files };
    const [{ payload, reply }] = await page.evaluate(
      (fragment) => {
        let hasChanged = false;
        const watcher = new MutationObserver(() => (hasChanged = true));
        watcher.observe(document.querySelector('.results'), { attributeFilter: ['aria-busy'] });
        return window.readAfter(
          () => (location.hash = fragment),
          () => hasChanged,
        );
      },
      fragmentOf('guard', { guard }),
    );

    const app = project(before == null ? files : { ...files, [path]: before });
    const home = dirname(app.root);
    Object.assign(process.env, { HOME: home, XDG_CONFIG_HOME: '' });
    const inNode = await hook(JSON.stringify(payload).replaceAll('/home/dev', home), { root: app.root });
    assert.deepEqual(reply, JSON.parse(JSON.stringify(inNode ?? null).replaceAll(home, '/home/dev')), id);
    assert.equal(reply?.hookSpecificOutput?.permissionDecision === 'ask', expect === 'ask', id);
  }
});

test("the gallery holds every scenario of the suite, and each step's replies are Node's", async (context) => {
  const page = await open(context, '#session', { prepare });
  const core = instantiate(new WebAssembly.Module(readFileSync(join(PACKAGE, 'pkg', 'hook.wasm'))));
  const hosts = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' };
  const choose = (group, name) =>
    page.evaluate(
      async ([group, name]) => {
        const labels = [...document.querySelectorAll(`${group} label`)].filter((it) => it.textContent.trim() === name);
        if (labels.length !== 1) throw new Error(`${labels.length} choices are named ${name}`);
        await window.readAfter(() => labels[0].control.click());
      },
      [group, name],
    );
  for (const name of readdirSync(join(TESTS, 'scenarios'))) {
    const scenario = JSON.parse(readFileSync(join(TESTS, 'scenarios', name), 'utf8'));
    await choose('.gallery', scenario.title.replaceAll('`', ''));
    for (const host of scenario.hosts ?? ['claude', 'codex']) {
      await choose('.choice', hosts[host]);
      const shown = await page.evaluate(async () => {
        const steps = [];
        for (const step of document.querySelectorAll('.moment input')) {
          steps.push(await window.readAfter(() => step.click()));
        }
        return { steps, unexpected: document.querySelector('.moments').textContent.includes('Unexpected') };
      });
      const { value: frames } = JSON.parse(core.playground('play', JSON.stringify({ scenario, host })));
      const steps = frames.map(({ exchanges }) => exchanges.map(({ payload, reply }) => ({ payload, reply })));
      assert.deepEqual(shown, { steps, unexpected: false }, `${name} in ${host}`);
    }
  }
});
