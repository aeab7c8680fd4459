// Describes the controls whose click may show more.
import type { Trigger, TriggerKind } from '#wasm/tools';

import { withAxeTree } from '../axe.js';
import { indexChains, type Traces } from '../chains.js';
import { roleAndName } from '../describe.js';
import { modalOnTop } from '../facts/opening/find-modal.js';
import { currentPaths } from '../handles.js';
import { isSkipped } from '../scope.js';
import { allElements, contains, digestOf, isWithin, memoize, oneLine } from '../tree.js';
import { markupOf, rows, structureOf } from './repetition.js';
import { CONTROLS, triggerKinds } from './trigger-kinds.js';

/** Of the controls of one markup, only so many are named. The rest are taken for more rows. */
const MOST_ALIKE = 24;

export interface Triggers {
  triggers: (Trigger & { chain: number[] })[];
  traces: Traces;
}

export function listTriggers(ignore: string[]): Triggers {
  const [kindOf, paths, modal] = [triggerKinds(), currentPaths(), modalOnTop()];
  const all = allElements().filter((element) => kindOf(element));
  const own = all.filter((element) => !isSkipped(element, ignore));
  const { chainOf, chains, traces } = indexChains(own);
  const [counts, rowOf] = [new Map<string, number>(), rows()];
  const markups = new Map(own.map((element) => [element, markupOf(element)]));
  const chosen = own.filter((element) => {
    const [first = -1] = chains[chainOf.get(element) ?? -1] ?? [];
    // Each element of a served document has a clue of its own.
    const isServed = traces.trees[traces.clues[first]?.inTree?.[0] ?? -1]?.path !== undefined;
    const alike = `${isServed ? '' : chainOf.get(element)} ${markups.get(element)}`;
    const count = (counts.get(alike) ?? 0) + 1;
    counts.set(alike, count);
    return count <= MOST_ALIKE || !rowOf(element);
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
  return { triggers, traces };
}

export function digestOfTrigger(element: Element): string {
  return digestOf(`${element.localName} ${element.ariaLabel} ${element.textContent}`.replace(/\d+/g, ''));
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
  const icons = [element, ...element.querySelectorAll('svg,i,img,use')].slice(0, 4);
  const names = icons.flatMap((icon) => [
    ...[...icon.classList].filter((name) => /^(lucide|fa|bi|icon|mdi|ti|ri|pi|tabler|glyphicon)-/.test(name)),
    ...['title', 'alt', 'data-icon', 'data-testid', 'href', 'src'].map((name) =>
      icon.getAttribute(name)?.replace(/^data:.*|.*\//s, ''),
    ),
  ]);
  return oneLine(/\p{L}/u.test(element.textContent) ? element.getAttribute('title') : names.join(' '), 200);
}
