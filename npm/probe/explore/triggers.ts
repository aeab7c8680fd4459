// The controls whose click may show more.
import type { Row, Trigger, TriggerKind } from '#wasm/tools';

import { withAxeTree } from '../axe.js';
import { roleAndName } from '../describe.js';
import { answersClicks, leadsNowhere } from '../facts/clickables.js';
import { modalOnTop } from '../facts/opening/find-modal.js';
import { isRendered, NATIVE_CONTROLS } from '../focus.js';
import type { Clue } from '../frameworks/clue.js';
import { boxOf, hasSize, isInGraphic, isSeen, outwards } from '../geometry.js';
import { CLICK, handlersOf } from '../handlers.js';
import { currentPaths } from '../handles.js';
import { closedParts } from '../on-screen.js';
import { isSkipped } from '../scope.js';
import { indexChains } from '../survey.js';
import { allElements, contains, digestOf, isWithin, memoize, oneLine } from '../tree.js';

export const DECLARED = `[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], details > summary, [popovertarget],
  [commandfor], [data-toggle], [data-bs-toggle]`;
export const CONTROLS = `${NATIVE_CONTROLS},label,[role=button],[role=link],[role=checkbox],[role=switch],[role^=menuitem]`;
const BUTTONS = 'button:not([type=reset]),[role=button],input:is([type=button],[type=submit],[type=image])';
const CHOICES = 'input:is([type=checkbox],[type=radio]),[role=checkbox],[role=switch],[role=radio]';
const SPENT =
  '[role=tab][aria-selected=true],[aria-expanded=true],details[open] > summary,[role=radio][aria-checked=true],[type=radio]:checked';
export const ITEMS = 'tbody > tr:has(td),[role=row]:not(:has([role=columnheader])),li,[role=listitem]';
const MENUS = 'nav,[role=navigation],[role=menu],[role=menubar],[role=tablist],[role=toolbar]';
/** Of the controls of one markup, only so many are named. The rest are taken for more rows. */
const MOST_ALIKE = 24;

export interface Triggers {
  triggers: (Trigger & { chain: number[] })[];
  clues: Clue[];
}

export function listTriggers(ignore: string[]): Triggers {
  const [kindOf, paths, modal] = [triggerKinds(), currentPaths(), modalOnTop()];
  const all = allElements().filter((element) => kindOf(element));
  const own = all.filter((element) => !isSkipped(element, ignore));
  const { chainOf, chains, clues } = indexChains(own);
  const [counts, rowOf] = [new Map<string, number>(), rows()];
  const markups = new Map(own.map((element) => [element, markupOf(element)]));
  const chosen = own.filter((element) => {
    const alike = `${chainOf.get(element)} ${markups.get(element)}`;
    return counts.set(alike, (counts.get(alike) ?? 0) + 1).get(alike)! <= MOST_ALIKE || !rowOf(element);
  });
  const hasMain = document.querySelector('main,[role=main]') !== null;
  const triggers = withAxeTree(() => {
    const named = memoize(roleAndName);
    const isNamesake = (one: Element, other: Element) =>
      one.textContent === other.textContent &&
      !isWithin(other, '[aria-hidden=true]') &&
      named(one).role === named(other).role &&
      named(one).name === named(other).name;
    return chosen.map((element) => {
      const [kind, row] = [kindOf(element) as TriggerKind, rowOf(element)];
      const { role, name } = named(element);
      return {
        path: paths.get(element) ?? '',
        digest: digestOfTrigger(element),
        kind,
        tag: element.localName,
        role: element.matches('summary') ? 'summary' : role,
        name:
          kind === 'clickable' && !element.matches(CONTROLS) ? textBesideControls(element) : name || labelOf(element),
        icon: iconOf(element),
        namesakes: row ? 0 : all.slice(0, all.indexOf(element)).filter((other) => isNamesake(element, other)).length,
        structure: structureOf(element, row?.element),
        markup: markups.get(element),
        row: row && { number: row.number, isDeclared: row.isDeclared },
        isInMain: hasMain ? isWithin(element, 'main,[role=main]') : !isWithin(element, 'header,nav,aside,footer'),
        isCovered: modal !== undefined && !contains(modal, element),
        chain: chains[chainOf.get(element) ?? -1] ?? [],
      };
    });
  });
  return { triggers, clues };
}

export function digestOfTrigger(element: Element): string {
  return digestOf(`${element.localName} ${element.ariaLabel} ${element.textContent}`.replace(/\d+/g, ''));
}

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
    if (element.matches('a[href]') && !leadsNowhere(element) && !opensPart(element)) return undefined;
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

