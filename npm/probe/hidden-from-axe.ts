// The parts of a page that plain axe misses. A baseline that is older than their checks has no entry for them.
import { parentOf } from './tree.js';

const noted = new WeakSet<Node>();

/** It goes for all that the element or the shadow root holds. */
export function noteHiddenFromAxe(node: Node): void {
  noted.add(node);
}

export function isHiddenFromAxe(element: Element | undefined): boolean {
  return !!element && (noted.has(element) || noted.has(element.getRootNode()) || isHiddenFromAxe(parentOf(element)));
}
