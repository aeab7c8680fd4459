// What answers a click, or looks as if it did, and how near the keyboard gets to it.
import type { Clickable, Clickables, ClickEvidence, InnerControl } from '#wasm/tools';

import { isRendered, isTabbable, NATIVE_CONTROLS } from '../focus.js';
import { FRAMEWORKS } from '../frameworks/index.js';
import { boxOf, concealmentOf, hasSize, isInGraphic, outwards } from '../geometry.js';
import { CLICK, delegatedSelectors, type Handler, handlersOf, KEYS, PRESS } from '../handlers.js';
import { handleOf } from '../handles.js';
import { openModals } from '../modal.js';
import { isSkipped } from '../scope.js';
import { allElements, appendTo, contains, isWithin, lettersAndDigits, memoize, renderedParentOf } from '../tree.js';

const roles = (names: string) => names.replace(/\w+/g, '[role=$&]').replaceAll(' ', ',');

const WIDGETS = `${NATIVE_CONTROLS},${roles('button link checkbox switch radio slider spinbutton combobox textbox tab')}`;
export const COMPOSITES = roles('listbox menu menubar tablist tree treegrid grid radiogroup toolbar application');
const ACTS_BY_ITSELF =
  'a[href],area[href],input:not([type=button]),select,textarea,summary,[popovertarget],[commandfor]';
