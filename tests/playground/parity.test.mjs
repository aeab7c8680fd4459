// What the page shows, held against the same wasm in Node.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { instantiate } from '#wasm/hook';

import { importBundle, PACKAGE, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { fragmentOf, radio, settled, startPlayground } from './support.mjs';

const { open } = await startPlayground();
const { hook } = await importBundle('index');
const TESTS = join(REPOSITORY, 'tests');

// Runs in the page: opens a link or presses a step, and reads what is shown once it has settled.
function addReader() {
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  const json = (exchange, kind) => JSON.parse(exchange.querySelector(`.${kind} pre`)?.textContent ?? 'null');
  window.readAfter = async (act, isReady) => {
    act();
    do await pause();
    while (!isReady() || document.querySelector('[aria-busy=true]'));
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
  for (const name of readdirSync(join(TESTS, 'scenarios'))) {
    const scenario = JSON.parse(readFileSync(join(TESTS, 'scenarios', name), 'utf8'));
    await radio(page, scenario.title.replaceAll('`', '')).dispatchEvent('click');
    for (const host of scenario.hosts ?? ['claude', 'codex']) {
      await settled(page);
      await page.locator('.choice label', { hasText: hosts[host] }).locator('input').dispatchEvent('click');
      await settled(page);
      const shown = await page.evaluate(async () => {
        const steps = [];
        for (const step of document.querySelectorAll('.moment input')) {
          steps.push(
            await window.readAfter(
              () => step.click(),
              () => true,
            ),
          );
        }
        return { steps, unexpected: document.querySelector('.moments').textContent.includes('Unexpected') };
      });
      const { value: frames } = JSON.parse(core.playground('play', JSON.stringify({ scenario, host })));
      const steps = frames.map(({ exchanges }) => exchanges.map(({ payload, reply }) => ({ payload, reply })));
      assert.deepEqual(shown, { steps, unexpected: false }, `${name} in ${host}`);
    }
  }
});
