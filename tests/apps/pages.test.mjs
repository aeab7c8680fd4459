import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { page, serve } from '../support/site.mjs';
import { routes } from './support.mjs';

test('pages come from the sitemap and from links, and nothing is submitted or signed out of', async () => {
  const asked = [];
  const trap = (request, response) => (asked.push(request.url), response.end(page('<h1>Trap</h1>')));
  const elsewhere = await serve({ '/': trap });
  const links = {
    '/teas': 'Teas',
    '/old': 'Old',
    '/gone': 'Gone',
    '/logout': 'Leave',
    '/bye': 'Sign out',
    '/delete_item/7': 'Bin',
    '/go': 'Go',
    '/docs/node.js': 'Node',
    '/menu.pdf': 'Menu',
    '/teas?kind=green': 'Green teas',
    [elsewhere]: 'Away',
  };
  const items = Object.entries(links).map(([href, text]) => `<p><a href="${href}">${text}</a></p>`);
  items.push('<p><a href="/ask" onclick="return confirm(1)">Tidy up</a></p>');
  const redirect = (location) => (_, response) => response.writeHead(301, { location }).end();
  const baseUrl = await serve({
    '/': page(`${items.join('')}<form action="/order"><button>Order</button></form>`),
    '/teas': page('<h1>Teas</h1>'),
    '/new': page('<h1>New</h1>'),
    '/unlinked': page('<h1>Unlinked</h1>'),
    '/docs/node.js': page('<h1>Node</h1>'),
    '/menu.pdf': (_, response) => response.setHeader('content-type', 'application/pdf').end(),
    '/old': redirect('/new'),
    '/go': redirect('/on'),
    '/on': redirect('/orders/7/destroy'),
    '/sitemap.xml': redirect('/maps.xml'),
    '/maps.xml': '<sitemapindex><sitemap><loc>https://teas.example/a.xml.gz</loc></sitemap></sitemapindex>',
    '/a.xml.gz': (_, response) =>
      response.end(gzipSync('<urlset><url><loc>https://teas.example/unlinked</loc></url></urlset>')),
    ...{
      '/logout': trap,
      '/bye': trap,
      '/order': trap,
      '/delete_item/7': trap,
      '/orders/7/destroy': trap,
      '/ask': trap,
    },
  });
  const result = await scanHere(project({ 'cora.config.json': { baseUrl } }));
  assert.deepEqual(routes(result), ['/', '/docs/node.js', '/new', '/teas', '/teas?kind=green', '/unlinked']);
  assert.deepEqual([result.exitCode, asked], [0, []]);
  assert.match(result.notes.join('\n'), /already running|outside this project/);
  assert.match(result.notes.join('\n'), /Passed over.*\/old.*\/gone/);
  assert.match(
    result.notes.join('\n'),
    /change data: \/ask, \/bye, \/delete_item\/7, \/logout, \/orders\/7\/destroy\./,
  );
});

test("the credentials of `baseUrl` go to the app's own sitemaps, and are in no note or progress", async () => {
  const asked = [];
  const elsewhere = await serve({ '/sitemap.xml': (request, response) => (asked.push(request.url), response.end()) });
  const guarded = (text) => (request, response) =>
    request.headers.authorization === `Basic ${btoa('baker:sour%dough9')}`
      ? response.end(text)
      : response.writeHead(401).end();
  const origin = await serve({
    '/': page('<h1>Bakery</h1>'),
    '/rye': page('<h1>Rye</h1>'),
    '/robots.txt': guarded('Sitemap: /map.xml'),
    '/map.xml': guarded('<urlset><url><loc>https://bakery.example/rye</loc></url></urlset>'),
    '/sitemap.xml': (_, response) => response.writeHead(302, { location: `${elsewhere}/sitemap.xml` }).end(),
  });
  const app = project({ 'cora.config.json': { baseUrl: origin.replace('//', '//baker:sour%dough9@') } });
  const { stdout, stderr } = await app.cora(['scan', '--format', 'json']);
  assert.deepEqual([routes(JSON.parse(stdout)), asked], [['/', '/rye'], []]);
  assert.match(stdout, /Sitemaps that were not read/);
  assert.doesNotMatch(stdout + stderr + app.read('.cora/pages.json'), /dough9/);
});
