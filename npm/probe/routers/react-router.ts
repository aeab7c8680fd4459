// React Router keeps its routes in the props of its components: those of a data router, of `<Routes>`, and of a match.
import type { ClientRoute, RouteTable } from '#wasm/tools';

import { reactRoots } from '../frameworks/react-work.js';
import { MARK, mountOf } from './mount.js';

/** A route object, or the props of a `<Route>`. */
interface Route {
  path?: unknown;
  index?: boolean;
  children?: unknown;
  element?: ReactElement | null;
  Component?: unknown;
  lazy?: unknown;
}

interface ReactElement {
  props?: Route;
}

interface Fiber {
  child: Fiber | null;
  sibling: Fiber | null;
  memoizedProps?: {
    router?: { routes?: Route[] };
    children?: unknown;
    /** Of the navigation's context, of the location's or of a route's. */
    value?: {
      basename?: string;
      navigator?: { createHref(to: { pathname: string }): string };
      navigationType?: string;
      matches?: { route?: Route }[];
    };
  } | null;
}

/** Where a fiber lies. */
interface Around {
  table?: RouteTable;
  href?: string;
  /** The matched routes, outermost first. */
  matches: Route[];
  dataRoutes?: Route[];
}

export function reactRouterTables(): RouteTable[] {
  const tables: RouteTable[] = [];
  const waiting = reactRoots().map(({ current }): [Fiber | null, Around] => [
    current as unknown as Fiber,
    { matches: [] },
  ]);
  for (let next; (next = waiting.pop());) {
    const [fiber, around] = next;
    if (fiber) waiting.push([fiber.sibling, around], [fiber.child, read(fiber, around, tables)]);
  }
  return tables;
}

function read({ memoizedProps: props }: Fiber, around: Around, tables: RouteTable[]): Around {
  const { router, value, children } = props ?? {};
  if (Array.isArray(router?.routes)) return { matches: [], dataRoutes: router.routes };
  if (value?.navigator?.createHref && value.basename !== undefined) {
    return { ...around, href: value.navigator.createHref({ pathname: value.basename.replace(/\/$/, '') + MARK }) };
  }
  if (value?.navigationType && around.href) {
    const mount = mountOf(around.href);
    const table =
      mount === undefined ? undefined : { syntax: 'colons' as const, mount, routes: routesOf(around.dataRoutes) };
    if (table) tables.push(table);
    return { table, matches: [] };
  }
  if (!around.table) return around;
  if (!Array.isArray(value?.matches)) {
    const written = elementsIn(children).filter(isRouteElement);
    around.table.routes.push(...below(around.matches, routesOf(written)));
    return around;
  }
  // `useRoutes` shows its routes only as they match. One that is no child of the match before it begins a table.
  const matches = value.matches.flatMap(({ route }) => route ?? []);
  const [last, outer] = [matches.at(-1), matches.at(-2)];
  if (last && !outer) around.table.isPartial ??= around.table.routes.length === 0;
  if (last && !outer?.children) around.table.routes.push(...below(matches.slice(0, -1), routesOf([last])));
  return { ...around, matches };
}

function below(matches: Route[], routes: ClientRoute[]): ClientRoute[] {
  const wrap = (children: ClientRoute[], { path }: Route): ClientRoute[] => [
    { path: typeof path === 'string' ? path.replace(/\*$/, '') : '', children },
  ];
  // A table inside a route goes on from that route, whether or not its paths start with a slash.
  const relative = routes.map((route) => ({ ...route, path: route.path?.replace(/^\//, '') }));
  return routes.length > 0 ? matches.reduceRight(wrap, relative) : [];
}

function routesOf(given: unknown): ClientRoute[] {
  return elementsIn(given).map((each) => {
    const { path, index, children, element, Component, lazy } = each.props ?? (each as Route);
    return {
      path: typeof path === 'string' && !index ? path : '',
      hasView: Boolean(element ?? Component ?? lazy),
      redirects: isRedirect(element),
      children: routesOf(children),
    };
  });
}

/** A guard may have a `to` too, among other props. */
function isRedirect(element: Route['element']): boolean {
  const names = Object.keys(element?.props ?? {});
  return names.includes('to') && names.every((name) => ['to', 'replace', 'state', 'relative'].includes(name));
}

/** Out of their lists and fragments. */
function elementsIn(given: unknown): ReactElement[] {
  if (Array.isArray(given)) return given.flatMap(elementsIn);
  if (!given || typeof given !== 'object') return [];
  const { type, props } = given as ReactElement & { type?: unknown };
  return type === Symbol.for('react.fragment') ? elementsIn(props?.children) : [given];
}

function isRouteElement({ props }: ReactElement): boolean {
  if (!props || typeof props !== 'object') return false;
  const isPlaced = typeof props.path === 'string' || props.index === true;
  return (isPlaced && ('element' in props || 'Component' in props || 'lazy' in props)) || isGroup(props);
}

function isGroup(props: Route): boolean {
  const names = Object.keys(props);
  const hasOnlyRouteProps = names.every((name) => ['children', 'path', 'element', 'Component'].includes(name));
  return hasOnlyRouteProps && names.length > 1 && elementsIn(props.children).some(isRouteElement);
}
