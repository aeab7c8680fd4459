import { type CallFor, type Exports, type NodeSystem, instantiate } from '#wasm/tools';

import { finish } from './call.js';
import { guarded } from './crash.js';
import { machine } from './machine.js';
import { compiled } from './module.js';

const module = compiled('tools');
let shared: Exports | undefined;

/** The core's plain functions. A crash may spoil their instance, so the next call gets a new one. */
export function core(): Exports {
  return (shared ??= guarded(instantiate(module()), () => (shared = undefined)));
}

/** Runs a part of the core that reads files or makes requests. Its error becomes a `CoraError`. */
export function callCore<T>(start: (core: Exports, system: NodeSystem) => CallFor<T>): Promise<T> {
  return finish(start(guarded(instantiate(module())), machine));
}
