import type { ClientRoute, RouteTable } from '#wasm/tools';

import { MARK, mountOf } from './mount.js';

interface Route {
  path?: string;
  options: { path?: string; component?: unknown };
  lazyFn?: unknown;
  children?: Route[];
}

interface Router {
  routeTree: Route;
  basepath?: string;
  history: { createHref(path: string): string };
}

export function tanStackTables(): RouteTable[] {
  const router = Reflect.get(window, '__TSR_ROUTER__') as Router | undefined;
  if (!router) return [];
  const { history, basepath = '', routeTree } = router;
  const base = basepath.replace(/^\/?(.*?)\/?$/, '/$1').replace(/\/$/, '');
  const mount = mountOf(history.createHref(base + MARK));
  return mount === undefined ? [] : [{ syntax: 'dollars', mount, routes: [routeOf(routeTree)] }];
}

function routeOf({ path = '', options, lazyFn, children = [] }: Route): ClientRoute {
  // A child's path always goes on from its parent's.
  return {
    path: path.replace(/^\//, ''),
    hasView: Boolean(options.component ?? lazyFn),
    children: children.map(routeOf),
  };
}
