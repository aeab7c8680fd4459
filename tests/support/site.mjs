import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { after } from 'node:test';

import { importBundle } from './package.mjs';
import { project } from './project.mjs';
import { PLAIN_RULES } from './rules.mjs';

/** A page that passes every rule, but for what `body` adds. */
export const page = (body, head = '') =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Test</title>${head}</head><body>${body}</body></html>`;

export const UNNAMED = '<button style="width:40px;height:40px"></button>';

/** Serves routes on loopback. A route is HTML, or a function of the request and the response. */
export async function serve(routes) {
  const server = createServer((request, response) => {
    const route = routes[request.url.split('?')[0]];
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (typeof route === 'function') route(request, response);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  process.on('beforeExit', () => server.closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves the page that Vite has built in a project, with its scripts and styles. */
export function serveBuild(app) {
  const asset = (path) => (_, response) =>
    response
      .setHeader('content-type', path.endsWith('.css') ? 'text/css' : 'text/javascript')
      .end(app.read(`dist${path}`));
  const paths = readdirSync(app.path('dist/assets')).map((name) => `/assets/${name}`);
  return serve({ '/': app.read('dist/index.html'), ...Object.fromEntries(paths.map((path) => [path, asset(path)])) });
}

/**
 * One browser for a test file, by default the one that CORA finds. Gives a function that captures an address, with
 * `PLAIN_RULES` unless its config has `rules`.
 */
export async function sharedBrowser(executablePath = process.env.CORA_BROWSER) {
  const { Browser } = await importBundle('browser');
  const browser = new Browser();
  after(() => browser.close());
  const { root } = project();
  const settings = { executablePath };
  return (url, { config, ...request } = {}) =>
    browser.capture({
      root,
      url,
      ...request,
      config: { rules: PLAIN_RULES, ...config, browser: { ...settings, ...config?.browser } },
    });
}

/** The rules that a capture's elements fail, once for each element. */
export const failed = ({ findings }) =>
  findings.filter(({ review }) => !review).map(({ rule }) => rule.replace('axe/', ''));

/** Where a finding's element is written, and then each place where its component is used. */
export function sitesOf(capture, finding) {
  const chain = capture.chains[capture.elements[finding.element].chain] ?? [];
  return chain.map(({ file, line, name }) => `${file}${line ? `:${line}` : ''} ${name}`);
}
