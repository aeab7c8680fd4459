// The real Codex, the installed package and a real browser. Only the model is scripted.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';

import { addButton, edit, play, scan, status } from '../support/codex-loop.mjs';
import { mcp, patch, runCodex, say, spawnAgent, waitAgent } from '../support/hosts/codex.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';
import {
  askedIssue,
  CART,
  CRASHING,
  LINE,
  NAMED,
  REWORDED,
  scanningShop,
  STILL_UNNAMED,
  UNNAMED,
  wiredShop,
} from '../support/wired-shop.mjs';

const inspect = mcp('cora', 'inspect', { page: '/cart' });
const spawn = (options) =>
  spawnAgent({ agent_type: 'a11y_fixer', task_name: 'check', message: 'Check the edited pages.', ...options });

test('an unnamed button is found, fixed at the second attempt and verified, by a fixer with no history', async () => {
  const app = (await scanningShop('codex')).useDefaultRules();
  const before = app.read(CART);
  // The fixer makes no scan of its own, so the id is the hook's.
  let issue;
  const noteIssue = ({ body }) => ((issue = askedIssue(JSON.stringify(body.input))), scan);
  const verify = () => mcp('cora', 'verify_fix', { issue });
  const run = await play(app, 'Add a button, said only to the main agent', {
    main: [
      addButton,
      say('Added.'),
      noteIssue,
      spawn(),
      spawn({ fork_turns: 'none' }),
      waitAgent(),
      say('It is checked.'),
    ],
    subagent: [
      ...[edit(`-${UNNAMED}\n+${STILL_UNNAMED}`), verify, say('I tried.')],
      ...[edit(`-${STILL_UNNAMED}\n+${NAMED}`), verify, inspect, say('Now it works.'), say('I named the button.')],
    ],
  });
  assert.equal(app.read(CART), before.replace(LINE, `${LINE}\n${NAMED}`));
  assert.equal(run.main.split('UI files were edited').length, 2);
  assert.match(run.main, /UI files were edited.*wait_agent.*\n- src\/Cart\.jsx/);
  assert.match(run.main, /tools run only in its fixer[^]*history of this conversation[^]*I named the button/);
  assert.doesNotMatch(run.fixer, /said only to the main agent/);
  assert.match(run.fixer, /CORA hands you these edited UI files.*\n- src\/Cart\.jsx/);
  assert.match(run.fixer, /button \\?"[^"]+" tab=\d :6/);
  assert.match(run.fixer, /"not-fixed"[^]*\(2 attempts left\)[^]*"fixed"[^]*summarize the whole run/);
  assert.match(await status(app), /waiting for a fixer: none[^]*ended.*\n {2}issue \w+: 2 attempts, fixed/);
});

slowTest('a clean edit ends the turn with no fixer, and one that crashes the page does not', async () => {
  const app = (await scanningShop('codex')).useDefaultRules();
  const clean = await play(app, 'Reword it', { main: [edit(`-${LINE}\n+${REWORDED}`), say('Reworded.')] });
  assert.doesNotMatch(clean.main, /UI files were edited/);
  assert.match(await status(app), /waiting for a fixer: none[^]*they were clean/);

  const main = [edit(`-${REWORDED}\n+${CRASHING}`), say('Counted.'), say('Not now.')];
  assert.match((await play(app, 'Count them', { main })).main, /UI files were edited/);
  assert.match(await status(app), /fixer:\n {2}src\/Cart\.jsx[^]*\/cart was not scanned.*tins/);
});

test("a baseline edit is denied, and goes through once after the user's approval", async () => {
  const app = await wiredShop('codex');
  const script = { main: [patch('*** Begin Patch\n*** Add File: cora.baseline.json\n+{}\n*** End Patch')] };
  const [phrase] = /cora allow [0-9A-F]{8}/.exec((await play(app, 'Accept the issues', script)).main);
  assert.ok(!app.exists('cora.baseline.json'));

  let written;
  const again = () => {
    written = app.read('cora.baseline.json');
    rmSync(app.path('cora.baseline.json'));
    return script.main[0];
  };
  await play(app, phrase, { main: [script.main[0], again] }, ['resume', '--last']);
  assert.equal(written, '{}\n');
  assert.ok(!app.exists('cora.baseline.json'));
});

test('Codex accepts just the agents that the hook takes it to accept', async () => {
  const cases = JSON.parse(readFileSync(new URL('../fixtures/codex-agents.json', import.meta.url), 'utf8'));
  // One run serves all cases: each gets names of its own for its agent and its files.
  const files = { '.git/HEAD': '', '.codex/config.toml': '' };
  cases.forEach((each, index) => {
    const own = (text) => text.replace(/a11y_fixer|other/g, `$&_${index}_`).replace(/\ba\.toml/, `a${index}.toml`);
    for (const [file, text] of Object.entries(each.files)) {
      if (file !== '.codex/config.toml') files[own(file)] = own(text);
      else files[file] += own(text).replace(/^agents = \{ (\w+) = \{ (.*) \} \}/, '[agents.$1]\n$2');
    }
  });
  const app = project(files);
  const { requests, stderr } = await runCodex({ projectDir: app.root, homeDir: app.home, script: {} });
  const offered = JSON.stringify(requests[0]?.body ?? assert.fail(stderr));
  const wrong = cases.filter(({ accepted }, index) => offered.includes(`a11y_fixer_${index}_`) !== accepted);
  assert.deepEqual(wrong, []);
});
