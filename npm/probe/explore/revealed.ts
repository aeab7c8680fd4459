// The texts that a click has shown, for the core to pick the secrets from.
import type { RevealedText } from '#wasm/tools';

import { lastClicked } from '../clicks.js';
import { outwards } from '../geometry.js';
import { shownElements } from '../on-screen.js';
import { allElements, oneLine, ownText } from '../tree.js';

const DOTS = /[•●∙·*]{4}/;
const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],legend,caption';
const MOST_LETTERS = 4000;

/** Absent until something is clicked in this document. */
let before: Map<Element, string> | undefined;
/** Password fields, and what showed dots, with the elements around those. */
let concealed = new Set<Element>();
let hadDots = false;

export function noteConcealed(shown = shownElements()): void {
  before = new Map([...shown].map((element) => [element, textOf(element)]));
  const dotted = [...before].flatMap(([element, text]) => (DOTS.test(text) ? element : []));
  concealed = new Set([
    ...dotted.flatMap((element) => outwards(element).slice(0, 2)),
    ...[...shown].filter(isPassword),
  ]);
  hadDots = dotted.length > 0;
}

export function revealedTexts(): RevealedText[] {
  const earlier = before;
  if (!earlier) return [];
  const opener = lastClicked()?.closest('button,a,summary,[role]') ?? lastClicked();
  const openerName = oneLine(`${opener?.ariaLabel ?? ''} ${opener?.textContent ?? ''}`, 80);
  const shown = [...shownElements()];
  const added = shown.filter((each) => !earlier.has(each));
  const headings = added.filter((each) => each.matches(HEADINGS));
  const headingOver = (element: Element) =>
    headings.findLast((each) => each.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  const changed = shown.filter(
    (each) => textOf(each) && (earlier.get(each) !== textOf(each) || (concealed.has(each) && isField(each))),
  );
  const passwords = allElements().filter((element) => isPassword(element) && textOf(element));
  const texts = [...new Set([...changed, ...passwords])].map((element) => {
    const text = textOf(element).slice(0, MOST_LETTERS);
    const tookPlaceOfDots =
      hadDots &&
      !/\s/.test(text) &&
      !DOTS.test(text) &&
      !element.closest('button,a,[role=button]') &&
      outwards(element)
        .slice(0, 2)
        .some((outer) => concealed.has(outer));
    return {
      text: text.toWellFormed(),
      context: `${openerName} ${contextOf(element)} ${oneLine(headingOver(element)?.textContent, 60)}`.toWellFormed(),
      isValue: element.matches('input,textarea,code,pre,kbd,samp,output'),
      wasConcealed: isPassword(element) || (isField(element) && concealed.has(element)) || tookPlaceOfDots,
    };
  });
  return [...texts, ...added.flatMap(dataOf)];
}

/** A button that copies a key holds it in an attribute. */
function dataOf(element: Element): RevealedText[] {
  const held = [...element.attributes].filter(
    ({ name, value }) => name.startsWith('data-') && /^\S{16,500}$/.test(value),
  );
  return held.map(({ value }) => ({ text: value.toWellFormed() }));
}

function contextOf(element: Element): string {
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  const near = outwards(element)
    .slice(0, 2)
    .flatMap(({ previousElementSibling }) => previousElementSibling ?? []);
  const names = ['aria-label', 'name', 'id', 'autocomplete'].map((name) => element.getAttribute(name));
  const texts = [...labels, ...near].map(({ textContent }) => oneLine(textContent, 60));
  return [...names, ...texts].join(' ');
}

function textOf(element: Element): string {
  return isField(element) ? (element as HTMLInputElement).value : ownText(element);
}

function isField(element: Element): boolean {
  return element.matches('textarea,input:not([type=button],[type=submit],[type=reset],[type=checkbox],[type=radio])');
}

function isPassword(element: Element): boolean {
  return element.matches('input[type=password]');
}
