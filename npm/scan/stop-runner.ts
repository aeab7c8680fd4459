// The process in which the hook scans. It takes one request, and gives one answer.
import { setTimeout as sleep } from 'node:timers/promises';

import type { EditsToScan } from '#wasm/tools';

import { Scanner } from './scanner.js';
import { StopScanner } from './stop.js';

// The hook is gone. Playwright ends its browser at an exit, and a server's keeper ends the server.
for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(event, () => process.exit());
if (!process.connected) process.exit();

process.once('message', (edits: EditsToScan) => void answer(edits).finally(() => process.exit()));

async function answer(edits: EditsToScan): Promise<void> {
  // A lasting one waits for a server that is still rebuilding.
  const scanner = new Scanner({ lasting: true });
  const scan = new StopScanner(scanner, edits);
  const timeOut = sleep(Math.max(edits.deadline - Date.now(), 0)).then(() => scan.giveUp());
  const outcome = await Promise.race([scan.run(), timeOut]);
  await new Promise((sent) => process.send?.(outcome, sent));
  await scanner.close();
}
