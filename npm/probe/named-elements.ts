// A field named `children` hides its form's property of that name, and an image named `body` the document's.
import type { Undo } from './builtins.js';
import { allElements } from './tree.js';

/** The id of no form, and so a field's way to belong to none. It also ends a name that is set aside. */
const MARK = '-cora-aside';
/** Many forms have these, and axe reads them from the attributes. */
const HARMLESS = ['id', 'title', 'role'];

export function setNamesAside(): Undo {
  const { getAttribute, matches, removeAttribute, setAttribute } = Element.prototype as unknown as Record<
    'getAttribute' | 'matches' | 'removeAttribute' | 'setAttribute',
    (this: Element, ...texts: string[]) => string | null
  >;
  const changed: [Element, string, string | null][] = [];
  const change = (element: Element, attribute: string, value: string) => {
    changed.push([element, attribute, getAttribute.call(element, attribute)]);
    setAttribute.call(element, attribute, value);
  };
  const hides = (name: string | null) => name !== null && name in HTMLElement.prototype && !HARMLESS.includes(name);
  for (const element of allElements()) {
    if (!matches.call(element, '[name],[id]')) continue;
    const name = getAttribute.call(element, 'name');
    if (matches.call(element, 'img,form,embed,object,iframe') && name && (name in Document.prototype || hides(name))) {
      change(element, 'name', name + MARK);
    } else if ('form' in element && element.form && (hides(name) || hides(getAttribute.call(element, 'id')))) {
      change(element, 'form', MARK);
    }
  }
  return () => {
    for (const [element, attribute, value] of changed) {
      if (value === null) removeAttribute.call(element, attribute);
      else setAttribute.call(element, attribute, value);
    }
  };
}

/** A selector or an opening tag as it is without `setNamesAside`. */
export function unmarked(text: string): string {
  return text.replaceAll(`[form="${MARK}"]`, '').replaceAll(MARK, '');
}

export function isMark({ name, value }: Attr): boolean {
  return name === 'form' && value === MARK;
}
