// Drives the real Claude Code against a scripted stand-in for the model. Node 20+, no dependencies.
//
//   import { runClaude, toolResults } from './claude.mjs';
//
//   const run = await runClaude({
//     project,                                 // directory the session starts in
//     prompt: 'Add a logo',                    // or an array: one user turn each, in one process
//     args: ['--plugin-dir', plugin, '--permission-mode', 'acceptEdits',
//            '--allowedTools', 'mcp__plugin_cora_cora'],
//     script: {
//       main: [
//         { tool: 'Write', input: { file_path: `${project}/a.html`, content: '<img>' } },
//         'Done.',                             // a text-only turn stops the agent: Stop hooks run
//         { tool: 'Agent', input: { subagent_type: 'cora:a11y-fixer', description: 'Check',
//                                   prompt: 'BRIEF: scan a.html', run_in_background: false } },
//         'Checked.',
//       ],
//       subagents: {                           // key: text found in that subagent's first message
//         'BRIEF:': [{ tool: 'mcp__plugin_cora_cora__scan', input: {} }, 'No issues.'],
//       },
//     },
//   });
//   run.requests   // what the model saw, in order: { agent, agentId, path, headers, body, at }
//   run.events     // the CLI's stream-json lines, parsed; also run.stdout, run.stderr
//   run.code       // exit code; run.timedOut says whether it was killed
//   run.unused     // scripted turns that nobody asked for, counted by agent
//   toolResults(run.requests, 'main')   // [{ name, input, text, isError }]
//
// A turn is a string, { text?, tool?, input?, tools?: [{ tool, input }], delayMs? }, { error: 'why' }
// for an API error, or a function (request) => turn, which may be async: awaiting a promise in it
// holds that agent at that point. Subagents that match the same key share its turns.
// An agent whose turns have run out answers `script.exhausted` ('Done.'). Requests that offer no
// tools go to `script.side` ('OK'), a turn that is used every time, and use up no other. In auto
// mode the stand-in reports every scripted tool call as not flagged.
//
// Claude Code gets a fresh HOME, a dummy key and none of the caller's environment. This module does
// not cut it off from the network; on Linux, start the test inside a loopback-only namespace:
//   unshare -n sh -c 'ip link set lo up; exec node test.mjs'
// bypassPermissions needs a user other than root. For an interactive session, use startModel() and
// claudeEnv() and start the binary in a terminal of your own.

import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const CLAUDE = join(import.meta.dirname, '../../packages/hosts/node_modules/.bin/claude');

export const DUMMY_KEY = 'dummy-key-for-a-scripted-model';

