import type { CallFor, Request } from '#wasm/hook';

import { causeOf, CoraError } from '../error.js';
import { append, remove, write } from './files.js';

type Step<T> = Request | { value: T } | { error: string };

/** Does what the core asks for until it has a result. */
export async function finish<T>(call: Pick<CallFor<T>, 'step' | 'result'>): Promise<T> {
  let step = JSON.parse(call.step()) as Step<T>;
  while ('request' in step) {
    let result: string | undefined, failure: string | undefined;
    try {
      result = JSON.stringify((await answer(step)) ?? null);
    } catch (error) {
      failure = causeOf(error);
    }
    step = JSON.parse(call.step(result, failure)) as Step<T>;
  }
  if ('error' in step) throw new CoraError(step.error);
  return step.value;
}

async function answer(request: Request): Promise<unknown> {
  switch (request.request) {
    case 'append':
      return append(request.path, request.text);
    case 'write':
      return write(request.path, request.text, request.private);
    case 'remove':
      return remove(request.path);
    case 'variables':
      return Object.fromEntries(request.names.map((name) => [name, process.env[name]]));
    default:
      return (await import('./rare.js')).answer(request);
  }
}
