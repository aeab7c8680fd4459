import assert from 'node:assert/strict';

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

import { BIN } from './package.mjs';

const TIMEOUT_MS = 300_000;

/** Starts `cora mcp` in a project, and talks to it as a host would. */
export async function connect(app) {
  const env = { PATH: process.env.PATH, ...app.env };
  const transport = new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd: app.root, env });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);

  const call = (name, input = {}, { meta, ...options } = {}) =>
    client.callTool({ name, arguments: input, _meta: meta }, undefined, { timeout: TIMEOUT_MS, ...options });
  const succeed = async (...request) => {
    const { isError, content, structuredContent } = await call(...request);
    assert.ok(!isError, content[0].text);
    return structuredContent;
  };
  return {
    call,
    pid: transport.pid,
    scan: (input, options) => succeed('scan', input, options),
    verify: (issue, input, options) => succeed('verify_fix', { issue, ...input }, options),
    async inspect(input) {
      const { isError, content } = await call('inspect', input);
      assert.ok(!isError, content[0].text);
      return content[0].text;
    },
    /** The text of a call that must fail. */
    async refusal(name, input) {
      const { isError, content } = await call(name, input);
      assert.ok(isError, content[0].text);
      return content[0].text;
    },
    close: () => client.close(),
  };
}
