// The other ways that a fixer runs in the real Claude Code. `tests/hosts/` has the plain loop.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { addButton, BRIEF, dispatch, edit, play, read, scan, status, times, verify } from '../support/claude-loop.mjs';
import { toolResults } from '../support/hosts/claude.mjs';
import { CART, gate, NAMED, STILL_UNNAMED, UNNAMED, wiredShop } from '../support/wired-shop.mjs';

const EXTRA = 'src/extra.css';
const LEFT_OPEN =
  /ended with 1 new accessibility issue open.*\n- \w+ axe\/button-name at src\/Cart\.jsx:6 on \/cart\n.*last scan\. Coverage: 1 of 1 route;.*$/;
const write = (app, file, content) => ({ tool: 'Write', input: { file_path: app.path(file), content } });

test('a fixer in the background is handed the edits that come later', async () => {
  const app = await wiredShop('claude');
  const [started, handed] = [gate(), gate()];
  const run = await play(
    app,
    [...addButton(app), dispatch(), started.wait(write(app, EXTRA, 'a {}')), 'Done.', handed.open('I will wait.')],
    [started.open(read(app, CART)), handed.wait(scan), 'The button has no name.'],
    { warnings: [LEFT_OPEN] },
  );
  assert.match(run.main, /fixer is still running.*do not dispatch a second fixer\.\n- src\/extra\.css/);
  assert.equal(times(run.main, 'UI files were edited'), 0);
  assert.match(run.fixer, /they are now yours.*\n- src\/extra\.css/);
  // No page loads that sheet, so the scan did not check it.
  assert.match(
    await status(app),
    /waiting for a fixer:\n {2}src\/extra\.css\n\n[^]*ended[^]*left open:\n {2}\w+ axe\/button-name/,
  );
});

test('a cancelled fixer gives its files back, for the next turn', async () => {
  const app = await wiredShop('claude');
  const started = gate();
  let id;
  const stall = (request) => {
    id = request.agentId;
    return started.open(new Promise(() => {}))();
  };
  const cancel = () =>
    started
      .wait()()
      .then(() => ({ tool: 'TaskStop', input: { task_id: id } }));
  const main = [...addButton(app), 'Added.', dispatch(), cancel, 'I stopped it.', 'You are welcome.', 'Later.'];
  const run = await play(app, main, [stall], { prompt: ['Add a button', 'Thanks'] });
  assert.deepEqual(
    run.main.split('Thanks').map((turn) => times(turn, 'UI files were edited')),
    [1, 1],
  );
  assert.match(await status(app), /waiting for a fixer:\n {2}src\/Cart\.jsx[^]*ended/);
});

test("auto mode's hand-back is refused twice, and the third goes through", async () => {
  const app = await wiredShop('claude');
  const handBack = (message) => ({ tool: 'SubagentHandback', input: { message } });
  const run = await play(
    app,
    [...addButton(app), 'Added.', dispatch(), 'It is running.'],
    [
      ...[scan, verify, handBack('First report.')],
      ...[read(app, CART), edit(app, UNNAMED, STILL_UNNAMED), handBack('Second report.')],
      ...[edit(app, STILL_UNNAMED, NAMED), handBack('Third report.')],
    ],
    { mode: 'auto', warnings: [LEFT_OPEN] },
  );
  assert.match(run.fixer, /has not confirmed a fix[^]*changed after a page's last scan.*\n- src\/Cart\.jsx/);
  assert.deepEqual(run.main.match(/\w+ report\.$/gm), ['Third report.']);
  assert.match(await status(app), /waiting for a fixer:\n {2}src\/Cart\.jsx/);
});

test('after EnterWorktree the fixer scans the checkout that was edited', async () => {
  const app = await wiredShop('claude');
  app.write('.gitignore', 'node_modules\n');
  await app.run('sh', ['-c', 'git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Start']);
  const worktree = { path: (file) => app.path(`.claude/worktrees/tea/${file}`) };
  const run = await play(
    app,
    [
      { tool: 'EnterWorktree', input: { name: 'tea' } },
      ...addButton(worktree),
      'Added.',
      dispatch({ run_in_background: false }),
      'It is checked.',
    ],
    [
      { ...scan, input: { pages: ['/cart'] } },
      read(worktree, CART),
      edit(worktree, UNNAMED, NAMED),
      verify,
      'I named it.',
    ],
    { warnings: [/^CORA's fixer has made its last scan\. Coverage: 1 of 1 route;/] },
  );
  const calls = toolResults(run.requests, BRIEF).filter(({ name }) => name.startsWith('mcp__'));
  const [found, verdict] = calls.map(({ text }) => JSON.parse(/\{.*\}/.exec(text)[0]));
  assert.deepEqual(
    [found.checkout, found.issues[0].source, verdict.outcome],
    [worktree.path('.'), 'src/Cart.jsx:6', 'fixed'],
  );
  assert.match(await status(app), /waiting for a fixer: none[^]*left open: none\s+Unchecked: none/);
});

test('a fixer that starts before a slow server has its tools checks nothing, and the user hears why', async () => {
  const app = await wiredShop('claude');
  app.write('.mcp.json', { mcpServers: { cora: { command: 'sleep', args: ['20'] } } });
  app.env.MCP_TIMEOUT = '1000';
  const main = [...addButton(app), 'Added.', dispatch({ run_in_background: false }), 'It looked.'];
  const run = await play(app, main, [scan, 'I have no such tool.'], {
    warnings: [/without calling CORA's tools.*\n- src\/Cart\.jsx/],
  });
  assert.match(run.fixer, /No such tool/);
  assert.match(await status(app), /waiting for a fixer:\n {2}src\/Cart\.jsx/);
});
