// Which elements may show more when they are clicked.
import type { TriggerKind } from '#wasm/tools';

import { answersClicks, leadsNowhere } from '../facts/clickables.js';
import { isRendered, NATIVE_CONTROLS, submits } from '../focus.js';
import { boxOf, hasSize, isInGraphic, isSeen, outwards } from '../geometry.js';
import { CLICK, handlersOf } from '../handlers.js';
import { closedParts } from '../on-screen.js';
import { isWithin, memoize } from '../tree.js';

export const DECLARED = `[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], details > summary, [popovertarget],
  [commandfor], [data-toggle], [data-bs-toggle]`;
export const CONTROLS = `${NATIVE_CONTROLS},label,[role=button],[role=link],[role=checkbox],[role=switch],[role^=menuitem]`;
const BUTTONS = 'button:not([type=reset]),[role=button],input:is([type=button],[type=submit],[type=image])';
const CHOICES = 'input:is([type=checkbox],[type=radio]),[role=checkbox],[role=switch],[role=radio]';
const SPENT =
  '[role=tab][aria-selected=true],[aria-expanded=true],details[open] > summary,[role=radio][aria-checked=true],[type=radio]:checked';
export const ITEMS = 'tbody > tr:has(td),[role=row]:not(:has([role=columnheader])),li,[role=listitem]';

/** Gives a function that tells what kind of trigger an element is, if any. */
export function triggerKinds(): (element: Element) => TriggerKind | undefined {
  const [isClosed, isClickable] = [closedParts(), answersClicks()];
  const kindOf = (element: Element): TriggerKind | undefined => {
    if (element.matches('[role=tab]')) return 'tab';
    const isDay = /^\d+$/.test(element.textContent.trim()) && element.closest('[role=grid]') !== null;
    if (isDay || element.matches('[role=menuitemcheckbox],[role=option]')) return undefined;
    if (element.matches(DECLARED))
      return element.matches(CONTROLS) || isClickable(element) || element.matches('[role=combobox]')
        ? 'declared'
        : undefined;
    if (element.matches('a[href]') && !leadsNowhere(element) && !opensPart(element) && !staysOnPage(element))
      return undefined;
    if (element.matches('[role=menuitem],[role=menuitemradio]')) return 'menuItem';
    if (element.matches(CHOICES)) return isSeen(element) ? 'choice' : undefined;
    if (element.matches(BUTTONS)) return submits(element) ? 'submit' : 'button';
    if (element instanceof HTMLLabelElement && element.control)
      return element.control.matches(CHOICES) && !element.control.matches(SPENT) && !isSeen(element.control)
        ? 'choice'
        : undefined;
    if (element.matches('a')) return element.matches('[href]') || isClickable(element) ? 'button' : undefined;
    if (element.matches(`${NATIVE_CONTROLS},[role=gridcell],[role=slider],html,body`)) return undefined;
    const { width, height } = boxOf(element);
    const isPart = outwards(element)
      .slice(1)
      .some((outer) => outer.matches(CONTROLS));
    return isClickable(element) && !isPart && width * height < (innerWidth * innerHeight) / 2 && !isInGraphic(element)
      ? 'clickable'
      : undefined;
  };
  return memoize((element) => {
    if (element.matches('svg *') || !isRendered(element) || element.matches(SPENT)) return undefined;
    const kind = kindOf(element);
    if (!kind || element.matches(':disabled') || isWithin(element, '[aria-disabled=true]')) return undefined;
    // A row's buttons may show only under the pointer, but those of a closed dialog let it through.
    const isVeiled =
      !isSeen(element) && (getComputedStyle(element).pointerEvents === 'none' || !element.closest(ITEMS));
    return hasSize(boxOf(element)) && !isClosed(element) && !isVeiled ? kind : undefined;
  });
}

/** A link to a part of the page that is closed, or one that has a script or a role for more than going there. */
function opensPart(link: Element): boolean {
  const id = /^#([\w-]+)$/.exec(link.getAttribute('href') ?? '')?.[1];
  const target = id && document.getElementById(id);
  return id !== undefined && (!target || !isSeen(target) || link.matches('[role=button]'));
}

/** Its address is only there for a browser without scripts. A router's links cancel their click too, but hand it on. */
function staysOnPage(link: Element): boolean {
  const cancels = /preventDefault|return\s+false/.test(link.getAttribute('onclick') ?? '');
  const { pathname, hash } = link as HTMLAnchorElement;
  const isToThisPage = pathname === location.pathname && !hash && !link.matches('[aria-current],nav *');
  return cancels || (isToThisPage && handlersOf(link, CLICK).some(({ passesEventOn }) => !passesEventOn));
}
