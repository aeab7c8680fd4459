// Preloaded into `cora scan`. As that ends, it writes the seconds of each part, less those of the parts within it.
import { AsyncLocalStorage } from 'node:async_hooks';
import { tracingChannel } from 'node:diagnostics_channel';
import { writeFileSync } from 'node:fs';

const [channel, current, seconds] = [tracingChannel('cora:scan'), new AsyncLocalStorage(), {}];

channel.start.bindStore(current, (span) =>
  Object.assign(span, { outer: current.getStore(), start: performance.now() }),
);
channel.asyncStart.subscribe(({ part, outer, start }) => {
  const spent = (performance.now() - start) / 1000;
  seconds[part] = (seconds[part] ?? 0) + spent;
  if (outer) seconds[outer.part] = (seconds[outer.part] ?? 0) - spent;
});
process.on('exit', () => writeFileSync(process.env.PROFILE, JSON.stringify(seconds)));
