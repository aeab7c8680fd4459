// The page's side of a walk with the Tab key. Node presses the keys.
import type { FocusLoop, Handle, TabStop } from '#wasm/tools';

import { finishAnimations } from '../activity.js';
import { focusedElement, giveFocus, isRendered, isTabbable, untilAnswered } from '../focus.js';
import { concealmentOf, outwards } from '../geometry.js';
import { elementOf, handleOf } from '../handles.js';
import { openModals } from '../modal.js';
import { currentScope, isInScope, isSkipped } from '../scope.js';
import { allElements, contains, isIgnored } from '../tree.js';
import { modalOnTop } from './opening/find-modal.js';
import { coverOf, describeStop, focusLookOf, markupOf, WITH_PARTS } from './tab-stop.js';

/** Where the focus is: on an element, on one of the markers around the page, or on nothing. */
export type FocusPosition = Handle | 'start' | 'end' | 'nowhere';

export interface ReachedStop {
  stop: TabStop;
  look: string;
  /** Tab moves within it before it moves on: a frame, a player, a date field. */
  hasParts: boolean;
}

interface Sample {
  element: Element;
  reached: ReachedStop;
  count: number;
}

const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
const PRESSABLE = 'a[href],button,summary,[role=button],[role=link],input:is([type=button],[type=submit])';
const KEY_COMBINATION = /\b((?:(?:ctrl|control|alt|shift)\s?[+-]\s?)+(?:f\d{1,2}|[a-z0-9.])|f\d{1,2})(?!\w)/gi;
/** Stops of one markup get this many real presses. A keyboard handler on one of them is on all. */
const PRESSES_PER_MARKUP = 3;
/** Each move of the focus lays the page out again, so later stops are taken to be like the last of these. */
const FOCUSED_PER_MARKUP = 25;
/** A page with no more stops than this gets a real press for each. */
const FEW_STOPS = 40;

const [start, end] = [marker(1), marker(0)];
const madeInert: Element[] = [];
const samples = new Map<string, Sample>();
const presses = new Map<string, number>();
let order: Element[] = [];
let previous: Element | undefined;

/** Without a last stop of its own, Tab sometimes wraps straight to the first, which looks like a trap. */
export function beginWalk(): void {
  order = allElements().filter(isTabbable);
  document.documentElement.prepend(start);
  document.documentElement.append(end);
}

/** For a walk through only what a state adds. Nothing where the state is the whole page. */
export function beginPartialWalk(ignore: string[]): Handle[] | undefined {
  if (!currentScope()) return undefined;
  order = allElements().filter((element) => isTabbable(element) && !isSkipped(element, ignore));
  // Tab passes over the other radio buttons of a group.
  const groups = new Set<string>();
  const isFirst = ({ type, name }: HTMLInputElement) =>
    type !== 'radio' || !name || (!groups.has(name) && groups.add(name));
  return order.filter((element) => isFirst(element as HTMLInputElement)).map(handleOf);
}

/** None once the focus has left what the state adds. */
export async function readStopsOfState(most: number): Promise<ReachedStop[]> {
  await untilAnswered();
  const stops = isInScope(focusedElement()) ? await readStops(most) : [];
  return typeof stops === 'string' ? [] : stops;
}

export function endWalk(): void {
  (focusedElement() as HTMLElement | undefined)?.blur();
  for (const each of [start, end]) each.remove();
  for (const element of madeInert.splice(0)) element.removeAttribute('inert');
  presses.clear();
  samples.clear();
}

export async function moveFocus(to: FocusPosition): Promise<FocusPosition> {
  previous = undefined;
  giveFocus(typeof to === 'number' ? elementOf(to) : to === 'start' ? start : end);
  return whereIsFocus();
}

export async function whereIsFocus(): Promise<FocusPosition> {
  await untilAnswered();
  const element = focusedElement();
  return !element ? 'nowhere' : element === start ? 'start' : element === end ? 'end' : handleOf(element);
}

/** The stop that a press has reached, then those after it that are like stops before and need no press. */
export async function readStops(most: number): Promise<ReachedStop[] | Exclude<FocusPosition, Handle>> {
  const where = await whereIsFocus();
  if (typeof where !== 'number') return where;
  const element = elementOf(where) as Element;
  presses.set(markupOf(element), (presses.get(markupOf(element)) ?? 0) + 1);
  const reached = [reach(element)];
  let last = element;
  const at = order.length > FEW_STOPS ? order.indexOf(element) : -1;
  for (const next of at < 0 || !isFamiliar(element) ? [] : order.slice(at + 1, at + 1 + most)) {
    if (!isFamiliar(next)) break;
    const sample = samples.get(markupOf(next));
    if (sample && sample.count >= FOCUSED_PER_MARKUP) {
      reached.push(likeSample(next, sample));
      last = next;
      continue;
    }
    giveFocus(next);
    // A framework draws what the focus changes in a microtask.
    await Promise.resolve();
    finishAnimations();
    if (focusedElement() !== next) break;
    reached.push(reach(next));
    last = next;
  }
  if (last !== element && focusedElement() !== last) giveFocus(last);
  return reached;
}

