// Facts name elements by number. A page and its guarded copy agree on the numbers through each element's path.
import type { Handle } from '#wasm/tools';

import { isTabbable, NATIVE_CONTROLS } from './focus.js';
import { isSeen } from './geometry.js';
import { currentScope } from './scope.js';
import { allElements, isIgnored, ownText, parentOf } from './tree.js';

/** `null` for an element that came later, and so has no counterpart. */
export type ElementPath = string | null;

let table: { element?: Element; path: ElementPath }[] = [];
let handles = new Map<Element, Handle>();
let pinned = new Map<string, Element>();
let paths = new WeakMap<Element, string>();

export function handleOf(element: Element): Handle {
  if (!handles.has(element)) handles.set(element, table.push({ element, path: pathOf(element) }) - 1);
  return handles.get(element) as Handle;
}

export function elementOf(handle: Handle): Element | undefined {
  return table[handle]?.element;
}

export function handlePaths(): ElementPath[] {
  return table.map(({ path }) => path);
}

/** Notes where each element is now. A later change to the page does not move its path. */
export function pinElements(): void {
  paths = currentPaths();
  pinned = new Map(allElements().map((element) => [paths.get(element) ?? '', element]));
  table = table.map(({ element, path }) => ({ element, path: (element && paths.get(element)) ?? path }));
}

/** Starts the table with the handles of another load of this page. */
export function adoptHandles(known: ElementPath[]): void {
  const isGone = (path: ElementPath) => path !== null && pinned.get(path)?.isConnected === false;
  // A framework may have made the elements anew.
  if (known.some(isGone)) pinElements();
  table = known.map((path) => ({ path, element: path === null ? undefined : pinned.get(path) }));
  handles = new Map(table.flatMap(({ element }, handle) => (element ? [[element, handle] as const] : [])));
}

/** The same for two loads that have the same controls and show as many. A carousel may be on another slide. */
export function controlPaths(ignore: string[]): string {
  const now = currentPaths();
  const controls = controlsOf(ignore);
  return [...controls.map((control) => now.get(control)), controls.filter(isTabbable).length].join('\n');
}

export function countControls(ignore: string[]): number {
  return controlsOf(ignore).length;
}

function controlsOf(ignore: string[]): Element[] {
  return allElements().filter(
    (element) => element.matches(`${NATIVE_CONTROLS},[tabindex]`) && !isIgnored(element, ignore),
  );
}

/** How many elements have text of their own, on whichever slide. */
export function countTexts(ignore: string[]): number {
  return allElements().filter(
    (element) => ownText(element) && !element.matches('head *,script,style') && !isIgnored(element, ignore),
  ).length;
}

/** Changes where operating the page has left something open. */
export function countShown(): number {
  return allElements().filter((element) => !element.matches('svg *') && isSeen(element)).length;
}

/** An element that a framework has made anew takes the place of the one before it. */
function pathOf(element: Element): ElementPath {
  if (paths.has(element)) return paths.get(element) as string;
  const parent = parentOf(element);
  const siblings = [...(element.parentNode?.children ?? [])].filter(({ localName }) => localName === element.localName);
  const path = parent && `${pathOf(parent)}${stepTo(element)}${siblings.indexOf(element)}`;
  return path && pinned.get(path)?.isConnected === false ? path : null;
}

/** Each counts only the siblings of its own tag, so a script or a style that loads in another order moves nothing. */
export function currentPaths(): WeakMap<Element, string> {
  // A state's own elements may follow whatever earlier states have left at the end of the page.
  const roots = new Set(currentScope()?.opener && currentScope()?.roots);
  const [found, counts] = [new WeakMap<Element, string>(), new Map<string, number>()];
  for (const element of allElements()) {
    const parent = parentOf(element);
    const kind = `${roots.has(element) ? '@' : parent ? found.get(parent) : ''}${stepTo(element)}`;
    const earlier = counts.get(kind) ?? 0;
    counts.set(kind, earlier + 1);
    found.set(element, `${kind}${earlier}`);
  }
  return found;
}

function stepTo(element: Element): string {
  return `${element.parentNode instanceof ShadowRoot ? '#' : '/'}${element.localName}:`;
}
