// Only a development build of Angular shows its injectors.
import type { ClientRoute, RouteTable } from '#wasm/tools';

import { angularTools } from '../frameworks/angular.js';
import { startTimer } from '../timers.js';
import { MARK, mountOf } from './mount.js';

interface Route {
  path?: string;
  outlet?: string;
  matcher?: unknown;
  redirectTo?: unknown;
  component?: unknown;
  loadComponent?: unknown;
  children?: Route[];
  loadChildren?: () => unknown;
  _loadedRoutes?: Route[];
}

interface Router {
  config: Route[];
  location: { prepareExternalUrl(path: string): string };
}

/** What `loadChildren` may give, and what an `NgModule` imports. */
interface Loaded {
  default?: unknown;
  ɵinj?: { imports?: unknown[] };
  providers?: { multi?: boolean; useValue?: unknown }[];
}

/** A dev server may compile the module first. */
const IMPORT_MS = 20_000;
const DEEPEST = 12;

export async function angularTables(loadsLazy: boolean): Promise<RouteTable[]> {
  const router = findRouter();
  const mount = router && mountOf(router.location.prepareExternalUrl(MARK));
  if (!router || mount === undefined) return [];
  const routes = await routesOf(router.config, loadsLazy, 0);
  return [{ syntax: 'colons', mount, routes, isPartial: hasMatcher(router.config) }];
}

function hasMatcher(routes: Route[]): boolean {
  return routes.some(({ matcher, children, _loadedRoutes: loaded }) => matcher ?? hasMatcher(children ?? loaded ?? []));
}

function findRouter(): Router | undefined {
  const [tools, root] = [angularTools(), document.querySelector('[ng-version]')];
  const injectors = root && tools?.ɵgetInjectorResolutionPath?.(tools.getInjector(root));
  const services = (injectors ?? []).flatMap(({ records }) =>
    [...(records?.values() ?? [])].map((each) => each?.value),
  );
  return services.find((each): each is Router => each instanceof Object && 'config' in each && 'navigateByUrl' in each);
}

function routesOf(routes: Route[], loadsLazy: boolean, depth: number): Promise<ClientRoute[]> {
  const inAddress = routes.filter(
    ({ outlet = 'primary', matcher }) => outlet === 'primary' && !matcher && depth < DEEPEST,
  );
  const describe = async (route: Route): Promise<ClientRoute> => {
    const children = route.children ?? route._loadedRoutes ?? (loadsLazy ? await lazyRoutes(route) : undefined);
    return {
      path: route.path ?? '',
      hasView: Boolean(route.component ?? route.loadComponent) && !route.loadChildren,
      redirects: route.redirectTo !== undefined,
      hasUnknownChildren: !children && route.loadChildren !== undefined && loadsLazy,
      children: await routesOf(children ?? [], loadsLazy, depth + 1),
    };
  };
  return Promise.all(inAddress.map(describe));
}

async function lazyRoutes({ loadChildren }: Route): Promise<Route[] | undefined> {
  const late = new Promise((resolve) => startTimer(resolve, IMPORT_MS));
  // One that injects a service fails outside the router. Its page is loaded then, which makes the router load it.
  const loaded = await Promise.race([Promise.resolve().then(loadChildren), late]).catch(() => undefined);
  const content = (loaded as Loaded | undefined)?.default ?? loaded;
  if (Array.isArray(content)) return content as Route[];
  return (content as Loaded | undefined)?.ɵinj && routesInModule(content, new Set());
}

/** `RouterModule.forChild` provides them as one of several values. */
function routesInModule(imported: unknown, seen: Set<unknown>): Route[] {
  if (!imported || seen.has(imported)) return [];
  seen.add(imported);
  if (Array.isArray(imported)) return imported.flatMap((each) => routesInModule(each, seen));
  const { ɵinj: module, providers = [] } = imported as Loaded;
  const values = providers.flatMap(({ multi, useValue }) =>
    multi && Array.isArray(useValue) ? (useValue as Route[]) : [],
  );
  return [...values.filter((each) => typeof each?.path === 'string'), ...routesInModule(module?.imports, seen)];
}
