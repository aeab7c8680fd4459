/** No app has a route of this name, so it shows where a router puts a route in an address. */
export const MARK = '/cora-mark';

let hasWrittenHistory = false;

export function watchHistory(): void {
  const navigation = Reflect.get(window, 'navigation') as EventTarget | undefined;
  navigation?.addEventListener('currententrychange', () => (hasWrittenHistory = true));
}

/**
 * What stands before a route's path in the page's address, such as `/shop` or `/#`, given the link that the router makes
 * for `MARK`. Nothing for a router that keeps its place in memory: any other writes to the browser's history as it starts.
 */
export function mountOf(href: string): string | undefined {
  const link = new URL(href, document.baseURI);
  const target = link.hash.includes(MARK) ? location.pathname + link.hash : link.pathname;
  return target.includes(MARK) && (hasWrittenHistory || history.state !== null)
    ? target.slice(0, target.lastIndexOf(MARK))
    : undefined;
}
