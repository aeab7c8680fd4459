// A custom element can take its role from ElementInternals. axe's rules on names look only at the `role` attribute.
import type Axe from 'axe-core';

import { noteHiddenFromAxe } from './hidden-from-axe.js';

const NAMED: Record<string, string[]> = {
  'aria-command-name': ['button', 'link', 'menuitem'],
  'aria-input-field-name': ['combobox', 'listbox', 'searchbox', 'slider', 'spinbutton', 'textbox'],
  'aria-meter-name': ['meter'],
  'aria-progressbar-name': ['progressbar'],
  'aria-toggle-field-name': ['checkbox', 'menuitemcheckbox', 'menuitemradio', 'option', 'radio', 'switch'],
  'aria-tooltip-name': ['tooltip'],
  'role-img-alt': ['img', 'image'],
};

const SUFFIX = '-by-internals';
const CHECK = `has-name${SUFFIX}`;

/** axe looks for a map of this name. */
const internals = new WeakMap<Element, ElementInternals>();
let isUsed = false;

export function watchInternals(): void {
  Object.assign(window, { _elementInternals: internals });
  HTMLElement.prototype.attachInternals = new Proxy(Reflect.get(HTMLElement.prototype, 'attachInternals'), {
    apply(attach, element: HTMLElement) {
      isUsed = true;
      return internals.set(element, attach.call(element)).get(element);
    },
  });
}

/** Gives each of those rules a twin for such elements. */
export function addTwinRules(axe: typeof Axe): void {
  const { accessibleText } = axe.commons.text;
  const hasName = (element: Element) => {
    noteHiddenFromAxe(element);
    return accessibleText(element).trim() !== '' || [...labelsOf(element)].some((label) => label.textContent?.trim());
  };
  const messages = { pass: 'Element has a name', fail: 'Element has a role from ElementInternals, and no name' };
  const originals = axe.getRules().filter(({ ruleId }) => ruleId in NAMED);
  axe.configure({
    checks: [{ id: CHECK, evaluate: hasName, metadata: { impact: 'serious', messages } }],
    rules: originals.map(({ ruleId, tags, description, help, helpUrl }) => ({
      id: ruleId + SUFFIX,
      selector: '*',
      matches: (element: Element) =>
        NAMED[ruleId]?.includes(internals.get(element)?.role ?? '') === true && !element.hasAttribute('role'),
      any: [CHECK],
      impact: 'serious',
      tags,
      metadata: { description, help, helpUrl },
    })),
  });
}

/** A twin runs where its rule does, in a document that has such elements. */
export function withTwins(rules: string[]): string[] {
  return rules.flatMap((id) => (isUsed && id in NAMED ? [id, id + SUFFIX] : id));
}

export function originalOf(rule: string): string {
  return rule.replace(SUFFIX, '');
}

/** Only an element that takes part in forms has labels, and the others throw. */
function labelsOf(element: Element): Iterable<Node> {
  return Reflect.get(element.constructor, 'formAssociated') ? (internals.get(element)?.labels ?? []) : [];
}
