/** What dev servers add to a page. None of it ships. */
export const DEV_TOOLS = [
  'nextjs-portal',
  '#__next-build-watcher',
  'astro-dev-toolbar',
  '#nuxt-devtools-container',
  'nuxt-devtools-inspect-panel',
  '#vue-tracer-overlay',
  '#__vue-devtools-container__',
  '#vue-inspector-container',
  '#svelte-inspector-host',
  'vite-plugin-checker-error-overlay',
  '.tsqd-parent-container',
  '.TanStackRouterDevtools',
].join(',');

/** Every element in document order, with those of open shadow roots. */
export function allElements(root: ParentNode = document, found: Element[] = []): Element[] {
  for (let child = root.firstElementChild; child; child = child.nextElementSibling) {
    if (child.matches(DEV_TOOLS)) continue;
    found.push(child);
    if (child.shadowRoot) allElements(child.shadowRoot, found);
    allElements(child, found);
  }
  return found;
}

export function parentOf(element: Element): Element | undefined {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : (element.parentElement ?? undefined);
}

export function isWithin(element: Element, selector: string): boolean {
  const root = element.getRootNode();
  return element.closest(selector) !== null || (root instanceof ShadowRoot && isWithin(root.host, selector));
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

/** Remembers a function's result for each object. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}