/** The whole environment for a Claude Code that talks only to the scripted model at `url`. */
export function claudeEnv({ home, url, env = {} }) {
  return {
    HOME: home,
    PATH: [...new Set([dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'])].join(delimiter),
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // By default the first turn goes ahead without an MCP server that is slow to start.
    CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '120000',
    MCP_TIMEOUT: '120000',
    ...env,
  };
}

/** The text in a message's `content`, or in a tool result's. */
export function textOf(content) {
  if (typeof content === 'string') return content;
  return (content ?? [])
    .map((block) => block.text ?? textOf(block.content))
    .filter(Boolean)
    .join('\n');
}

/** Every tool call of `agent` ('main' or a key of script.subagents) with what the model was told. */
export function toolResults(requests, agent = 'main') {
  const calls = new Map();
  const blocks = requests
    .filter((request) => request.agent === agent)
    .flatMap((request) => request.body.messages)
    .flatMap((message) => (Array.isArray(message.content) ? message.content : []));
  for (const block of blocks) {
    if (block.type === 'tool_use' && !calls.has(block.id))
      calls.set(block.id, { name: block.name, input: block.input });
    if (block.type === 'tool_result' && calls.has(block.tool_use_id)) {
      Object.assign(calls.get(block.tool_use_id), { text: textOf(block.content), isError: block.is_error === true });
    }
  }
  return [...calls.values()];
}

/** Serves the Messages API on a free loopback port, answering from `script`. */
export async function startModel(script) {
  const queues = new Map(Object.entries({ main: script.main ?? [], ...script.subagents }).map(([k, v]) => [k, [...v]]));
  const requests = [];
  const errors = [];
  const idPrefix = Date.now().toString(36); // ids must not repeat in a resumed session
  let ids = 0;
  const nextId = (kind) => `${kind}_${idPrefix}${String(++ids).padStart(3, '0')}`;

  function agentOf(body, agentId) {
    if (!body.tools?.length) return 'side';
    if (!agentId) return 'main';
    const first = textOf(body.messages[0]?.content);
    return Object.keys(script.subagents ?? {}).find((key) => first.includes(key)) ?? 'unscripted';
  }

  async function turnFor(request) {
    let turn =
      request.agent === 'side'
        ? (script.side ?? 'OK')
        : (queues.get(request.agent)?.shift() ?? script.exhausted ?? 'Done.');
    if (typeof turn === 'function') turn = await turn(request);
    return typeof turn === 'string' ? { text: turn } : turn;
  }

  async function answer(req, res) {
    const chunks = [];
    for await (const chunk of req) chunks.push(chunk);
    const path = req.url.split('?')[0];
    const raw = Buffer.concat(chunks).toString();
    if (path === '/v1/messages/count_tokens') return sendJson(res, 200, { input_tokens: Math.ceil(raw.length / 4) });
    if (path !== '/v1/messages') return sendJson(res, 404, apiError('not_found_error', path));

    const body = JSON.parse(raw);
    const agentId = req.headers['x-claude-code-agent-id'];
    const request = { agent: agentOf(body, agentId), agentId, path, headers: req.headers, body, at: Date.now() };
    requests.push(request);

    const turn = await turnFor(request);
    if (turn.delayMs) await sleep(turn.delayMs, undefined, { ref: false });
    if (turn.error) return sendJson(res, 400, apiError('invalid_request_error', turn.error));
    const calls = turn.tools ?? (turn.tool ? [turn] : []);
    const message = {
      id: nextId('msg'),
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [
        ...(turn.text ? [{ type: 'text', text: turn.text }] : []),
        ...calls.map((call) => ({ type: 'tool_use', id: nextId('toolu'), name: call.tool, input: call.input ?? {} })),
      ],
      stop_reason: calls.length ? 'tool_use' : 'end_turn',
      stop_sequence: null,
      usage: { input_tokens: 10, output_tokens: 10 },
    };
    if (body.safeguards) message.safeguard_results = nothingFlagged(body.safeguards, message.content);
    return body.stream ? sendStream(res, message) : sendJson(res, 200, message);
  }

  const server = createServer((req, res) => {
    answer(req, res).catch((error) => {
      errors.push(error);
      sendJson(res, 400, apiError('invalid_request_error', String(error))); // a 5xx would be retried
    });
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    errors,
    unused: () =>
      Object.fromEntries([...queues].filter(([, turns]) => turns.length).map(([k, turns]) => [k, turns.length])),
    close: () =>
      new Promise((resolve) => {
        server.close(resolve);
        server.closeAllConnections();
      }),
  };
}

// Auto mode has the API judge each tool call in the same response. The stand-in flags none.
function nothingFlagged(safeguards, content) {
  const verdicts = content
    .filter((block) => block.type === 'tool_use')
    .map(({ id }) => [id, { type: 'evaluated', outcome: 'not_flagged' }]);
  return safeguards.map(({ type }) => ({
    type,
    status: { type: 'available', tool_uses: Object.fromEntries(verdicts) },
  }));
}

const apiError = (type, message) => ({ type: 'error', error: { type, message } });

function sendJson(res, status, value) {
  res.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

function sendStream(res, { safeguard_results, ...message }) {
  res.writeHead(200, { 'content-type': 'text/event-stream' });
  const send = (type, data) => res.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  send('message_start', { message: { ...message, content: [], stop_reason: null } });
  message.content.forEach((block, index) => {
    const isText = block.type === 'text';
    send('content_block_start', { index, content_block: isText ? { ...block, text: '' } : { ...block, input: {} } });
    send('content_block_delta', {
      index,
      delta: isText
        ? { type: 'text_delta', text: block.text }
        : { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
    });
    send('content_block_stop', { index });
  });
  send('message_delta', {
    delta: { stop_reason: message.stop_reason, stop_sequence: null, safeguard_results },
    usage: { output_tokens: 10 },
  });
  send('message_stop', {});
  res.end();
}

/** Runs one `claude -p` session to its end. Pass the same `home` twice to resume a session. */
export async function runClaude({
  binary = CLAUDE,
  project,
  script,
  prompt = 'Go',
  args = [],
  env,
  home,
  timeoutMs = 240_000,
}) {
  const scratchHome = home ?? (await mkdtemp(join(tmpdir(), 'claude-home-')));
  const model = await startModel(script);
  try {
    const prompts = Array.isArray(prompt) ? [...prompt] : undefined;
    const child = spawn(
      binary,
      [
        '-p',
        '--output-format',
        'stream-json',
        '--verbose',
        '--include-hook-events',
        ...(prompts ? ['--input-format', 'stream-json'] : []),
        ...args,
      ],
      { cwd: project, env: claudeEnv({ home: scratchHome, url: model.url, env }) },
    );
    const sendNextPrompt = () => {
      if (child.stdin.writableEnded) return;
      if (!prompts.length) child.stdin.end();
      else
        child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: prompts.shift() } })}\n`);
    };

    const run = { requests: model.requests, events: [], stdout: '', stderr: '', timedOut: false };
    child.stdin.on('error', () => {}); // an early exit shows in run.code and run.stderr
    child.stderr.setEncoding('utf8').on('data', (text) => {
      run.stderr += text;
    });
    createInterface({ input: child.stdout }).on('line', (line) => {
      run.stdout += `${line}\n`;
      let event;
      try {
        event = JSON.parse(line);
      } catch {
        return;
      }
      run.events.push(event);
      if (prompts && event.type === 'result') sendNextPrompt();
    });
    if (prompts) sendNextPrompt();
    else child.stdin.end(prompt);

    const timer = setTimeout(() => {
      run.timedOut = true;
      child.kill('SIGKILL');
    }, timeoutMs);
    try {
      run.code = await new Promise((resolve, reject) => child.on('error', reject).on('close', resolve));
    } finally {
      clearTimeout(timer);
    }
    if (model.errors.length) throw model.errors[0];
    return { ...run, unused: model.unused() };
  } finally {
    await model.close();
    if (!home) await rm(scratchHome, { recursive: true, force: true });
  }
}
