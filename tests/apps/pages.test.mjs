import assert from 'node:assert/strict';
import { test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { shop } from '../support/shop.mjs';
import { page, serve } from '../support/site.mjs';
import { routes, scan } from './support.mjs';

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
    [elsewhere]: 'Away',
  };
  const items = Object.entries(links).map(([href, text]) => `<p><a href="${href}">${text}</a></p>`);
  const baseUrl = await serve({
    '/': page(`${items.join('')}<form action="/order"><button>Order</button></form>`),
    '/teas': page('<h1>Teas</h1>'),
    '/new': page('<h1>New</h1>'),
    '/unlinked': page('<h1>Unlinked</h1>'),
    '/old': (_, response) => response.writeHead(301, { location: '/new' }).end(),
    '/sitemap.xml': '<urlset><url><loc>https://teas.example/unlinked</loc></url></urlset>',
    ...{ '/logout': trap, '/bye': trap, '/order': trap },
  });
  const result = await scan(project({ 'cora.config.json': { baseUrl } }));
  assert.deepEqual(routes(result), ['/', '/new', '/teas', '/unlinked']);
  assert.deepEqual([result.exitCode, asked], [0, []]);
  assert.match(result.notes.join('\n'), /already running|outside this project/);
  assert.match(result.notes.join('\n'), /Passed over.*\/old.*\/gone/);
});

test('an edit of a shared stylesheet loads twenty pages, and names those left out', async (t) => {
  const app = await shop({ targets: undefined });
  app.write(
    'src/App.jsx',
    `const numbers = [...Array(24).keys()];
     export const App = () => numbers.map((number) => <p key={number}><a href={'/tea/' + number}>Tea {number}</a></p>);`,
  );
  const mcp = await connect(app);
  t.after(mcp.close);
  const result = await mcp.scan({ files: ['src/shop.css'] });
  assert.equal(result.pages.length, 20);
  assert.deepEqual(result.leftOut, ['/tea/19', '/tea/20', '/tea/21', '/tea/22', '/tea/23']);
  assert.deepEqual(result.unrendered, []);
});
