// `process.stdin` and `process.stdout` are never touched: they cost time, and make the pipes non-blocking.
import { readSync, writeSync } from 'node:fs';

import { causeOf } from '../error.js';
import { answer } from './index.js';
import { tuneV8 } from './v8.js';

// A little over the core's limit, so that the core sees that an event is past it.
const KEPT_BYTES = 65 << 20;
const CHUNK_BYTES = 1 << 16;

/** `cora hook`. It exits 0 whatever happens, since a host takes another code for a failure or a refusal. */
export async function runHook(args: string[]): Promise<void> {
  const started = Date.now() - process.uptime() * 1000;
  try {
    tuneV8();
    const reply = await answer(readEvent(), { agent: agentIn(args) }, started);
    if (reply) print(reply);
  } catch (error) {
    print({ systemMessage: `CORA's hook could not run: ${causeOf(error)}. Install @vispero/cora again.` });
  }
}

export function print(reply: object): void {
  const bytes = Buffer.from(`${JSON.stringify(reply)}\n`);
  try {
    for (let at = 0; at < bytes.length;) at += patiently(() => writeSync(1, bytes, at));
  } catch {
    // The host has stopped listening.
  }
}

/** Other arguments are passed over, so that the wiring of a later release still runs this one. */
function agentIn(args: string[]): string | undefined {
  const words = args.flatMap((argument) => argument.split('='));
  return words.includes('--agent') ? (words[words.indexOf('--agent') + 1] ?? '') : undefined;
}

/** Of an event past the limit it keeps the start and the end, which is where the event's name stands. */
function readEvent(): Uint8Array {
  const chunks: Buffer[] = [];
  for (let kept = 0; ;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = patiently(() => readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, length));
    kept += length;
    while (kept > KEPT_BYTES) kept -= chunks.splice(chunks.length >> 1, 1)[0]?.length ?? 0;
  }
}

/** A host may hand over a pipe that is non-blocking already. Windows reports a pipe's end as an error. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
