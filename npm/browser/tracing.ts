// Lets the benchmark see where a scan's time goes. With no subscriber it costs nothing.
import { tracingChannel } from 'node:diagnostics_channel';

const channel = tracingChannel<unknown, { part: string }>('cora:scan');

export function traced<T>(part: string, work: () => Promise<T>): Promise<T> {
  return channel.tracePromise(work, { part });
}
