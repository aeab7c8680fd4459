// How each field is labelled, explained and grouped.
import type { Choice, Field, FieldKind, Note } from '#wasm/tools';

import { handleOf } from '../../handles.js';
import { contains, memoize, oneLine, renderedParentOf, within } from '../../tree.js';
import { lookOf } from './field-look.js';
import { backgrounds, over } from '../../paint.js';
import { groupBy, isDescribed, referents } from './shown.js';
import { firstHolder, hasOwnText, startOf } from './words.js';
import { isSeen } from '../../geometry.js';

export type NameOf = (element: Element) => string;

export const FIELDS = `input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select,
  textarea, [role=textbox], [role=searchbox], [role=combobox], [role=spinbutton], [role=radio], [role=checkbox]`;
export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

const GROUPS = 'fieldset:not([role]), [role=group], [role=radiogroup]';
const SECTIONS = `${GROUPS}, form, li, tr, section, article, dialog, [role=row], [role=dialog], [role=region], html`;
const NOT_A_NOTE = `${FIELDS}, ${HEADINGS}, label, legend, button, table, [role=button], [role=listbox]`;
const LIVE = '[role=alert], [role=status], [aria-live]:not([aria-live=off])';
const TYPED = /^(text|search|email|url|tel|password|number|date|time|datetime-local|month|week)$/;

export function fieldsOf(exposed: Element[], nameOf: NameOf): Field[] {
  const fields = exposed.filter((element) => element.matches(FIELDS));
  const counts = countsAround(fields);
  const tied = groupBy(
    exposed.filter((element) => element instanceof HTMLLabelElement),
    (label) => label.control as Element | null,
  );
  const naming = new Set(exposed.flatMap((element) => referents(element, 'aria-labelledby')));
  const untied = new Set<Element>(tied.get(null)?.filter((label) => !naming.has(label)));
  const [sectionOf, backgroundOf, choiceOf] = [within(SECTIONS), backgrounds(), choices(counts, nameOf)];

  let headingsBefore = 0;
  return exposed.flatMap((field): Field | [] => {
    if (field.matches(HEADINGS)) headingsBefore++;
    if (!field.matches(FIELDS)) return [];
    const [kind, name] = [kindOf(field), nameOf(field)];
    const labels = [...(tied.get(field) ?? []), ...referents(field, 'aria-labelledby')];
    const common = {
      element: handleOf(field),
      kind,
      name,
      isNamedByPlaceholder: isNamedByPlaceholder(field, name, labels),
      isDescribed: isDescribed(field),
      labels: [...new Set(labels)].map(handleOf),
      section: handleOf(sectionOf(field) ?? field),
      headingsBefore,
    };
    if (kind === 'radio' || kind === 'checkbox') return { ...common, notes: [], choice: choiceOf(field) };

    const wrappers = wrappersOf(field, counts);
    const before = wrappers.map((each) => each.previousElementSibling).find((each) => each && firstHolder(each));
    const stray = before && untied.has(before) ? before : undefined;
    return {
      ...common,
      strayLabel: stray && { element: handleOf(stray), text: startOf(stray, 200) },
      notes: notesOf(field, wrappers, labels),
      look: lookOf(field, wrappers, backgroundOf),
    };
  });
}

function kindOf(field: Element): FieldKind {
  const type = field.getAttribute('role') ?? (field instanceof HTMLInputElement ? field.type : '');
  if (type === 'radio' || type === 'checkbox') return type;
  return field.matches('textarea') || (field instanceof HTMLInputElement && TYPED.test(field.type)) ? 'text' : 'other';
}

function isNamedByPlaceholder(field: Element, name: string, labels: Element[]): boolean {
  const written = (attribute: string) => oneLine(field.getAttribute(attribute), 200);
  // A label that is not rendered still names its field.
  const hasLabel = () => [...labels, ...((field as HTMLInputElement).labels ?? [])].some(says);
  const says = (label: Element) => /\S/.test(label.textContent) || label.querySelector('[alt], [aria-label]') !== null;
  return name !== '' && name === written('placeholder') && !written('aria-label') && !written('title') && !hasLabel();
}

