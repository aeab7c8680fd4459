// What a click has done to the control itself.
import type { Toggle } from '#wasm/tools';

import { outwards } from '../../geometry.js';
import { handleOf } from '../../handles.js';
import { shownElements } from '../../on-screen.js';
import { currentScope } from '../../scope.js';
import { allElements } from '../../tree.js';

const STATES = ['aria-expanded', 'aria-pressed', 'aria-selected', 'aria-checked', 'aria-current', 'aria-sort', 'open'];
const EXPOSED_BY_BROWSER =
  'summary,[popovertarget],[commandfor],input,label,[aria-haspopup]:not([aria-haspopup=false])';

let before:
  { opener: Element; exposed: string; looks: Map<Element, string>; chosen?: Element; shown: number } | undefined;
let hidOrShowed = false;

export function noteOpener(opener: Element, shown: number): void {
  const peers = peersOf(opener);
  const chosen = opener.matches('[role=tab],[role=radio],[type=radio]')
    ? peers.find((peer) => peer.matches('[aria-selected=true],[aria-checked=true],:checked'))
    : undefined;
  before = {
    opener,
    exposed: exposedOf(opener),
    looks: new Map(peers.map((each) => [each, lookOf(each)])),
    chosen,
    shown,
  };
}

/** The sibling that was chosen until the click. */
export function formerChoice(): Element | undefined {
  if (!before) return undefined;
  const { opener, looks, chosen } = before;
  const [was, is] = [looks.get(opener), lookOf(opener)];
  return (
    chosen ??
    [...looks].find(([peer, look]) => was !== is && peer !== opener && look === is && lookOf(peer) === was)?.[0]
  );
}

export function openerSwitched({ showsMore, hides }: { showsMore: boolean; hides: boolean }): boolean {
  if (!before) return false;
  const { opener, exposed, looks } = before;
  hidOrShowed = showsMore || hides;
  return (
    exposedOf(opener) !== exposed ||
    lookOf(opener) !== looks.get(opener) ||
    (hides && !showsMore && opener.checkVisibility())
  );
}

/** Whether it is still as its click left it. */
export function hasStayedSwitched(opener: Element | undefined): boolean {
  if (!before || opener !== before.opener) return false;
  return (
    exposedOf(opener) !== before.exposed ||
    lookOf(opener) !== before.looks.get(opener) ||
    (hidOrShowed && shownElements().size < before.shown)
  );
}

/** Its `behaviour` is absent where only a second click can tell. */
export function describeToggle(): Toggle | undefined {
  const opener = currentScope()?.opener;
  if (!before || opener !== before.opener || !opener.isConnected || !opener.checkVisibility()) return undefined;
  return {
    element: handleOf(opener),
    isExposed: exposedOf(opener) !== before.exposed || opener.matches(EXPOSED_BY_BROWSER),
    behaviour: formerChoice() ? 'selects' : undefined,
  };
}

export function noteFirstClick(): { look: string; shown: number } {
  return { look: before ? lookOf(before.opener) : '', shown: shownElements().size };
}

/** What the second click shows the control to be. */
export function behaviourAfterSecondClick(first: { look: string; shown: number }): Toggle['behaviour'] {
  if (!before?.opener.isConnected) return undefined;
  const [{ opener, looks }, shown] = [before, shownElements()];
  const roots = currentScope()?.roots ?? [];
  const isUndone = roots.length > 0 ? roots.every((root) => !shown.has(root)) : hidOrShowed && shown.size > first.shown;
  if (isUndone) return 'discloses';
  return first.look !== looks.get(opener) && lookOf(opener) === looks.get(opener) ? 'switches' : undefined;
}

/** A header's sort state is on its cell, and a row's may be on a control inside it. */
function exposedOf(opener: Element): string {
  const near = [...outwards(opener).slice(0, 3), ...allElements(opener).slice(0, 50)];
  const states = near.map((each) => [
    ...STATES.map((name) => each.getAttribute(name)?.concat(name)),
    (each as HTMLInputElement).checked,
  ]);
  const labels = near
    .slice(0, 1)
    .concat(near.slice(3))
    .map((each) => ['aria-label', 'title', 'alt'].map((name) => each.getAttribute(name)));
  const own = states.map((each) => each.filter(Boolean).join()).filter(Boolean);
  return JSON.stringify([own, labels.flat().filter(Boolean), (opener as HTMLElement).innerText]);
}

/** Without the classes that only the pointer or the focus brings. */
function lookOf(element: Element): string {
  const own = (each: Element) =>
    [...each.classList]
      .filter((name) => name.includes(':') || !/focus|hover|ripple|touched|dirty|pristine/i.test(name))
      .sort();
  const item = element.parentElement?.children.length === 1 ? element.parentElement : undefined;
  return JSON.stringify([
    own(element),
    item && own(item),
    element.getAttribute('style'),
    element.getAttribute('data-state'),
  ]);
}

/** The opener, and the controls of its tag beside it. */
function peersOf(opener: Element): Element[] {
  const group = opener.parentElement?.children.length === 1 ? opener.parentElement.parentElement : opener.parentElement;
  return [opener, ...[...(group?.getElementsByTagName(opener.localName) ?? [])].slice(0, 50)];
}
