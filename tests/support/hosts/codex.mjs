// Drives the real Codex CLI against a scripted model. Needs no account, no network, no packages.
//
//   import { runCodex, say, patch, mcp, spawnAgent, waitAgent } from './codex.mjs';
//
//   const run = await runCodex({
//     projectDir,                  // holds .codex/hooks.json, .codex/config.toml, ...
//     homeDir,                     // scratch HOME, not under the system temp directory
//     prompt: 'Add a logo',
//     script: {
//       main: [
//         patch('*** Begin Patch\n*** Add File: a.html\n+<img>\n*** End Patch'),
//         spawnAgent({ agent_type: 'a11y_fixer', task_name: 'fix', fork_turns: 'none', message: 'Scan' }),
//         waitAgent(),
//         say('Done'),
//       ],
//       subagent: [mcp('cora', 'scan', { url: '/' }), say('Fixed')],
//     },
//   });
//   run.requests  // every model request: { agent: 'main'|'subagent'|'other', threadId, headers, body }
//   run.stdout, run.stderr, run.code, run.timedOut
//
// A turn answers one model request. It is an output item, an array of items, or a (possibly async)
// function of the request that returns either. Every subagent plays `subagent` from its start. An
// agent whose script has run out says "done". Codex gets an empty environment plus HOME,
// CODEX_HOME, PATH and `env`; run the test where only loopback is up to keep it off the network.
//
// Current models are offered code mode: tools are called from JavaScript given to an `exec` tool.
// patch(), shell() and mcp() build such calls. For a model without it (gpt-5.5) use `direct`.
// For the interactive program, use startModel() and prepareHome() and start Codex in a terminal.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, dirname, join, resolve } from 'node:path';

const CODEX = join(import.meta.dirname, '../../packages/hosts/node_modules/.bin/codex');

// Without it, a slow call is left running and the script's next turn comes too early.
const PATIENCE = '// @exec: {"yield_time_ms": 200000}';

