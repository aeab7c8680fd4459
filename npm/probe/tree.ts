/** What dev servers add to a page. None of it ships. */
export const DEV_TOOLS = [
  'nextjs-portal',
  '#__next-build-watcher',
  'astro-dev-toolbar',
  '#nuxt-devtools-container',
  'nuxt-devtools-inspect-panel',
  'devframes-onboard',
  '#vue-tracer-overlay',
  '#__vue-devtools-container__',
  '#vue-inspector-container',
  '#svelte-inspector-host',
  'vite-plugin-checker-error-overlay',
  '.tsqd-parent-container',
  '.TanStackRouterDevtools',
].join(',');

/** Every element in document order, with those of shadow roots. It reads no property that a named element could hide. */
export function allElements(root: Node = document, found: Element[] = []): Element[] {
  const skipped = new Set(queryAll(root, DEV_TOOLS));
  const accept = (node: Node) => (skipped.has(node as Element) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
  const walker = newWalker(root, NodeFilter.SHOW_ELEMENT, skipped.size > 0 ? accept : null);
  for (let element; (element = walker.nextNode() as Element | null);) {
    found.push(element);
    if (element.shadowRoot instanceof ShadowRoot) allElements(element.shadowRoot, found);
  }
  return found;
}

/** The document and each shadow root. */
export function allRoots(): (Document | ShadowRoot)[] {
  return [document, ...allElements().flatMap(({ shadowRoot }) => shadowRoot ?? [])];
}

const newWalker = document.createTreeWalker.bind(document);
const queryDocument = document.querySelectorAll.bind(document);

function queryAll(root: Node, selector: string): Iterable<Element> {
  if (root instanceof Element) return [];
  return root instanceof ShadowRoot ? root.querySelectorAll(selector) : queryDocument(selector);
}

export function contains(outer: Element, inner: Element | undefined): boolean {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner === outer;
}

export function parentOf(element: Element): Element | undefined {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : (element.parentElement ?? undefined);
}

/** Through the slot that shows it, where there is one. */
export function renderedParentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? parentOf(element);
}

export function isIgnored(element: Element, ignore: string[]): boolean {
  return ignore.some((selector) => isWithin(element, selector));
}

export function isWithin(element: Element, selector: string): boolean {
  const root = element.getRootNode();
  return element.closest(selector) !== null || (root instanceof ShadowRoot && isWithin(root.host, selector));
}

/** Finds the element itself or the nearest around it that fits. It remembers, so a whole page takes linear time. */
export function within(fits: string | ((element: Element) => boolean)): (element: Element) => Element | undefined {
  const nearest: (element: Element) => Element | undefined = memoize((element) => {
    if (typeof fits === 'string' ? element.matches(fits) : fits(element)) return element;
    const parent = renderedParentOf(element);
    return parent && nearest(parent);
  });
  return nearest;
}

export function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function oneLine(text: string | null | undefined, length: number): string {
  return cut(
    (text ?? '')
      .trimStart()
      .slice(0, 50 * length)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}

/** For comparing texts whatever their spacing, punctuation and icons. */
export function lettersAndDigits(text: string | null): string {
  return (text ?? '').replace(/[^\p{L}\p{N}]/gu, '');
}

export function appendTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** Remembers a function's result for each object. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** That of its own text nodes. */
export function ownText({ childNodes }: Element): string {
  let text = '';
  for (const node of childNodes) if (node.nodeType === Node.TEXT_NODE) text += node.nodeValue;
  return text.trim();
}

/** FNV-1a, since a page that is not a secure context has no `crypto.subtle`. */
export function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