/** The controls that were there at the start and are gone now, as those of a menu that closes when the focus leaves. */
export function vanishedStops(): Handle[] {
  return order.filter((element) => !isRendered(element)).map(handleOf);
}

/** Whether anything could slide over a stop as the page scrolls. */
export function hasLayers(): boolean {
  const isLayer = (element: Element) => /fixed|sticky/.test(getComputedStyle(element).position) && isRendered(element);
  const scrolls = (outer: Element) => outer.scrollHeight > outer.clientHeight + 1;
  const isOwn = (element: Element) => element !== start && element !== end;
  return allElements().filter(isOwn).some(isLayer) && order.some((stop) => outwards(stop).slice(1).some(scrolls));
}

export async function readCover(): Promise<{ where: FocusPosition; cover?: Handle }> {
  const where = await whereIsFocus();
  const element = typeof where === 'number' ? elementOf(where) : undefined;
  const cover = element && !concealmentOf(element) ? coverOf(element) : undefined;
  return { where, cover: cover && handleOf(cover) };
}

export function describeLoop(stops: Handle[], ignore: string[]): { loop: FocusLoop; controls: Handle[] } {
  const elements = stops.flatMap((stop) => elementOf(stop) ?? []);
  const holdsAll = (outer: Element) => elements.every((element) => contains(outer, element));
  const container = outwards(elements[0] ?? document.body).find(holdsAll) ?? document.body;
  const controls = elements.filter((element) => element.matches(PRESSABLE));
  const dialogs = [
    ...outwards(container).filter((outer) => outer.matches(DIALOGS)),
    ...openModals(),
    ...(currentScope() ? [modalOnTop() ?? []].flat() : []),
  ];
  const inDialog = dialogs.some((dialog) => elements.some((element) => contains(dialog, element)));
  return {
    loop: {
      stops,
      container: handleOf(container),
      inDialog,
      hasControl: controls.length > 0,
      hasUntriedControl: controls.length > 0,
    },
    controls: controls.filter((control) => !isIgnored(control, ignore)).map(handleOf),
  };
}

/** The key combinations that the page's text names, as Playwright spells them. */
export function advertisedKeys(): string[] {
  const spell = (key: string) =>
    /^(ctrl|control)$/.test(key) ? 'Control' : key.length > 1 ? key.charAt(0).toUpperCase() + key.slice(1) : key;
  const named = document.body.innerText.toLowerCase().match(KEY_COMBINATION) ?? [];
  return [
    ...new Set(
      named.map((keys) =>
        keys
          .split(/\s?[+-]\s?/)
          .map(spell)
          .join('+'),
      ),
    ),
  ];
}

/** Lets the walk go on to what lies past a trap. */
export function takeOutOfOrder(stops: Handle[]): void {
  for (const element of stops.flatMap((stop) => elementOf(stop) ?? [])) {
    madeInert.push(element);
    element.setAttribute('inert', '');
  }
}

function reach(element: Element): ReachedStop {
  const stop = describeStop(element, previous);
  previous = element;
  const reached = { stop, look: focusLookOf(element, stop), hasParts: element.matches(WITH_PARTS) };
  samples.set(markupOf(element), { element, reached, count: (samples.get(markupOf(element))?.count ?? 0) + 1 });
  return reached;
}

function likeSample(element: Element, sample: Sample): ReachedStop {
  const { stop, ...rest } = sample.reached;
  const depth = stop.unseen ? outwards(sample.element).indexOf(elementOf(stop.unseen.by) as Element) : 0;
  const unseen = stop.unseen && { ...stop.unseen, by: handleOf(outwards(element)[depth] ?? element) };
  previous = undefined;
  return { ...rest, stop: { ...stop, element: handleOf(element), unseen, sharedParent: undefined, cover: undefined } };
}

/** The order of the document is that of Tab only for these. */
function isFamiliar(element: Element): boolean {
  const isPlain = (element as HTMLElement).tabIndex === 0 && !element.matches(`${WITH_PARTS},[type=radio]`);
  return isPlain && (presses.get(markupOf(element)) ?? 0) >= PRESSES_PER_MARKUP;
}

function marker(tabIndex: number): HTMLElement {
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', 'cora-marker');
  element.tabIndex = tabIndex;
  Object.assign(element.style, { position: 'fixed', top: '0', left: '0', opacity: '0' });
  return element;
}
