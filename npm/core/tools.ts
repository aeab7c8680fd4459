import { type CallFor, type Exports, type NodeSystem, instantiate } from '#wasm/tools';

import { finish } from './call.js';
import { guarded } from './crash.js';
import { machine } from './machine.js';
import { compiled } from './module.js';

const module = compiled('tools');
let shared: Exports | undefined;
/** Of the last call that ended well. An instance's memory never shrinks, so it is not held on to. */
let idle: WeakRef<Exports> | undefined;

/** The core's plain functions. A crash may spoil their instance, so the next call gets a new one. */
export function core(): Exports {
  return (shared ??= guarded(instantiate(module()), () => (shared = undefined)));
}

/** Runs a part of the core that reads files or makes requests. Its error becomes a `CoraError`. */
export async function callCore<T>(start: (core: Exports, system: NodeSystem) => CallFor<T>): Promise<T> {
  // No two calls share an instance at one time, so a crash of one spoils no other.
  const instance = idle?.deref() ?? guarded(instantiate(module()));
  idle = undefined;
  const value = await finish(start(instance, machine));
  idle = new WeakRef(instance);
  return value;
}
