// A dialog that is open as a page loads hides the page from axe. It is set aside without the app's help, so nothing is sent.
import { freezeAnimations } from './activity.js';
import type { Undo } from './builtins.js';
import { override } from './override.js';
import { allElements, contains, parentOf } from './tree.js';

const HIDING = ['aria-hidden', 'inert'];

let dialogs: Element[] = [];
let putBack: Undo | undefined;

export function openModals(): Element[] {
  const isModal = (dialog: Element) => dialog.matches('dialog:modal,[aria-modal=true]') || hiddenBy(dialog).length > 0;
  const open = allElements().filter((each) =>
    each.matches('dialog,[role=dialog],[role=alertdialog],[aria-modal=true]'),
  );
  return open.filter((dialog) => isOnScreen(dialog) && isModal(dialog));
}

/** From now on the page is read in two layers, if it has a modal open. */
export function findModals(): 'none' | 'native' | 'scripted' {
  showLayer('dialog');
  dialogs = openModals();
  if (dialogs.length === 0) return 'none';
  return dialogs.every((dialog) => dialog.matches('dialog:modal')) ? 'native' : 'scripted';
}

export function modals(): Element[] {
  return dialogs;
}

export type Layer = 'dialog' | 'behind';

export function layerOf(element: Element): Layer {
  return dialogs.length === 0 || dialogs.some((dialog) => contains(dialog, element)) ? 'dialog' : 'behind';
}

export function showLayer(layer: Layer): void {
  if ((layer === 'behind') === (putBack !== undefined)) return;
  putBack?.();
  putBack = layer === 'behind' ? setAside() : undefined;
  freezeAnimations();
}

function setAside(): Undo {
  const hidden = new Set(dialogs.flatMap(hiddenBy));
  const styles = [
    ...[...dialogs, ...allElements().filter(isBackdrop)].map((cover) => override(cover, { opacity: 0 })),
    override(document.body, { pointerEvents: 'auto' }),
  ];
  const attributes = [...hidden].flatMap((element) =>
    HIDING.flatMap((name) => (element.hasAttribute(name) ? { element, name, value: element.getAttribute(name) } : [])),
  );
  for (const { element, name } of attributes) element.removeAttribute(name);
  const native = dialogs.filter((dialog): dialog is HTMLDialogElement => dialog.matches('dialog:modal'));
  for (const dialog of native) {
    for (const event of ['close', 'toggle', 'beforetoggle']) dialog.getRootNode().addEventListener(event, mute, true);
    dialog.close();
  }
  return () => {
    for (const { element, name, value } of attributes) element.setAttribute(name, value ?? '');
    for (const dialog of native) if (dialog.isConnected && !dialog.open) dialog.showModal();
    for (const style of styles) style.cancel();
  };
}

function mute(event: Event): void {
  if (dialogs.includes(event.target as Element)) event.stopImmediatePropagation();
}

/** What libraries hide while a dialog is open: the content beside it, and beside each of its ancestors. */
function hiddenBy(dialog: Element): Element[] {
  // The `aria-hidden` package goes deeper, to spare live regions, and marks what it hides.
  const beside = [...document.querySelectorAll('[data-aria-hidden],[data-inert-ed]')];
  for (let inner: Element | undefined = dialog; inner && inner !== document.body; inner = parentOf(inner)) {
    beside.push(...(inner.parentNode?.children ?? []));
  }
  const hasContent = (element: Element) => element.textContent.trim() || element.querySelector('a,button,img,input');
  return beside.filter(
    (each) =>
      each.matches('[aria-hidden=true],[inert]') && !contains(each, dialog) && hasContent(each) && isShown(each),
  );
}

/** A fixed layer over the whole screen with nothing in it but dialogs. */
function isBackdrop(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  if (width * height < 0.9 * innerWidth * innerHeight || getComputedStyle(element).position !== 'fixed') return false;
  if (Number(getComputedStyle(element).zIndex) < 0) return false;
  const inner = dialogs.filter((dialog) => contains(element, dialog));
  const length = (each: Element) => each.textContent.replace(/\s/g, '').length;
  const ownText = length(element) - inner.reduce((sum, dialog) => sum + length(dialog), 0);
  return ownText <= 0 && (inner.length > 0 || !element.querySelector('a,button,img,input,svg,canvas,video,iframe'));
}

function isShown(element: Element): boolean {
  const { left, right } = element.getBoundingClientRect();
  const isSeen = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return getComputedStyle(element).display === 'contents' || (isSeen && right > 0 && left < innerWidth);
}

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return isShown(element) && bottom >= 0 && top <= innerHeight;
}
