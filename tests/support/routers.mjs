// One app, written for each client router. Only `/orders` and, in a closed part of that, `/orders/7` are linked.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';

import { build } from 'esbuild';

import { REPOSITORY } from './package.mjs';
import { project } from './project.mjs';
import { scanHere } from './scan.mjs';
import { page } from './site.mjs';

const views = (prefix) => `
  export const Home = () => <><h1>Shop</h1><a href="${prefix}/orders">Orders</a></>;
  export const Orders = () => <><h1>Orders</h1><Latest /></>;
  export const titled = (title) => () => <h1>{title}</h1>;
  function Latest() {
    const show = ({ target }) => target.insertAdjacentHTML('afterend', '<p><a href="${prefix}/orders/7">Order 7</a></p>');
    return <button onClick={show}>Latest</button>;
  }`;
const LAZY = `export default () => <><h1>Billing</h1><button style={{ width: '40px', height: '40px' }} /></>;`;
const REACT = `import { lazy, Suspense } from 'react';
  import { createRoot } from 'react-dom/client';
  import { Home, Orders, titled } from 'views';
  const start = (app) => createRoot(document.getElementById('app')).render(<Suspense>{app}</Suspense>);`;
const OTHERS = `[['orders/:id', 'Order'], ['users/:id', 'User'], ['oops', 'Something went wrong'], ['logout', 'Bye']]`;

export const reactData = (from, create = 'createBrowserRouter') => `${REACT}
  import { ${create}, Navigate, Outlet, RouterProvider } from '${from}';
  const billing = { path: 'billing', lazy: async () => ({ Component: (await import('lazy')).default }) };
  start(<RouterProvider router={${create}([{ element: <main><Outlet /></main>, children: [
    { index: true, Component: Home }, { path: 'orders', Component: Orders },
    { path: 'settings', element: <Outlet />, children: [{ path: 'profile', Component: titled('Profile') }, billing] },
    ...${OTHERS}.map(([path, title]) => ({ path, Component: titled(title) })),
    { path: 'old', element: <Navigate to="/" /> }, { path: '*', Component: titled('Page not found') },
  ] }])} />);`;

export const reactElements = (from, Router = 'BrowserRouter', base = '') => `${REACT}
  import { ${Router}, Navigate, Outlet, Route, Routes } from '${from}';
  const Billing = lazy(() => import('lazy'));
  const Settings = () => <Routes><Route path="/profile" Component={titled('Profile')} /><Route path="billing" element={<Billing />} /></Routes>;
  start(<${Router} basename="${base}"><Routes><Route element={<main><Outlet /></main>}>
    <Route index element={<Home />} /><Route path="orders" element={<Orders />} /><Route path="settings/*" element={<Settings />} />
    <>{${OTHERS}.map(([path, title]) => <Route key={path} path={path} Component={titled(title)} />)}</>
    <Route path="old" element={<Navigate to="/" />} /><Route path="*" Component={titled('Page not found')} />
  </Route></Routes></${Router}>);`;

export const tanStack = (create = 'createBrowserHistory') => `${REACT}
  import { ${create}, createRootRoute, createRoute, createRouter, lazyRouteComponent, Outlet, redirect, RouterProvider } from '@tanstack/react-router';
  const root = createRootRoute({ component: () => <main><Outlet /></main> });
  const route = (path, component, parent = root, more) => createRoute({ getParentRoute: () => parent, path, component, ...more });
  const settings = route('settings', Outlet);
  const routeTree = root.addChildren([route('/', Home), route('orders', Orders),
    settings.addChildren([route('profile', titled('Profile'), settings), route('billing', lazyRouteComponent(() => import('lazy')), settings)]),
    ...${OTHERS}.map(([path, title]) => route(path.replace(':', '$'), titled(title))),
    route('old', Home, root, { beforeLoad() { throw redirect({ to: '/' }) } })]);
  start(<RouterProvider router={createRouter({ routeTree, history: ${create}() })} />);`;

export const vueRouter = (create = 'createWebHistory') => `import { createApp } from 'vue';
  import { ${create}, createRouter, RouterView } from 'vue-router';
  import { Home, Orders, titled } from 'views';
  const view = (render) => ({ render });
  const billing = { path: 'billing', component: async () => view((await import('lazy')).default) };
  const routes = [{ path: '/', component: view(Home) }, { path: '/orders', component: view(Orders) },
    { path: '/settings', component: RouterView, children: [{ path: 'profile', component: view(titled('Profile')) }, billing] },
    ...${OTHERS}.map(([path, title]) => ({ path: '/' + path, component: view(titled(title)) })),
    { path: '/old', redirect: '/' }, { path: '/:rest(.*)*', component: view(titled('Page not found')) }];
  createApp(view(() => <main><RouterView /></main>)).use(createRouter({ history: ${create}(), routes })).mount('#app');`;

/** Builds the app from a folder of `tests/packages`, and scans it with no `targets`. `prefix` stands before its routes. */
export async function checkRouter(packages, source, prefix = '') {
  const resolveDir = join(REPOSITORY, 'tests/packages', packages);
  const modules = { views: views(prefix), lazy: LAZY };
  const setup = ({ onResolve, onLoad }) => {
    onResolve({ filter: /^(views|lazy)$/ }, ({ path }) => ({ path, namespace: 'own' }));
    onLoad({ filter: /./, namespace: 'own' }, ({ path }) => ({ contents: modules[path], loader: 'jsx', resolveDir }));
  };
  const { outputFiles } = await build({
    stdin: { contents: source, loader: 'jsx', resolveDir },
    ...{
      bundle: true,
      minify: true,
      write: false,
      format: 'esm',
      logLevel: 'error',
      plugins: [{ name: 'own', setup }],
    },
    ...{ jsx: 'automatic', jsxImportSource: source.includes('vue-router') ? 'vue' : 'react' },
  });
  const files = { '/app.js': ['text/javascript', outputFiles[0].text] };
  const shell = ['text/html', page('<div id="app"></div><script type="module" src="/app.js"></script>')];
  const server = createServer(({ url }, response) => {
    const [type, text] = files[url] ?? shell;
    response.setHeader('content-type', type).end(text);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}${prefix.replace('/#', '')}/`;
  const app = project({ 'cora.config.json': { baseUrl, rules: { '*': 'off', 'axe/button-name': 'error' } } });
  assertWholeApp(await scanHere(app.useDefaultRules()), prefix);
}

export function assertWholeApp({ exitCode, pages, issues, coverage }, prefix = '') {
  const inApp = (route) => route.replace(prefix, '') || '/';
  const routes = pages.map(({ route, status }) => `${inApp(route)} ${status}`);
  const wanted = ['/', '/orders', '/orders/7', '/settings/billing', '/settings/profile'];
  assert.deepEqual(
    routes.sort(),
    wanted.map((route) => `${route} scanned`),
  );
  assert.deepEqual([exitCode, issues.flatMap((issue) => issue.routes.map(inApp))], [1, ['/settings/billing']]);
  assert.deepEqual(coverage.routes.left.map(({ route, reason }) => `${inApp(route)}: ${reason}`).sort(), [
    '/logout: it looks like an action',
    '/oops: it shows an error view ("Something went wrong")',
    '/users/[id]: no link fits it',
  ]);
}