export function submits(element: Element): element is HTMLButtonElement & { form: HTMLFormElement } {
  return (
    (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
    element.form !== null &&
    /^(submit|image)$/.test(element.type)
  );
}

/** A link to a part of the page that is closed, or one that has a script or a role for more than going there. */
function opensPart(link: Element): boolean {
  const id = /^#([\w-]+)$/.exec(link.getAttribute('href') ?? '')?.[1];
  const target = id && document.getElementById(id);
  return id !== undefined && (!target || !isSeen(target) || link.matches('[role=button]'));
}

function rows(): (element: Element) => (Row & { element: Element }) | undefined {
  let count = 0;
  const numberOf = memoize<Element, number>(() => count++);
  const kindOf = (element: Element) => `${element.localName} ${element.getAttribute('class')}`;
  const hasTwin = (element: Element) =>
    neighboursOf(element).some((other) => other && kindOf(other) === kindOf(element));
  return memoize((element) => {
    if (element.matches('[role=tab],[role^=menuitem]') || element.closest(MENUS)) return undefined;
    const around = outwards(element);
    const layer = around.findIndex((outer) => outer.matches('body,dialog,[role=dialog],[role=alertdialog],[popover]'));
    const inside = layer < 0 ? around : around.slice(0, layer);
    const item = inside.find((outer) => outer.matches(ITEMS));
    // Short labels side by side are a set of commands. A longer one is a record.
    const isCommand = element.matches(CONTROLS) && oneLine(element.textContent, 80).split(' ').length <= 4;
    const row = item ?? inside.slice(isCommand ? 1 : 0).find(hasTwin);
    const isSetOfCommands = isCommand && !item && row?.textContent.trim() === element.textContent.trim();
    return row && !isSetOfCommands
      ? { element: row, number: numberOf(row), isDeclared: item !== undefined }
      : undefined;
  });
}

/** A separator may stand between two rows. */
function neighboursOf({ previousElementSibling: previous, nextElementSibling: next }: Element) {
  return [previous, previous?.previousElementSibling, next, next?.nextElementSibling];
}

/** It holds no class, which may show a row's state. */
function markupOf(element: Element): string {
  const place = outwards(element)
    .slice(0, 4)
    .map(({ localName }) => localName);
  const siblings = element.closest(ITEMS) ? [element.closest('td')?.cellIndex, indexAmongLike(element)] : [];
  const targets = [...element.attributes].filter(
    ({ name, value }) =>
      /^(data-|popovertarget|commandfor|href)/.test(name) && document.getElementById(value.replace('#', '')),
  );
  const code = handlersOf(element, CLICK).map(({ code }) => code);
  const inline = element.getAttribute('onclick')?.replace(/\(.*/s, '');
  const parts = [place, siblings, element.role, targets.map(({ value }) => value), inline ?? code];
  return digestOf(JSON.stringify([parts.slice(0, 2), JSON.stringify(parts.slice(2)).replace(/\d+/g, '')]));
}

function structureOf(element: Element, row: Element | undefined): string {
  const parts = [];
  for (const each of outwards(element)) {
    if (each.matches('body')) return ['body', ...parts].join(' > ');
    if (/^[a-z][a-z_-]*$/i.test(each.id) && !each.id.includes('_r_') && !(row && contains(row, each)))
      return [`#${each.id}`, ...parts].join(' > ');
    const hasLike = [...(each.parentNode?.children ?? [])].some(
      (other) => other !== each && other.localName === each.localName,
    );
    parts.unshift(
      CSS.escape(each.localName) + (hasLike && each !== row ? `:nth-of-type(${indexAmongLike(each) + 1})` : ''),
    );
  }
  return parts.join(' > ');
}

function indexAmongLike(element: Element): number {
  return [...(element.parentNode?.children ?? [])]
    .filter(({ localName }) => localName === element.localName)
    .indexOf(element);
}

function textBesideControls(element: Element): string {
  const inner = [...element.querySelectorAll(CONTROLS)].map(({ textContent }) => textContent);
  return oneLine(
    element.ariaLabel ??
      inner.reduce((text, part) => text.replace(part, ' '), (element as HTMLElement).innerText ?? ''),
    80,
  );
}

function labelOf(element: Element): string {
  return element.matches('[role=combobox]') ? '' : oneLine(element.textContent, 80);
}

/** An icon's class or title is all that says what an unnamed button does. */
function iconOf(element: Element): string {
  const icons = [...element.querySelectorAll('svg,i,img,use')].slice(0, 3);
  const names = icons.flatMap((icon) => [
    ...[...icon.classList].filter((name) => /^(lucide|fa|bi|icon|mdi|ti|ri|pi|tabler|glyphicon)-/.test(name)),
    ...['data-icon', 'data-testid', 'href', 'src'].map((name) =>
      icon.getAttribute(name)?.replace(/^data:.*|.*\//s, ''),
    ),
  ]);
  return element.textContent.trim() ? '' : oneLine(names.join(' '), 200);
}
