// In a state that CORA has reached by itself, the rules look only at what that state adds.
import { isIgnored, parentOf } from './tree.js';

export interface Scope {
  /** In document order, and none inside another. */
  roots: Element[];
  /** It is judged for what its click did, and is no part of what that added. */
  opener?: Element;
}

let current: (Scope & { isRoot: Set<Element> }) | undefined;

/** With none, the whole page is the state. */
export function setScope(scope: Scope | undefined): void {
  current = scope && { ...scope, isRoot: new Set(scope.roots) };
}

export function currentScope(): Scope | undefined {
  return current;
}

export function isInScope(element: Element | undefined): boolean {
  while (current && element && !current.isRoot.has(element)) element = parentOf(element);
  return element !== undefined;
}

/** No rule operates it, and no finding names it. */
export function isSkipped(element: Element, ignore: string[]): boolean {
  return !isInScope(element) || isIgnored(element, ignore);
}
