import { randomUUID } from 'node:crypto';

import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';

import { causeOf } from '../error.js';
import { VERSION } from '../package.js';
import { Scanner } from '../scan/scanner.js';
import { type Context, inspect, INSPECT, scan, SCAN, VERIFY_FIX, verifyFix } from './tools.js';

/** Keeps a host's time-out from running out during one slow step, such as a first compile. */
const HEARTBEAT_MS = 5000;

/** A session lasts for hours, and the browser and the app's server need not. */
const IDLE_MS = 15 * 60_000;

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

export async function serve(): Promise<void> {
  let scanner = new Scanner({ lasting: true });
  let idle: NodeJS.Timeout | undefined;
  const ownRun = randomUUID();
  const roots = new Map<string, string>();
  // One call at a time, since each reads and then writes its run's file.
  let queue: Promise<unknown> = Promise.resolve();

  const rest = () => {
    queue = scanner.close().catch(() => undefined);
    scanner = new Scanner({ lasting: true });
  };

  const handle =
    <Input extends { run?: string }>(tool: (input: Input, context: Context) => Promise<object | string>) =>
    (input: Input, extra: Extra): Promise<CallToolResult> => {
      // Codex names the calling agent here, and gives each a server of its own.
      const thread = extra._meta?.threadId;
      const run = input.run ?? (typeof thread === 'string' ? thread : ownRun);
      const { onProgress, stop } = progressOf(extra);
      const result = queue.then(() => {
        clearTimeout(idle);
        return tool(input, { scanner, run, roots, onProgress, signal: extra.signal });
      });
      return (queue = result.then(succeeded, failed).finally(() => {
        stop();
        idle = setTimeout(rest, IDLE_MS);
      }));
    };

  const server = new McpServer({ name: 'cora', version: VERSION });
  server.registerTool('scan', SCAN, handle(scan));
  server.registerTool('verify_fix', VERIFY_FIX, handle(verifyFix));
  server.registerTool('inspect', INSPECT, handle(inspect));

  const leave = () => void scanner.close().finally(() => process.exit());
  process.stdin.once('end', leave);
  process.stdout.on('error', leave);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, leave);
  await server.connect(new StdioServerTransport());
}

function progressOf({ _meta, sendNotification }: Extra) {
  const progressToken = _meta?.progressToken;
  let [progress, latest] = [0, 'Working'];
  const onProgress = (message: string) => {
    latest = message;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    // A host that has gone is noticed on stdin.
    sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
  };
  const heartbeat = setInterval(() => onProgress(latest), HEARTBEAT_MS);
  return { onProgress, stop: () => clearInterval(heartbeat) };
}

function succeeded(result: object | string): CallToolResult {
  // A host that is given structured content shows that, with every line break and quote escaped.
  if (typeof result === 'string') return { content: [{ type: 'text', text: result }] };
  return { structuredContent: { ...result }, content: [{ type: 'text', text: JSON.stringify(result) }] };
}

function failed(error: unknown): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: causeOf(error) }] };
}
