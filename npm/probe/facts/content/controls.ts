// The one reading that needs accessible names, and so axe's tree.
import type { Controls, Fieldset, Named } from '#wasm/tools';

import { axe, withAxeTree } from '../../axe.js';
import type { Commons, Utils } from '../../describe.js';
import { isRendered } from '../../focus.js';
import { handleOf } from '../../handles.js';
import { memoize, oneLine } from '../../tree.js';
import { FIELDS, fieldsOf, type NameOf } from './fields.js';
import { edgesOf } from '../../paint.js';
import { isDescribed, readShown, type Reach } from './shown.js';

const NAMED = `a[href], button, summary, img, svg[aria-label], iframe, input, ${FIELDS},
  [role=link], [role=button], [role=img], [role=tab], [role=menuitem]`;

export function readControls(reach: Reach): Controls {
  return readShown(reach, ({ exposed }) =>
    withAxeTree(() => {
      const nameOf: NameOf = memoize((element) =>
        (axe().utils as unknown as Utils).getNodeFromTree(element)
          ? oneLine(axe().commons.text.accessibleText(element), 200).toWellFormed()
          : '',
      );
      const names = exposed.filter((element) => element.matches(NAMED) && nameOf(element));
      const fieldsets = exposed.filter((element) => element.matches('fieldset:not([role])') && !nameOf(element));
      return {
        names: names.flatMap((element) => named(element, nameOf(element))),
        fields: fieldsOf(exposed, nameOf),
        unnamedFieldsets: fieldsets.map(fieldset),
      };
    }),
  );
}

function named(element: Element, name: string): Named | [] {
  const role = (axe().commons as unknown as Commons).aria.getRole(element) ?? '';
  if (role === 'none' || role === 'presentation') return [];
  const isIn = (attribute: string) => oneLine(element.getAttribute(attribute), 200) === name;
  const isHidden = (inner: Element) =>
    !inner.matches('svg, svg *') &&
    (!isRendered(inner) || inner.ariaHidden === 'true') &&
    /\p{L}/u.test(inner.textContent);
  return {
    element: handleOf(element),
    tag: element.localName,
    role,
    name,
    isUnseen: ['aria-label', 'alt', 'title'].some(isIn) && oneLine(element.textContent, 200) !== name,
    isDescribed: isDescribed(element),
    hasHiddenText: role === 'link' && [...element.querySelectorAll('*')].some(isHidden),
    href: element.getAttribute('href')?.slice(0, 40).toWellFormed(),
  };
}

function fieldset(element: Element): Fieldset {
  return {
    element: handleOf(element),
    hasLegend: element.querySelector(':scope > legend') !== null,
    hasBorder: edgesOf(getComputedStyle(element)).length >= 4,
  };
}
