// The real Gemini CLI, the installed package and a real browser. Only the model is scripted.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { status, times } from '../support/claude-loop.mjs';
import { acknowledgeFixer, FIXER, runGemini } from '../support/hosts/gemini.mjs';
import { slowTest } from '../support/slow.mjs';
import { buttonIssue, CART, LINE, NAMED, STILL_UNNAMED, UNNAMED, wiredShop } from '../support/wired-shop.mjs';

const edit = (from, to) => ({
  tool: 'replace',
  input: { file_path: CART, instruction: 'Edit the cart', old_string: from, new_string: to },
});
const addButton = edit(LINE, `${LINE}\n${UNNAMED}`);
const dispatch = { tool: 'invoke_agent', input: { agent_name: FIXER, prompt: 'Check the edited pages.' } };
const scan = { tool: 'mcp_cora_scan', input: { files: [CART] } };
const verify = (body) => ({ tool: 'mcp_cora_verify_fix', input: { issue: buttonIssue(JSON.stringify(body)) } });
const report = (result) => ({ tool: 'complete_task', input: { result } });

/** Gives all that each agent was told. */
async function play(app, script) {
  const run = await runGemini({ project: app.root, home: app.home, env: app.env, prompt: 'Add a button', script });
  assert.deepEqual([run.code, run.requests.length], [0, script.length], run.stderr);
  const isFixer = ({ systemInstruction }) => JSON.stringify(systemInstruction).includes("You are CORA's fixer");
  const [main, fixer] = [false, true].map((wanted) => run.requests.findLast((body) => isFixer(body) === wanted));
  return { ...run, main: JSON.stringify(main.contents), fixer: JSON.stringify(fixer?.contents), mainTools: main.tools };
}

test('an unnamed button is found, fixed at the second attempt and verified', async () => {
  const app = await wiredShop('gemini');
  acknowledgeFixer(app);
  const before = app.read(CART);
  const run = await play(app, [
    ...[addButton, 'Added.', dispatch],
    ...[scan, edit(UNNAMED, STILL_UNNAMED), verify, report('I tried.')],
    ...[edit(STILL_UNNAMED, NAMED), verify, report('Now it works.'), report('I named the button.')],
    'It is checked.',
  ]);
  assert.equal(app.read(CART), before.replace(LINE, `${LINE}\n${NAMED}`));
  assert.equal(times(run.main, 'UI files were edited'), 1);
  assert.match(run.main, /Call `invoke_agent`.*\\n- src\/Cart\.jsx.*GOAL\\nResult:\\nI named the button/);
  assert.doesNotMatch(JSON.stringify(run.mainTools), /mcp_cora/);
  assert.match(run.fixer, /Check the edited pages\.\\n\\nCORA hands you these edited UI files[^"]*\\n- src\/Cart\.jsx/);
  assert.match(run.fixer, /has not confirmed a fix.*\\n- \w+ \(2 attempts left\).*summarize the whole run/);
  assert.match(run.stderr + run.stdout, /last scan\. Coverage: 1 of 1 route/);
  assert.match(await status(app), /waiting for a fixer: none[^]*ended.*\n {2}issue \w+: 2 attempts, fixed/);
});

slowTest('a fixer that is not acknowledged is not asked for', async () => {
  const run = await play(await wiredShop('gemini'), [addButton, 'Added.']);
  assert.match(run.stderr + run.stdout, /no CORA fixer here.*Acknowledge and Enable/);
});

slowTest('an agent that edits again after the ask is asked once', async () => {
  const app = await wiredShop('gemini');
  acknowledgeFixer(app);
  const run = await play(app, [addButton, 'Added.', edit(UNNAMED, STILL_UNNAMED), 'No fixer.']);
  assert.equal(times(run.main, 'UI files were edited'), 1);
});

slowTest("a fixer that breaks off gives its files to the next, which has CORA's tools again", async () => {
  const app = await wiredShop('gemini');
  acknowledgeFixer(app);
  const run = await play(app, [
    ...[addButton, 'Added.', dispatch, scan, 'No report.', 'Still none.'],
    ...[dispatch, scan, edit(UNNAMED, NAMED), verify, report('Named.'), 'It is checked.'],
  ]);
  assert.match(run.main, /ERROR_NO_COMPLETE_TASK_CALL.*GOAL\\nResult:\\nNamed/);
  assert.match(run.fixer, /CORA hands you these edited UI files[^"]*\\n- src\/Cart\.jsx/);
  assert.match(await status(app), /waiting for a fixer: none[^]*1 attempt, fixed/);
});
