// The page's side of finding what only the pointer's rest on an element shows.
import type { Handle, HoverContent } from '#wasm/tools';

import { finishAnimations, untilTimersFire } from '../activity.js';
import { focusedElement, giveFocus, isRendered, isTabbable, NATIVE_CONTROLS } from '../focus.js';
import { boxOf, concealmentOf, hitBeside, isInGraphic, isSeen, outwards } from '../geometry.js';
import { CLICK, handlersOf, HOVER, KEYS, PRESS } from '../handlers.js';
import { elementOf, handleOf } from '../handles.js';
import { isSkipped } from '../scope.js';
import { allElements, allRoots, contains, lettersAndDigits, ownText, renderedParentOf } from '../tree.js';
import { COMPOSITES } from './clickables.js';
import { byKind, markupOf } from './tab-stop.js';

const SHOWING = ['display', 'visibility', 'opacity'];
/** Tooltips wait for up to about 700 ms. */
const DELAY_MS = 1000;
const MOST_FOCUSED = 6;

let shownBefore = new Set<Element>();

/** The elements that may show something on hover, by kind, and the controls that say that they open something. */
export function hoverCandidates(ignore: string[]): { kinds: Handle[][]; disclosures: Handle[] } {
  const all = allElements().filter((element) => !element.matches('html,body,head *,svg *,canvas'));
  const selectors = hoverSelectors();
  const byStyle = all
    .filter((element) => selectors && element.matches(selectors) && !isSeen(element))
    .flatMap(shownAround);
  const byScript = all.filter((element) => handlersOf(element, HOVER).length > 0 && isPlainTrigger(element));
  const isSpared = (trigger: Element) =>
    isSkipped(trigger, ignore) || trigger.matches('html,body') || trigger.closest(COMPOSITES) || isInGraphic(trigger);
  const triggers = [...new Set([...byStyle, ...byScript])].filter((trigger) => !isSpared(trigger));
  const keyOf = (trigger: Element) => [trigger, ...controlsIn(trigger).slice(0, 1)].map(markupOf).join();
  return {
    kinds: byKind(triggers, keyOf).map((kind) => kind.map(handleOf)),
    disclosures: all.filter((element) => discloses(element) && isTabbable(element)).map(handleOf),
  };
}

/** Brings it into view, and gives the middle of its last few children and of itself: a style may hang on any of them. */
export function pointsToHover(handle: Handle): { x: number; y: number }[] {
  const trigger = elementOf(handle);
  if (!trigger?.isConnected) return [];
  trigger.scrollIntoView({ block: 'center', inline: 'center' });
  shownBefore = new Set(allElements().filter(isSeen));
  const beforeHidden = [...trigger.children].filter(
    (child) => isSeen(child) && child.nextElementSibling && !isSeen(child.nextElementSibling),
  );
  const points = [...beforeHidden.slice(0, 2), trigger]
    .map(boxOf)
    .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  return points.filter(({ x, y }) => contains(trigger, hitBeside(trigger, x, y)));
}

/** What has appeared, if that has words or a control. */
export async function readHover(handle: Handle): Promise<Omit<HoverContent, 'triggers' | 'showsOnFocus'> | undefined> {
  const trigger = elementOf(handle) as Element;
  const content = (await appeared()).find((root) => words(root) !== '' || controlsIn(root).length > 0);
  if (!content) return undefined;
  const controls = controlsIn(content);
  const hrefs = new Set([...shownBefore].map((element) => (element as HTMLAnchorElement).href));
  const isElsewhere = (control: Element) =>
    control instanceof HTMLAnchorElement && (hrefs.has(control.href) || (control.hash !== '' && words(control) === ''));
  const shownWords = [...shownBefore]
    .filter((each) => contains(trigger, each))
    .map((each) => lettersAndDigits(ownText(each)))
    .join('');
  return {
    content: handleOf(content),
    controls: controls.filter((control) => !isElsewhere(control)).length,
    hasNewWords: controls.length === 0 && !shownWords.includes(words(content)),
    hasControlNear: controlsNear(trigger).some((control) => !contains(content, control)),
    hasDisclosure: controlsNear(trigger).some((control) => discloses(control) && !contains(content, control)),
  };
}