/** How many fields each element holds, counted as far as two. */
function countsAround(fields: Element[]): Map<Element, number> {
  const counts = new Map<Element, number>();
  for (const field of fields) {
    let outer: Element | undefined = field;
    for (; outer && counts.get(outer) !== 2; outer = renderedParentOf(outer)) {
      counts.set(outer, (counts.get(outer) ?? 0) + 1);
    }
  }
  return counts;
}

/** The field, and then the few elements around it that hold no other. */
function wrappersOf(field: Element, counts: Map<Element, number>): Element[] {
  const wrappers = [field];
  for (let outer = renderedParentOf(field); outer && wrappers.length < 4; outer = renderedParentOf(outer)) {
    if (counts.get(outer) !== 1 || outer.matches(`${SECTIONS}, body, main, td`)) break;
    wrappers.push(outer);
  }
  return wrappers;
}

/** Only the siblings of the field's box count, up to the box that stands with its label. */
function notesOf(field: Element, wrappers: Element[], labels: Element[]): Note[] {
  const isLabel = (element: Element | null | undefined) => labels.some((label) => element?.contains(label));
  const standsWithLabel = (box: Element) => {
    const before = box.previousElementSibling;
    return [box, before, before?.previousElementSibling].some(isLabel);
  };
  const last = wrappers.findIndex(standsWithLabel);
  const boxes = wrappers.slice(0, Math.max(last, 0) + 1);
  const before = boxes.at(-1)?.previousElementSibling;
  const between = before && isLabel(before.previousElementSibling) ? [before] : [];
  const { bottom } = field.getBoundingClientRect();
  const below = boxes
    .flatMap((box) => box.nextElementSibling ?? [])
    .filter((next) => next.getBoundingClientRect().top >= bottom - 1 && !leadsField(next));
  const announcers = [...labels, ...['aria-describedby', 'aria-errormessage'].flatMap((it) => referents(field, it))];

  return [...between, ...below].flatMap((element) => {
    const holder = firstHolder(element);
    if (!holder || !isSeen(element) || element.matches(NOT_A_NOTE) || element.querySelector(NOT_A_NOTE)) return [];
    // Such as "Forgot your password?", which the Tab key reaches.
    if (element.matches('a') || (element.querySelector('a') && !hasOwnText(element))) return [];
    const [{ color, fontSize }, page] = [getComputedStyle(holder), getComputedStyle(document.body)];
    const isTied = announcers.some((each) => contains(each, holder) || contains(element, each));
    return {
      element: handleOf(element),
      text: startOf(element, 80),
      colour: over(color),
      isBetween: element === between[0],
      scale: parseFloat(fontSize) / (parseFloat(page.fontSize) || 1),
      isAnnounced: isTied || holder.closest(LIVE) !== null,
    };
  });
}

/** Text just before a field is that field's label, whatever its tag. */
function leadsField(element: Element): boolean {
  return element.nextElementSibling?.matches(FIELDS) ?? false;
}

function choices(counts: Map<Element, number>, nameOf: NameOf): (field: Element) => Choice {
  const [groupOf, formOf, rowOf] = [within(GROUPS), within('form, html'), within('tr, [role=row]')];
  const namedGroupOf = within((element) => element.matches(GROUPS) && nameOf(element) !== '');
  const [sharedOf, itemOf] = [
    within((it) => counts.get(it) === 2),
    within((it) => counts.get(it.parentElement ?? it) === 2),
  ];
  const hasAction = memoize((item: Element) => item.querySelector('a[href], button:not([role])') !== null);
  return (field) => {
    const [key, group] = [field.getAttribute('name') ?? '', groupOf(field)];
    return {
      key,
      owner: handleOf((key ? formOf(field) : (group ?? sharedOf(field))) ?? field),
      group: group && handleOf(group),
      isInNamedGroup: namedGroupOf(field) !== undefined,
      isInRecord: rowOf(field) !== undefined || hasAction(itemOf(field) ?? field),
    };
  };
}
