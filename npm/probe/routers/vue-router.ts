import type { ClientRoute, RouteTable } from '#wasm/tools';

import { MARK, mountOf } from './mount.js';

interface Route {
  path: string;
  redirect?: unknown;
  component?: unknown;
  components?: object | null;
  children?: Route[];
  aliasOf?: unknown;
}

interface Router {
  getRoutes(): Route[];
  options: { history: { createHref(path: string): string } };
}

export function vueTables(): RouteTable[] {
  return [...document.querySelectorAll('[data-v-app], #app, #__nuxt')].flatMap((root) => {
    const app = Reflect.get(root, '__vue_app__') as { config: { globalProperties: { $router?: Router } } } | undefined;
    const router = app?.config.globalProperties.$router;
    if (!router) return [];
    const { history } = router.options;
    const mount = mountOf(history.createHref(MARK));
    // Each has its whole path, those that were added later too.
    const routes = router.getRoutes().filter(({ aliasOf }) => !aliasOf);
    return mount === undefined ? [] : { syntax: 'colons', mount, routes: routes.map(routeOf) };
  });
}

function routeOf({ path, redirect, component, components, children = [] }: Route): ClientRoute {
  return {
    path,
    hasView: Boolean(component ?? components),
    redirects: Boolean(redirect),
    children: children.map(routeOf),
  };
}
