import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';

import { addButton, play, scan, status } from '../support/codex-loop.mjs';
import { say } from '../support/hosts/codex.mjs';
import { buttonIssue, wiredShop } from '../support/wired-shop.mjs';

test('with no fixer agent the main agent scans, and is not asked for one', async () => {
  const app = await wiredShop('codex');
  rmSync(app.path('.codex/agents'), { recursive: true });
  const run = await play(app, 'Add a button', { main: [addButton, scan, say('Added.')] });
  assert.ok(buttonIssue(run.main));
  assert.doesNotMatch(run.main, /UI files were edited/);
  assert.match(app.read('.cora/hooks.log'), /Run `cora init --agent codex`/);
  assert.match(await status(app), /did not ask for the fixer\. Codex has no fixer agent/);
});
