// The steps of the loop in the real Codex, on `wiredShop`.
import assert from 'node:assert/strict';

import { mcp, patch, runCodex } from './hosts/codex.mjs';
import { CART, LINE, UNNAMED } from './wired-shop.mjs';

export const edit = (hunk) => patch(`*** Begin Patch\n*** Update File: ${CART}\n@@\n${hunk}\n*** End Patch`);
export const addButton = edit(` ${LINE}\n+${UNNAMED}`);
export const scan = mcp('cora', 'scan', { files: [CART] });

const texts = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(texts));

/** Gives all that each agent was told. */
export async function play(app, prompt, script, args) {
  // The sandbox is not under test, and not every machine can start it.
  const sandbox = 'danger-full-access';
  const run = await runCodex({ projectDir: app.root, homeDir: app.home, env: app.env, sandbox, prompt, script, args });
  assert.equal(run.code, 0, run.stderr);
  assert.match(run.stderr, /hook: Stop Completed/);
  assert.doesNotMatch(run.stderr, /hook: \w+ Failed/);
  const told = (name) => texts(run.requests.findLast(({ agent }) => agent === name)?.body.input).join('\n');
  return { ...run, main: told('main'), fixer: told('subagent') };
}

export const status = async (app) => (await app.cora(['status'])).stdout;