/** With the pointer gone, whether the focus on or in the trigger shows something too, or Tab goes into it unseen. */
export async function showsOnFocus(handle: Handle, content: Handle): Promise<boolean> {
  await appeared();
  const [trigger, hovered] = [elementOf(handle) as Element, elementOf(content) as Element];
  if (controlsIn(hovered).some(isTabbable)) return true;
  for (const control of controlsNear(trigger).slice(0, MOST_FOCUSED)) {
    giveFocus(control);
    const shows = (await appeared()).some((root) => words(root) === words(hovered));
    (focusedElement() as HTMLElement | undefined)?.blur();
    if (shows) return true;
  }
  return false;
}

/** The selectors of the rules that show or hide on `:hover`, as if the pointer were everywhere. */
function hoverSelectors(): string {
  const found: string[] = [];
  const read = (rules: CSSRuleList, outer?: string) => {
    for (const rule of rules) {
      const own = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll('&', `:is(${outer ?? ':root'})`) : outer;
      const { style, cssRules } = rule as Partial<CSSStyleRule>;
      const everywhere = own?.replace(/(?<!\\):hover\b/g, ':where(*)');
      if (everywhere !== own && SHOWING.some((name) => style?.getPropertyValue(name))) found.push(`:is(${everywhere})`);
      if (rule instanceof CSSImportRule && rule.styleSheet) readSheet(rule.styleSheet);
      if (cssRules && !(rule instanceof CSSKeyframesRule)) read(cssRules, own);
    }
  };
  const readSheet = (sheet: CSSStyleSheet) => {
    try {
      read(sheet.cssRules);
    } catch {
      // The browser refuses the rules of a sheet that is another origin's, or did not load.
    }
  };
  for (const root of allRoots()) [...root.styleSheets, ...root.adoptedStyleSheets].forEach(readSheet);
  return [...new Set(found)].join();
}

async function appeared(): Promise<Element[]> {
  await untilTimersFire(DELAY_MS);
  // A framework renders the answer to a hover in a later task.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await untilTimersFire(DELAY_MS);
  finishAnimations();
  const fresh = new Set(allElements().filter((element) => !shownBefore.has(element) && isSeen(element)));
  return [...fresh].filter((element) => !fresh.has(renderedParentOf(element) as Element));
}

/** It says that it opens something, and the browser or a handler is there to do it. */
function discloses(control: Element): boolean {
  if (control.matches('summary,[popovertarget],[commandfor]')) return true;
  if (!control.matches('[aria-expanded],[aria-haspopup]')) return false;
  // Libraries such as Bootstrap listen on the document for the controls that a `data-` attribute marks.
  const isMarked = control.matches('button') || control.getAttributeNames().some((name) => name.startsWith('data-'));
  const listeners = [...outwards(control).slice(0, isMarked ? undefined : 4), ...(isMarked ? [document] : [])];
  return listeners.some((each) => handlersOf(each, [...CLICK, ...KEYS, ...PRESS]).length > 0);
}

function shownAround(hidden: Element): Element[] {
  const parent = renderedParentOf(hidden);
  return parent && isSeen(parent) ? [parent] : [];
}

/** Libraries watch the pointer over every control, and over whole panes. */
function isPlainTrigger(element: Element): boolean {
  const { width, height } = boxOf(element);
  const isSmall = width * height < (innerWidth * innerHeight) / 10;
  const isInControl = outwards(element).some((outer) => outer.matches(NATIVE_CONTROLS));
  return isSmall && !isInControl && isSeen(element) && (concealmentOf(element)?.how ?? 'offScreen') === 'offScreen';
}

function controlsIn(root: Element): Element[] {
  return [root, ...root.querySelectorAll('*')].filter((each) =>
    each.matches(`${NATIVE_CONTROLS},[tabindex]:not([tabindex^="-"])`),
  );
}

function controlsNear(trigger: Element): Element[] {
  const labelled = trigger.closest('label')?.control;
  return [...outwards(trigger).slice(1), ...controlsIn(trigger)].filter(
    (each) => isTabbable(each) && isRendered(each) && each !== labelled,
  );
}

function words(element: Element): string {
  return lettersAndDigits(element.textContent);
}
