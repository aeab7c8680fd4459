import { type CallFor, type Exports, type NodeSystem, instantiate } from '#wasm/hook';

import { finish } from './call.js';
import { machine } from './machine.js';
import { compiled } from './module.js';

const module = compiled('hook');

/** Each call has an instance of its own, so a panic cannot spoil the next. */
export function callHook<T>(start: (core: Exports, system: NodeSystem) => CallFor<T>): Promise<T> {
  return finish(start(instantiate(module()), machine));
}
