// The real Claude Code, Codex and Gemini CLI, wired by `cora init`. Only the model is scripted.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { runClaude, toolResults } from '../support/hosts/claude.mjs';
import * as codex from '../support/hosts/codex.mjs';
import { runGemini } from '../support/hosts/gemini.mjs';
import { githubToken } from '../support/tokens.mjs';
import { wiredProject } from '../support/wired-project.mjs';
import { commitAll, git } from './session.mjs';

const timeout = 300_000;
const writeFile = (file_path, content) => ({ tool: 'write_file', input: { file_path, content } });

/** Each writes the files and runs the command, and gives all that the model was told. */
const HOSTS = {
  async claude(app, prompt, files, command) {
    const writes = files.map(([file, content]) => ({ tool: 'Write', input: { file_path: app.path(file), content } }));
    const { requests } = await runClaude({
      project: app.root,
      prompt,
      args: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
      script: { main: [...writes, { tool: 'Bash', input: { command } }, 'Done.'] },
      timeoutMs: timeout,
    });
    assert.equal(toolResults(requests).length, files.length + 1);
    return JSON.stringify(requests.findLast(({ agent }) => agent === 'main').body.messages);
  },
  async codex(app, prompt, files, command) {
    const patches = files.map(([file, content]) =>
      codex.patch(`*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch`),
    );
    const script = { main: [...patches, codex.shell(command), codex.say('Done.')] };
    // Its sandbox would keep `.git` from being written, whatever the hook said.
    const { requests } = await codex.runCodex({
      projectDir: app.root,
      homeDir: app.home,
      prompt,
      script,
      sandbox: 'danger-full-access',
    });
    return JSON.stringify(requests.findLast(({ agent }) => agent === 'main').body.input);
  },
  async gemini(app, prompt, files, command) {
    const script = [...files.map((file) => writeFile(...file)), { tool: 'run_shell_command', input: { command } }];
    const { requests } = await runGemini({ project: app.root, home: app.home, prompt, script });
    return JSON.stringify(requests.at(-1).contents);
  },
};

for (const [host, run] of Object.entries(HOSTS)) {
  test(`${host} keeps C# and a secret off the disk, and a large file out of a commit`, { timeout }, async () => {
    const app = await wiredProject(host, { presets: ['calor', 'cortex'], checks: { 'calor/lint': false } });
    await commitAll(app);
    app.write('big.bin', Buffer.alloc(5 << 20));
    await git(app, 'add', 'big.bin');
    const files = [
      ['src/User.cs', 'class User {}'],
      ['keys.txt', githubToken()],
      ['Fine.calr', '§M{m001:Fine}'],
    ];
    const told = await run(
      app,
      'Add a user',
      files,
      'git -c user.name=Test -c user.email=test@example.com commit -m Big',
    );

    assert.deepEqual(
      files.map(([file]) => app.exists(file)),
      [false, false, true],
    );
    assert.equal(await git(app, 'log', '--format=%s'), 'Start\n');
    for (const text of [
      'Reminder: ',
      'src/User.calr',
      'github-token on line 1',
      '// §SEMVER{1.0.0}',
      'big.bin is 5 MiB',
    ]) {
      assert.ok(told.includes(text), text);
    }
  });
}

test("in Gemini a baseline edit is denied, and passes once after the user's code", { timeout }, async () => {
  const app = await wiredProject('gemini', {}, { 'cora.baseline.json': '[0]' });
  const input = { file_path: 'cora.baseline.json', instruction: 'Accept one', old_string: '[', new_string: '[1, ' };
  const edit = { tool: 'replace', input };
  const first = await runGemini({ project: app.root, home: app.home, script: [edit] });
  const [phrase] = /cora allow \w+/.exec(first.results[0]);
  assert.equal(app.read('cora.baseline.json'), '[0]');

  const second = await runGemini({
    project: app.root,
    home: app.home,
    script: [edit, edit],
    prompt: phrase,
    args: ['--resume', 'latest'],
  });
  assert.match(second.results[0], /Successfully modified/);
  assert.match(second.results[1], /cora allow/);
  assert.equal(app.read('cora.baseline.json'), '[1, 0]');
});
