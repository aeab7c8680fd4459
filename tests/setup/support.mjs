import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { programPath } from '../../scripts/setup/programs.mjs';
import { REPOSITORY } from '../support/package.mjs';

export const HOOK_FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
};
export const ALL_HOSTS = Object.keys(HOOK_FILES).flatMap((host) => ['--agent', host]);

export const packaged = (owner, file) => join(REPOSITORY, 'tests', 'packages', owner, 'node_modules', file);

/** A test's options: it is skipped, with the reason, on a machine where the program could not be installed. */
export const needs = (path) => ({ skip: !fs.existsSync(path) && `${path} is not installed` });
export const PWSH = programPath('pwsh');

export async function init(app, flags, options) {
  const { code, stdout, stderr } = await app.coraWarm(['init', ...flags], options);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Each file's bytes and each folder under a folder, without installed packages. */
export function snapshot(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== 'node_modules');
  const content = (entry, path) => (entry.isDirectory() ? snapshot(path) : fs.readFileSync(path, 'latin1'));
  return Object.fromEntries(entries.map((entry) => [entry.name, content(entry, join(folder, entry.name))]));
}

export function editJson(app, file, change) {
  const value = app.exists(file) ? JSON.parse(app.read(file)) : {};
  change(value);
  app.write(file, value);
}

export function wiredHandler(app, host, folder = '.') {
  const { hooks } = JSON.parse(app.read(join(folder, HOOK_FILES[host])));
  return (hooks.PreToolUse ?? hooks.BeforeTool)[0].hooks[0];
}

/** An event that the guard must stop. */
export function baselineEdit(host, cwd) {
  const write = { file_path: join(cwd, 'zoë/cora.baseline.json'), content: '{}' };
  const patch = { command: '*** Begin Patch\n*** Add File: zoë/cora.baseline.json\n+{}\n*** End Patch' };
  const [hook_event_name, tool_name, tool_input] = {
    claude: ['PreToolUse', 'Write', write],
    codex: ['PreToolUse', 'apply_patch', patch],
    gemini: ['BeforeTool', 'write_file', write],
  }[host];
  return JSON.stringify({ session_id: 's', cwd, hook_event_name, tool_name, tool_input, tool_use_id: 't' });
}

export function assertStopped({ code, stdout, stderr }) {
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
  const reply = JSON.parse(stdout);
  assert.match(reply.decision ?? reply.hookSpecificOutput.permissionDecision, /^(ask|deny)$/);
  assert.match(reply.reason ?? reply.hookSpecificOutput.permissionDecisionReason, /zoë\/cora\.baseline\.json/);
}

/** Serves one page, with an unnamed button, until the test file ends. Gives its address. */
export async function servePage(script = '') {
  const page = '<!doctype html><html lang="en"><title>Teas</title><main><h1>Teas</h1><button></button></main></html>';
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(page + script));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Trusts each hook as Codex's review does: under the key and the digest that the real Codex gives it. */
export async function codexHookTrust(app, cwd) {
  const env = { ...app.env, PATH: process.env.PATH };
  const codex = spawn(packaged('hosts', '.bin/codex'), ['app-server'], { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const messages = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '0' } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [cwd] } },
  ];
  codex.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  const closed = once(codex, 'close');
  let listed;
  for await (const line of createInterface({ input: codex.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    [listed] = result.data;
    codex.stdin.end();
  }
  await closed;
  assert.deepEqual([listed.warnings, listed.errors], [[], []]);
  const state = ({ key, currentHash }) => {
    // For a plugin, a digest of its files follows that of the handler, and has a key of its own.
    const [handler, files] = currentHash.split('/');
    return `[hooks.state."${key}"]\ntrusted_hash = "${handler}"\n${files ? `trusted_content_hash = "${files}"\n` : ''}`;
  };
  return listed.hooks.map(state).join('');
}
