// An element's text, read only as far as it is needed, since `textContent` copies all that lies inside.
import { isRendered } from '../../focus.js';

const newWalker = document.createTreeWalker.bind(document);

export function isFilledText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE && /\S/.test(node.nodeValue ?? '');
}

export function hasOwnText(element: Element): boolean {
  for (let node = element.firstChild; node; node = node.nextSibling) if (isFilledText(node)) return true;
  return false;
}

/** The rendered pieces of text in a node, which may be one itself. */
export function* textsIn(root: Node): Generator<Text, undefined> {
  const walker = newWalker(root, NodeFilter.SHOW_TEXT);
  for (let node: Node | null = root; node; node = walker.nextNode()) {
    if (isFilledText(node) && node.parentElement && isRendered(node.parentElement)) yield node;
  }
}

/** The element that holds the first of them. */
export function firstHolder(root: Node): Element | undefined {
  return textsIn(root).next().value?.parentElement ?? undefined;
}

export function startOf(root: Node, length: number): string {
  let text = '';
  for (const { data } of textsIn(root)) {
    text += ` ${data.trim().replace(/\s+/g, ' ')}`;
    if (text.length > length) break;
  }
  return text.slice(1, length + 1).toWellFormed();
}

export function isInline(element: Element): boolean {
  return getComputedStyle(element).display.startsWith('inline');
}
