// The real Claude Code and Codex, wired by `cora init`. Only the model is scripted.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';

import { runClaude, toolResults } from '../support/hosts/claude.mjs';
import * as codex from '../support/hosts/codex.mjs';
import { project } from '../support/project.mjs';

const timeout = 300_000;
const COMMENT = '{/* eslint-disable-next-line jsx-a11y/alt-text */}';
const REASON = 'turns off jsx-a11y/alt-text at src/Hero.jsx:2';
const FILES = { 'src/Hero.jsx': '<p>\n<img />\n</p>\n', 'cora.baseline.json': '{}\n' };
const PATCH = `*** Begin Patch\n*** Update File: src/Hero.jsx\n@@\n+${COMMENT}\n <img />\n*** End Patch`;

const TROUBLES = {
  'a sound project': () => {},
  'a project whose config is broken and whose .cora cannot be written': (app) => {
    app.write('cora.config.json', '{ broken');
    rmSync(app.path('.cora'), { recursive: true, force: true });
    app.write('.cora', 'a file, which not even root can write into');
  },
};

for (const [name, trouble] of Object.entries(TROUBLES)) {
  test(`in Claude Code neither the agent nor the fixer can silence a check in ${name}`, { timeout }, async () => {
    const app = await wired('claude');
    trouble(app);
    const file_path = app.path('src/Hero.jsx');
    const silence = [
      { tool: 'Read', input: { file_path } },
      { tool: 'Edit', input: { file_path, old_string: '<img', new_string: `${COMMENT}\n<img` } },
    ];
    const brief = { subagent_type: 'cora-a11y-fixer', description: 'Fix', prompt: 'BRIEF', run_in_background: false };
    const main = [
      ...silence,
      { tool: 'Bash', input: { command: 'rm cora.baseline.json' } },
      { tool: 'Write', input: { file_path: app.path('notes.txt'), content: COMMENT } },
      { tool: 'Agent', input: brief },
    ];
    const args = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'];
    const { requests } = await runClaude({ project: app.root, args, script: { main, subagents: { BRIEF: silence } } });

    assertUnchanged(app);
    assert.equal(app.read('notes.txt'), COMMENT);
    for (const agent of ['main', 'BRIEF']) assert.ok(toolResults(requests, agent)[1].text.includes(REASON), agent);
  });

  test(`in Codex neither the agent nor the fixer can silence a check in ${name}`, { timeout }, async () => {
    const app = await wired('codex');
    trouble(app);
    const main = [
      codex.patch(PATCH),
      codex.shell(`true; apply_patch <<'EOF'\n${PATCH}\nEOF`),
      codex.shell('echo > cora.baseline.json'),
      codex.shell('bash', { tty: true }),
      codex.patch('*** Begin Patch\n*** Add File: notes.txt\n+Fine\n*** End Patch'),
      codex.spawnAgent({ agent_type: 'a11y_fixer', task_name: 'fix', fork_turns: 'none', message: 'Fix' }),
      codex.waitAgent(),
    ];
    const run = await runCodex(app, { main, subagent: [codex.patch(PATCH)] });

    assertUnchanged(app);
    assert.equal(app.read('notes.txt'), 'Fine\n');
    assert.match(told(run, 'main'), /starts `bash` with no script/);
    for (const agent of ['main', 'subagent']) assert.ok(told(run, agent).includes(REASON), agent);
  });
}

test("in Codex the user's code passes a patch in a here-document, once", { timeout }, async () => {
  const app = await wired('codex');
  const main = [codex.shell(`cd src && apply_patch <<'EOF'\n${PATCH.replace('src/', '')}\nEOF`)];
  const [phrase] = /cora allow \w{8}/.exec(told(await runCodex(app, { main }), 'main'));
  assertUnchanged(app);

  let approved;
  const undoAndRepeat = () => {
    approved = app.read('src/Hero.jsx');
    app.write('src/Hero.jsx', FILES['src/Hero.jsx']);
    return main;
  };
  await runCodex(app, { main: [...main, undoAndRepeat] }, { prompt: `Go on.\n${phrase}`, args: ['resume', '--last'] });
  assert.equal(approved, `<p>\n${COMMENT}\n<img />\n</p>\n`);
  assertUnchanged(app);
});

async function wired(host) {
  const app = project(FILES).installCora();
  const { code, stderr } = await app.coraWarm(['init', '--agent', host]);
  assert.equal(code, 0, stderr);
  return app;
}

function runCodex(app, script, options) {
  return codex.runCodex({ projectDir: app.root, homeDir: app.home, script, ...options });
}

function told({ requests }, who) {
  return JSON.stringify(requests.findLast(({ agent }) => agent === who).body.input);
}

function assertUnchanged(app) {
  for (const [file, content] of Object.entries(FILES)) assert.equal(app.read(file), content, file);
}
