import assert from 'node:assert/strict';
import { test } from 'node:test';

import { connectFor } from '../apps/framework.mjs';
import { assertWholeApp } from '../support/routers.mjs';
import { freePort } from '../support/shop.mjs';
import { page, UNNAMED } from '../support/site.mjs';
import { checkEdit, stackApp } from '../support/stacks.mjs';

const CORE = `import { Component, NgModule, signal } from '@angular/core';
import { provideRouter, RouterModule, RouterOutlet, withHashLocation } from '@angular/router';\n`;
const component = (name, template, more = '', body = '') =>
  `@Component({\n  selector: 'app-${name.toLowerCase()}', ${more}\n  template: \`${template}\`,\n})\nexport class ${name} { ${body} }\n`;

const main = (features) => `${CORE}import { bootstrapApplication } from '@angular/platform-browser';
import { Orders } from './orders';
${component('App', '<main><router-outlet /></main>', 'imports: [RouterOutlet],')}
${component('Home', '<h1>Shop</h1><a routerLink="/orders">Orders</a>', 'imports: [RouterModule],')}
${component('Record', '<h1>Record</h1>')}${component('Oops', '<h1>Something went wrong</h1>')}
${component('Lost', '<h1>Page not found</h1>')}
const routes = [{ path: '', component: Home }, { path: 'orders', component: Orders },
  ...['orders/:id', 'users/:id', 'logout'].map((path) => ({ path, component: Record })),
  { path: 'settings', loadChildren: () => import('./settings').then((loaded) => loaded.SettingsModule) },
  { path: 'oops', component: Oops }, { path: 'old', redirectTo: '' }, { path: '**', component: Lost }];
bootstrapApplication(App, { providers: [provideRouter(routes, ${features})] });`;

const BUILD = { browser: 'src/main.ts', index: 'src/index.html', tsConfig: 'tsconfig.json', optimization: false };
const architect = {
  build: { builder: '@angular/build:application', options: BUILD },
  serve: { builder: '@angular/build:dev-server', options: { buildTarget: 'shop:build' } },
};
const port = await freePort();
const config = { baseUrl: `http://localhost:${port}`, server: { command: `ng serve --port ${port}` } };
const app = stackApp({
  'cora.config.json': { ...config, rules: { '*': 'off', 'axe/button-name': 'error' } },
  'package.json': { private: true },
  'angular.json': { version: 1, projects: { shop: { projectType: 'application', root: '', architect } } },
  'tsconfig.json': { compilerOptions: { target: 'ES2022', module: 'preserve', skipLibCheck: true }, include: ['src'] },
  'src/index.html': page('<app-app></app-app>', '<base href="/">'),
  'src/main.ts': main(''),
  'src/orders.ts': `${CORE}@Component({ selector: 'app-orders', imports: [RouterModule], templateUrl: './orders.html' })
    export class Orders { isOpen = signal(false) }`,
  'src/orders.html': `<h1>Orders</h1>\r\n<button (click)="isOpen.set(true)">Latest</button>\r
@if (isOpen()) { <p><a routerLink="/orders/7">Order 7</a></p> }\r\n<footer>Prices include tax</footer>`,
  'src/settings.ts': `${CORE}${component('Profile', '<h1>Profile</h1>')}
    const billing = { path: 'billing', loadComponent: () => import('./billing').then((loaded) => loaded.Billing) };
    @NgModule({ imports: [RouterModule.forChild([{ path: 'profile', component: Profile }, billing])] })
    export class SettingsModule {}`,
  'src/billing.ts': CORE + component('Billing', `<h1>Billing</h1>\n${UNNAMED}`),
}).useDefaultRules();

test('Angular', async (t) => {
  const mcp = await connectFor(t, app);
  await t.test('its routes are scanned whole, and an inline template gives its line', async () => {
    const result = await mcp.scan();
    assertWholeApp({ ...result, exitCode: 1 });
    assert.equal(result.issues[0].source, 'src/billing.ts:6');
  });
  await t.test('an edit of a template file goes from its scan to a verified fix', () =>
    checkEdit(app, mcp, { file: 'src/orders.html', anchor: '<footer>', line: 4, routes: ['/orders'] }),
  );
  await t.test('so are its routes in the hash', async () => {
    app.write('src/main.ts', main('withHashLocation()'));
    assertWholeApp({ ...(await mcp.scan()), exitCode: 1 }, '/#');
  });
});
