// The real Claude Code, the installed package and a real browser. Only the model is scripted.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { addButton, BRIEF, dispatch, edit, play, read, scan, status, times, verify } from '../support/claude-loop.mjs';
import { toolResults } from '../support/hosts/claude.mjs';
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
} from '../support/wired-shop.mjs';

const inspect = { tool: 'mcp__cora__inspect', input: { page: '/cart' } };

test('an unnamed button is found, fixed at the second attempt and verified', async () => {
  const app = (await scanningShop('claude')).useDefaultRules();
  const before = app.read(CART);
  const run = await play(
    app,
    [...addButton(app), 'Added.', scan, dispatch({ run_in_background: false }), 'It is checked.'],
    [
      ...[scan, read(app, CART), edit(app, UNNAMED, STILL_UNNAMED), verify, 'I tried.'],
      ...[edit(app, STILL_UNNAMED, NAMED), verify, inspect, 'Now it works.', 'I named the button.'],
    ],
    { warnings: [/last scan\. Coverage: 1 of 1 route; 0 states opened\./] },
  );
  assert.equal(app.read(CART), before.replace(LINE, `${LINE}\n${NAMED}`));
  assert.equal(times(run.main, 'UI files were edited'), 1);
  assert.match(run.main, /Dispatch the `cora-a11y-fixer` subagent.*\n- src\/Cart\.jsx/);
  assert.match(run.main, /CORA's tools run only in its fixer[^]*I named the button/);
  assert.match(run.fixer, /CORA hands you these edited UI files.*\n- src\/Cart\.jsx/);
  assert.match(run.fixer, /has not confirmed a fix.*\n- \w+ \(2 attempts left\)[^]*summarize the whole run/);

  const calls = toolResults(run.requests, BRIEF).filter(({ name }) => name.startsWith('mcp__'));
  assert.match(calls.pop().text, /^ {2}button "[^"]+" tab=\d :6$/m);
  const [found, first, second] = calls.map(({ text }) => JSON.parse(/\{.*\}/.exec(text)[0]));
  assert.equal(askedIssue(run.main), found.issues[0].id);
  assert.match(found.issues[0].source, /^src\/Cart\.jsx:6/);
  assert.deepEqual([first.outcome, second.outcome], ['not-fixed', 'fixed']);
  assert.match(await status(app), /waiting for a fixer: none[^]*ended.*\n {2}issue \w+: 2 attempts, fixed/);
});

slowTest('a clean edit ends the turn with no fixer, and one that crashes the page does not', async () => {
  const app = (await scanningShop('claude')).useDefaultRules();
  const warnings = [/no fixer is needed\. No new accessibility issue in 1 file on \/cart\.$/];
  const clean = await play(app, [read(app, CART), edit(app, LINE, REWORDED), 'Reworded.'], undefined, { warnings });
  assert.equal(times(clean.main, 'UI files were edited'), 0);
  assert.match(await status(app), /waiting for a fixer: none[^]*they were clean/);

  const crash = await play(app, [read(app, CART), edit(app, REWORDED, CRASHING), 'Counted.', 'Not now.']);
  assert.equal(times(crash.main, 'UI files were edited'), 1);
  assert.match(await status(app), /fixer:\n {2}src\/Cart\.jsx[^]*\/cart was not scanned.*tins/);
});