const NOWHERE = /^(#|javascript:(void\(?0?\)?)?;?)?$/;
const TOGGLES = `[type=checkbox],[type=radio],[aria-expanded],${roles('checkbox switch radio')}`;

export function clickables(ignore: string[]): Clickables {
  const all = allElements().filter((element) => !element.matches('html,head,head *,body') && isRendered(element));
  const tabbables = new Set(all.filter(isTabbable));
  const inside = new Map<Element, Element[]>();
  for (const tabbable of tabbables) {
    for (const outer of outwards(tabbable).slice(1)) appendTo(inside, outer, tabbable);
  }
  const page: Page = {
    tabbables,
    namers: new Set([...tabbables].flatMap((control) => control.ariaLabelledByElements ?? [])),
    inside: (outer) => inside.get(outer) ?? [],
    clicks: memoize((each) => handlersOf(each, CLICK)),
  };
  // What lies behind a modal is out of every user's reach.
  const modals = openModals();
  const isLive = (element: Element) =>
    !isSkipped(element, ignore) && (modals.length === 0 || modals.some((modal) => contains(modal, element)));

  const [native, custom]: [number[], Clickable[]] = [[], []];
  for (const element of all) {
    if (element.matches(NATIVE_CONTROLS)) {
      if (tabbables.has(element) && acts(element, page)) native.push(handleOf(element));
      continue;
    }
    const evidence = evidenceOf(element, page);
    if (evidence && hasSize(boxOf(element)) && isLive(element)) custom.push(describe(element, evidence, page));
  }
  return { native, custom };
}

/** Gives a function that tells whether an element that is no control has a handler for a click. */
export function answersClicks(): (element: Element) => boolean {
  const page = { clicks: memoize((each: EventTarget) => handlersOf(each, CLICK)) };
  return (element) => {
    const evidence = evidenceOf(element, page);
    return (
      evidence !== undefined &&
      (evidence !== 'listener' || startsPointer(element) || element.matches('tr,li,a,[tabindex],[aria-expanded]'))
    );
  };
}

export function leadsNowhere(link: Element): boolean {
  return /^(#$|$|javascript:)/.test(link.getAttribute('href') ?? '');
}

interface Page {
  tabbables: Set<Element>;
  /** What `aria-labelledby` makes the label of one of them. */
  namers: Set<Element>;
  inside(outer: Element): Element[];
  clicks(target: EventTarget): Handler[];
}

function evidenceOf(element: Element, page: Pick<Page, 'clicks'>): ClickEvidence | undefined {
  const clicks = page.clicks(element);
  if (element instanceof HTMLLabelElement && element.control) return 'label';
  const looksLikeControl = () => startsPointer(element) || element.matches('a,[tabindex],[role=button],[role=link]');
  const onlyPassesOn = clicks.length > 0 && clicks.every(({ passesEventOn }) => passesEventOn);
  if (onlyPassesOn && !element.hasAttribute('onclick') && !looksLikeControl()) return undefined;
  if (clicks.length > 0) return clicks.some(({ isOwn }) => isOwn) ? 'ownHandler' : 'listener';
  if (!startsPointer(element)) return undefined;
  return handlersOf(element, PRESS).length > 0 ? 'press' : delegation(element, page);
}

/** Whether a listener further out is there for it, or may be. */
function delegation(element: Element, page: Pick<Page, 'clicks'>): 'namedByDelegate' | 'delegate' | undefined {
  // A framework's element has its handlers on itself. The document's listeners are there for outside clicks.
  const isOfFramework = FRAMEWORKS.some((each) => each.handlers?.(element, 'click'));
  const around = [...outwards(element).slice(1), document, window].filter((each) => page.clicks(each).length > 0);
  const names = [...element.classList, ...element.getAttributeNames().filter((name) => name.startsWith('data-'))];
  const selectors = [element.id && `#${element.id}`, element.matches('tr,th,li') && element.localName];
  const quoted = [...names, ...selectors].flatMap((name) => (name ? name.replace(/[^\w-]/g, '\\$&') : []));
  const mention = new RegExp(`['"\`][^'"\`\\n]{0,40}(?<![\\w-])(${quoted.join('|')})['"\`\\]=.:,]`);
  const isNamedBy = (target: EventTarget) =>
    delegatedSelectors(target).some((selector) => matches(element, selector)) ||
    (quoted.length > 0 && page.clicks(target).some(({ code }) => /\btarget\b/.test(code) && mention.test(code)));
  if (around.some(isNamedBy)) return 'namedByDelegate';
  // An ancestor with a handler of its own is the control, and is judged by itself.
  const isPartOfOne = around.some((each) => page.clicks(each).some(({ isOwn }) => isOwn));
  return around.length > 0 && !isOfFramework && !isPartOfOne ? 'delegate' : undefined;
}

function acts(control: Element, page: Page): boolean {
  const submits =
    control instanceof HTMLButtonElement && control.form !== null && control.matches('[type=submit],[type=reset]');
  const bubblesToHandler = () => outwards(control).some((outer) => page.clicks(outer).some(({ isOwn }) => isOwn));
  const isBareLink = NOWHERE.test(control.getAttribute('href') ?? 'none');
  if ((control.matches(ACTS_BY_ITSELF) && !isBareLink) || submits || page.clicks(control).length > 0) return true;
  return bubblesToHandler() || delegation(control, page) === 'namedByDelegate';
}

function describe(element: Element, evidence: ClickEvidence, page: Page): Clickable {
  const { width, height } = boxOf(element);
  const around = outwards(element).slice(1);
  const { cursor, pointerEvents } = getComputedStyle(element);
  const control = element.closest('label')?.control ?? undefined;
  const composite = outwards(element).find((outer) => outer.matches(COMPOSITES));
  const siblings = around[0] ? page.inside(around[0]) : [];
  const beside = siblings.length === 1 ? siblings[0] : undefined;
  const near = around.slice(0, 2).flatMap((outer) => page.inside(outer).slice(0, 20));
  return {
    element: handleOf(element),
    tag: element.localName,
    evidence,
    cursor: cursor === 'pointer' || cursor === 'text' ? cursor : 'other',
    hasRole: element.hasAttribute('role') || element.localName.includes('-'),
    reach: page.tabbables.has(element) ? 'tab' : element.hasAttribute('tabindex') ? 'script' : 'none',
    hasKeyHandler: handlersOf(element, KEYS).length > 0,
    isOff:
      pointerEvents === 'none' ||
      cursor === 'not-allowed' ||
      control?.matches(':disabled') === true ||
      isWithin(element, '[aria-disabled=true],[inert],:is(button,fieldset):disabled') ||
      // Icon libraries hide every icon, also one that is given a handler.
      (isWithin(element, '[aria-hidden=true]') && !element.matches(':is(svg,i,img,span):not([aria-hidden=true] *)')) ||
      concealmentOf(element)?.how === 'transparent',
    isPartOfControl:
      around.some((outer) => page.tabbables.has(outer) && outer.matches(WIDGETS)) ||
      (composite !== undefined && isEntered(composite, page)),
    labelled: control && { element: handleOf(control), isReached: isReached(control, element, page) },
    inner: innerControl(element, page),
    hasTwinControl:
      page.namers.has(element) || near.some((other) => !contains(element, other) && doesTheSame(element, other, page)),
    beside: beside?.matches(TOGGLES) ? 'toggle' : beside?.matches('input,select,textarea') ? 'field' : undefined,
    isInGraphic: isInGraphic(element),
    isEmpty: !element.textContent.trim() && !element.matches('img,svg') && !element.querySelector('img,svg'),
    shareOfScreen: Math.round((100 * width * height) / (innerWidth * innerHeight)),
  };
}

/** A hidden input is reached where a control beside it stands in for it, as component libraries have it. */
function isReached(control: Element, label: Element, page: Page): boolean {
  if (control.hasAttribute('tabindex') ? isRendered(control) : isTabbable(control)) return true;
  const near = [control, label].flatMap(({ parentElement }) =>
    parentElement ? page.inside(parentElement).slice(0, 20) : [],
  );
  const opensChooser = (other: Element) =>
    page.clicks(other).some(({ code, isOwn }) => !isOwn || /click\(|showPicker|^[\w$.]+\(\w*\)$/.test(code));
  const isStandIn = (other: Element) =>
    control.matches('[type=file]')
      ? other.matches('button,[role=button]') && opensChooser(other)
      : other.matches(control.matches('select') ? '[role=combobox],[aria-haspopup]' : roles('checkbox switch radio'));
  return near.some(isStandIn);
}

/** The keyboard gets into it, or drives it from a field that names it. */
function isEntered(composite: Element, page: Page): boolean {
  if (page.tabbables.has(composite) || page.inside(composite).length > 0 || composite.hasAttribute('tabindex'))
    return true;
  const drives = (each: Element) =>
    ['aria-controls', 'aria-owns'].some((name) => each.getAttribute(name)?.split(' ').includes(composite.id));
  return [...page.tabbables].some(drives);
}

function innerControl(holder: Element, page: Page): InnerControl | undefined {
  const inner = page.inside(holder).slice(0, 50);
  const words = (element: Element) => lettersAndDigits(element.textContent);
  const isEquivalent = (control: Element) =>
    leadsWithinApp(control) ||
    doesTheSame(holder, control, page) ||
    // Its click bubbles up to the holder's handler.
    (control.matches('button,[role=button]') &&
      page.clicks(control).length === 0 &&
      !control.matches('[aria-haspopup]')) ||
    (words(control) !== '' && words(holder).startsWith(words(control))) ||
    (inner.length === 1 && control.matches('input,select,textarea') && !holder.matches('tr'));
  return inner.length === 0 ? undefined : inner.some(isEquivalent) ? 'equivalent' : 'other';
}

/** A row's click opens its record, which an address to write to or another site's page is not. */
function leadsWithinApp(control: Element): boolean {
  const isLink = control instanceof HTMLAnchorElement && !NOWHERE.test(control.getAttribute('href') ?? '');
  return isLink && control.origin === location.origin && !control.hasAttribute('download');
}

/** A library's listeners all have the same code, and so have bound functions. */
function doesTheSame(one: Element, other: Element, page: Page): boolean {
  const bodies = (element: Element) => page.clicks(element).flatMap(({ code, isOwn }) => (isOwn ? code : []));
  return bodies(one).some((code) => !code.includes('[native code]') && bodies(other).includes(code));
}

/** `cursor` is inherited, so only the outermost element that has it is meant. */
function startsPointer(element: Element): boolean {
  const hasPointer = (each: Element | undefined) => each !== undefined && getComputedStyle(each).cursor === 'pointer';
  return hasPointer(element) && !hasPointer(renderedParentOf(element));
}

/** jQuery has selectors of its own. */
function matches(element: Element, selector: string): boolean {
  return CSS.supports(`selector(:is(${selector}))`) && element.matches(`:is(${selector})`);
}
