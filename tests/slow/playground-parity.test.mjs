// What the page shows, held against the same wasm in Node.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { instantiate } from '#wasm/hook';

import { PACKAGE, REPOSITORY } from '../support/package.mjs';
import { prepare } from '../support/playground-reader.mjs';
import { startPlayground } from '../playground/support.mjs';

const { open } = await startPlayground();
const TESTS = join(REPOSITORY, 'tests');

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
    for (const host of scenario.hosts ?? Object.keys(hosts)) {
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
