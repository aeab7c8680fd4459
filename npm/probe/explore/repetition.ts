// What tells that two controls come from one piece of markup, where no source does.
import type { Row } from '#wasm/tools';

import { outwards } from '../geometry.js';
import { CLICK, handlersOf } from '../handlers.js';
import { contains, digestOf, memoize, oneLine } from '../tree.js';
import { CONTROLS, ITEMS } from './trigger-kinds.js';

const MENUS = 'nav,[role=navigation],[role=menu],[role=menubar],[role=tablist],[role=toolbar]';

export function rows(): (element: Element) => (Row & { element: Element }) | undefined {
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
export function markupOf(element: Element): string {
  const place = outwards(element)
    .slice(0, 4)
    .map(({ localName }) => localName);
  const siblings = element.closest(ITEMS) ? [element.closest('td')?.cellIndex, indexAmongLike(element)] : [];
  const targets = [...element.attributes].filter(
    ({ name, value }) =>
      /^(data-|popovertarget|commandfor|href)/.test(name) && document.getElementById(value.replace('#', '')),
  );
  const code = handlersOf(element, CLICK).map(({ code }) => code);
  // Of an inline handler's arguments, only the id of an element is no row's data.
  const [name, given = ''] = element.getAttribute('onclick')?.split(/\((.*)/s) ?? [];
  const inline = name && [name, ...(given.match(/[\w-]+/g) ?? []).filter((id) => document.getElementById(id))];
  const inside = element.matches('summary') ? [...(element.parentElement?.querySelectorAll('*') ?? [])] : [];
  const content = [...new Set(inside.map(({ localName }) => localName))].sort();
  const parts = [place, siblings, element.role, targets.map(({ value }) => value), inline ?? code, content];
  return digestOf(JSON.stringify([parts.slice(0, 2), JSON.stringify(parts.slice(2)).replace(/\d+/g, '')]));
}

export function structureOf(element: Element, row: Element | undefined): string {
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
