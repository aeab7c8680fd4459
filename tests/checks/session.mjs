// One session of an agent, in any host's payloads. Each action goes to the hook before and after, as in the host.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { test } from 'node:test';

import { importBundle } from '../support/package.mjs';
import { project } from '../support/project.mjs';

const { hook } = await importBundle('index');

// The hook runs in this process, which must not show it the developer's own config.
for (const name of ['XDG_CONFIG_HOME', 'CORA_LOG']) delete process.env[name];

const EVENTS = {
  claude: { before: 'PreToolUse', after: 'PostToolUse', prompt: 'UserPromptSubmit', shell: 'Bash' },
  codex: { before: 'PreToolUse', after: 'PostToolUse', prompt: 'UserPromptSubmit', shell: 'Bash' },
  gemini: { before: 'BeforeTool', after: 'AfterTool', prompt: 'BeforeAgent', shell: 'run_shell_command' },
};

/** Runs a test once for each host. It gets a function that starts a session in a new project. */
export function inEachHost(name, body) {
  for (const host of Object.keys(EVENTS)) {
    test(`${name} (${host})`, () => body((config, files) => session(host, config, files), host));
  }
}

export async function git(app, ...args) {
  const { code, stdout, stderr } = await app.run('git', [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    ...args,
  ]);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Makes the project a repository, if it is none, and commits all that it holds. */
export async function commitAll(app, subject = 'Start') {
  if (!app.exists('.git')) await git(app, 'init', '-qb', 'main');
  await git(app, 'add', '-A');
  await git(app, 'commit', '-qm', subject, '--allow-empty');
}

/** Each action gives `{ verdict, agent, user }`: allow, ask, deny or back, and what each reader was told. */
export function session(host, config, files = {}, app = project()) {
  for (const [file, content] of Object.entries({ 'cora.config.json': config, ...files })) app.write(file, content);
  const names = EVENTS[host];
  const id = randomUUID();

  async function send(event, fields) {
    process.env.HOME = app.home;
    const payload = { session_id: id, cwd: app.root, hook_event_name: event, ...fields };
    return heard(await hook(payload, { root: app.root, agent: host }));
  }

  async function call(tool_name, tool_input, act, tool_response = {}) {
    const fields = { tool_name, tool_input, ...(host !== 'gemini' && { tool_use_id: randomUUID() }) };
    const before = await send(names.before, fields);
    if (before.verdict !== 'allow' || !act) return before;
    await act();
    const after = await send(names.after, { ...fields, tool_response });
    return { verdict: after.verdict, agent: before.agent + after.agent, user: before.user + after.user };
  }

  function change(file, content, inputs) {
    const original = app.exists(file) ? app.read(file) : null;
    const returnDisplay = { filePath: app.path(file), originalContent: original ?? '', isNewFile: original === null };
    const response = { claude: { originalFile: original }, codex: `M ${file}`, gemini: { returnDisplay } }[host];
    return call(...inputs[host], () => app.write(file, content), response);
  }

  const marked = (mark, text) => text.replace(/\n$/, '').replace(/^/gm, mark);
  const patch = (body) => ['apply_patch', { command: `*** Begin Patch\n${body}\n*** End Patch\n` }];

  return {
    app,
    send,
    call,
    log: () => (app.exists('.cora/hooks.log') ? app.read('.cora/hooks.log') : ''),
    prompt: (prompt) => send(names.prompt, { prompt }),
    patch: (body, act) => call(...patch(body), act, 'Success.'),
    remove: (file) => rmSync(app.path(file)),
    write: (file, content) =>
      change(file, content, {
        claude: ['Write', { file_path: app.path(file), content }],
        codex: patch(`*** Add File: ${file}\n${marked('+', content)}`),
        gemini: ['write_file', { file_path: file, content }],
      }),
    /** `old_string` is whole lines, as a patch needs. */
    edit: (file, old_string, new_string) =>
      change(file, app.read(file).replace(old_string, new_string), {
        claude: ['Edit', { file_path: app.path(file), old_string, new_string, replace_all: false }],
        codex: patch(`*** Update File: ${file}\n@@\n${marked('-', old_string)}\n${marked('+', new_string)}`),
        gemini: ['replace', { file_path: file, old_string, new_string }],
      }),
    /** The command is not run. `act` does what it would have done. */
    shell: (command, act) => call(names.shell, { command }, act),
    brief: (text) =>
      call(
        ...{
          claude: ['Agent', { subagent_type: 'general-purpose', description: 'Work', prompt: text }],
          codex: ['spawn_agent', { message: text }],
          gemini: ['invoke_agent', { agent_name: 'generalist', prompt: text }],
        }[host],
      ),
    async report(text, agent_id = 'a1') {
      if (host !== 'gemini')
        return send('SubagentStop', { agent_id, agent_type: 'worker', last_assistant_message: text });
      const result = await call('complete_task', { result: text });
      return { ...result, verdict: result.verdict === 'deny' ? 'back' : result.verdict };
    },
  };
}

function heard({ decision, reason, systemMessage, hookSpecificOutput: specific = {} } = {}) {
  return {
    verdict: specific.permissionDecision ?? { deny: 'deny', block: 'back' }[decision] ?? 'allow',
    agent: reason ?? specific.permissionDecisionReason ?? specific.additionalContext ?? '',
    user: systemMessage ?? '',
  };
}

export function assertSilent(result, why) {
  assert.deepEqual(result, { verdict: 'allow', agent: '', user: '' }, why && `${why}: ${JSON.stringify(result)}`);
}

export function assertTold(result, verdict, pattern) {
  assert.equal(result.verdict, verdict, JSON.stringify(result));
  assert.match(result.agent, pattern);
}
