// Searches with Unicode's tables. This is a CommonJS bundle of its own, since the core asks in the middle of a call.
import { instantiate, type NodeSystem } from '#wasm/tools';

import { compiled } from './module.js';

const module = compiled('tools');

/** Each search has an instance of its own, whose memory goes with it. */
export function search(system: NodeSystem, question: string): string {
  return instantiate(module()).searchPattern(system, question);
}