const quote = JSON.stringify;
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 16)}`;

/** An assistant message. A turn without a tool call ends the agent's turn. */
export const say = (text) => ({
  type: 'message',
  role: 'assistant',
  content: [{ type: 'output_text', text }],
});

/** A call of a JSON-argument tool. */
export const call = (name, args = {}, namespace) => ({
  type: 'function_call',
  name,
  namespace,
  arguments: quote(args),
});

/** A call of a free-text tool. */
export const customCall = (name, input) => ({ type: 'custom_tool_call', name, input });

/** Code mode: JavaScript that may await `tools.NAME(...)` and print with `text(...)`. */
export const code = (source) => customCall('exec', `${PATIENCE}\n${source}`);

/** Code mode: one tool call whose result is printed back to the model. */
export const tool = (name, input) => code(`text(await tools.${name}(${quote(input)}));`);

export const patch = (text) => tool('apply_patch', text);
export const shell = (cmd, options) => tool('exec_command', { cmd, ...options });
export const mcp = (server, name, args = {}) => tool(`mcp__${server}__${name}`, args);

/** The same three calls for a model that has no code mode. */
export const direct = {
  patch: (text) => customCall('apply_patch', text),
  shell: (cmd, options) => call('exec_command', { cmd, ...options }),
  mcp: (server, name, args) => call(name, args, `mcp__${server}`),
};

export const spawnAgent = (args, namespace = 'collaboration') => call('spawn_agent', args, namespace);
export const waitAgent = (args = { timeout_ms: 200_000 }, namespace = 'collaboration') =>
  call('wait_agent', args, namespace);

/** Codex also asks the model for things of its own, such as a title for an interactive session. */
function agentOf(headers) {
  const source = JSON.parse(headers['x-codex-turn-metadata'] ?? '{}').thread_source;
  return { user: 'main', subagent: 'subagent' }[source] ?? 'other';
}

/** Starts the model server on a free loopback port. */
export async function startModel(script) {
  const requests = [];
  const played = new Map();

  async function answer(headers, body) {
    const agent = agentOf(headers);
    const threadId = headers['thread-id'];
    const request = { agent, threadId, headers, body };
    requests.push(request);
    const index = played.get(threadId) ?? 0;
    played.set(threadId, index + 1);
    const turn = script[agent]?.[index] ?? say('done');
    return [typeof turn === 'function' ? await turn(request) : turn].flat();
  }

  const server = createServer(async (req, res) => {
    const chunks = [];
    for await (const chunk of req) chunks.push(chunk);
    if (req.method !== 'POST' || !req.url.endsWith('/responses')) return res.writeHead(404).end();

    let items;
    try {
      items = await answer(req.headers, JSON.parse(Buffer.concat(chunks)));
    } catch (error) {
      return res.writeHead(400).end(`The model script failed: ${error.stack}`);
    }
    const send = (event) => res.write(`event: ${event.type}\ndata: ${quote(event)}\n\n`);
    const id = newId('resp');
    res.writeHead(200, { 'content-type': 'text/event-stream' });
    send({ type: 'response.created', response: { id } });
    for (const item of items) {
      const ids = item.type === 'message' ? { id: newId('msg') } : { call_id: newId('call') };
      send({ type: 'response.output_item.done', item: { ...ids, ...item } });
    }
    send({ type: 'response.completed', response: { id } });
    res.end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));

  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/**
 * Overwrites HOME/.codex/config.toml so that Codex uses the server, and returns the environment to
 * start Codex with. `config` is extra TOML: top-level keys first, then tables.
 */
export function prepareHome({ homeDir, projectDir, baseUrl, model, trustProject = true, config = '' }) {
  const codexHome = join(resolve(homeDir), '.codex');
  mkdirSync(codexHome, { recursive: true });
  const lines = [
    ...(model ? [`model = ${quote(model)}`] : []),
    'model_provider = "scripted"',
    'check_for_update_on_startup = false',
    // By default the first turn goes ahead without an MCP server that is slow to start.
    'mcp_optional_startup_grace_ms = 120000',
    config,
    '[model_providers.scripted]',
    'name = "scripted"',
    `base_url = ${quote(baseUrl)}`,
    'wire_api = "responses"',
    'request_max_retries = 0',
    'stream_max_retries = 0',
    '[analytics]',
    'enabled = false',
    ...(trustProject ? [`[projects.${quote(realpathSync(projectDir))}]`, 'trust_level = "trusted"'] : []),
  ];
  writeFileSync(join(codexHome, 'config.toml'), `${lines.join('\n')}\n`);
  return {
    HOME: resolve(homeDir),
    CODEX_HOME: codexHome,
    PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
  };
}

/** Runs `codex exec` once. `args` go before the prompt: ['--json'], ['resume', '--last'], ... */
export async function runCodex({
  bin = CODEX,
  projectDir,
  script,
  prompt = 'go',
  cwd = projectDir,
  sandbox = 'workspace-write',
  trustHooks = true,
  args = [],
  env = {},
  timeoutMs = 240_000,
  ...home
}) {
  const model = await startModel(script);
  try {
    const flags = ['--skip-git-repo-check', '--sandbox', sandbox];
    if (trustHooks) flags.push('--dangerously-bypass-hook-trust');
    const child = spawn(resolve(bin), ['exec', ...flags, ...args, prompt], {
      cwd,
      env: { ...prepareHome({ ...home, projectDir, baseUrl: model.baseUrl }), ...env },
      stdio: ['ignore', 'pipe', 'pipe'], // Codex waits for the end of a piped stdin
      detached: true, // its own process group, so that a timeout ends the launcher's children too
    });
    const run = { requests: model.requests, stdout: '', stderr: '', timedOut: false };
    child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (run.stderr += text));
    const timer = setTimeout(() => {
      run.timedOut = true;
      process.kill(-child.pid, 'SIGKILL');
    }, timeoutMs);
    run.code = await new Promise((closed, failed) => child.on('close', closed).on('error', failed)).finally(() =>
      clearTimeout(timer),
    );
    return run;
  } finally {
    model.close();
  }
}
