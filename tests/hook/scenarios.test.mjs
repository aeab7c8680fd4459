// The scenarios in the wasm that ships, where a number has 32 bits. `tests/core/` plays them natively.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { instantiate } from '#wasm/hook';

import { PACKAGE, REPOSITORY } from '../support/package.mjs';

const FOLDER = join(REPOSITORY, 'tests', 'scenarios');
const core = instantiate(new WebAssembly.Module(readFileSync(join(PACKAGE, 'pkg', 'hook.wasm'))));

function unmetIn(scenario, host) {
  const { value: frames } = JSON.parse(core.playground('play', JSON.stringify({ scenario, host })));
  assert.equal(frames.length, scenario.steps.length);
  return frames.flatMap(({ unmet }) => unmet);
}

test('every scenario plays as written, in each host', () => {
  for (const name of readdirSync(FOLDER)) {
    const scenario = JSON.parse(readFileSync(join(FOLDER, name), 'utf8'));
    for (const host of scenario.hosts ?? ['claude', 'codex', 'gemini'])
      assert.deepEqual(unmetIn(scenario, host), [], `${name} in ${host}`);
  }
});

test('a wrong expectation is reported', () => {
  const steps = [{ stop: true, expect: { reaction: 'keep-going' } }];
  assert.match(unmetIn({ title: 'Stop with no edit', steps }, 'claude').join(), /keep-going/);
});
