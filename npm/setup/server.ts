import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

import type { Served, ServerProbe } from '#wasm/tools';

import { causeOf } from '../error.js';
import { VERSION } from '../package.js';

const START_MS = 60_000;
const SCAN_MS = 300_000;

/** Starts the MCP server as its host would, and has it scan one page. */
export async function serve({ command, args, cwd, passed, env, page }: ServerProbe): Promise<Served> {
  const inherited = (passed ?? Object.keys(process.env)).flatMap((name) => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value] as const];
  });
  const transport = new StdioClientTransport({
    command,
    args,
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-10_000)));

  const client = new Client({ name: 'cora-doctor', version: VERSION });
  const served: Served = {};
  try {
    await client.connect(transport, { timeout: START_MS });
    served.tools = (await client.listTools()).tools.map(({ name }) => name);
    const scan = { name: 'scan', arguments: { pages: [page] } };
    if (page && served.tools.includes(scan.name))
      served.scan = await client.callTool(scan, undefined, { timeout: SCAN_MS });
  } catch (error) {
    served.failure = causeOf(error);
  }
  await client.close();
  return { ...served, stderr };
}
