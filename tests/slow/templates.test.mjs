// Real template engines. `tests/core/templates.rs` has the other languages.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { connectFor } from '../apps/framework.mjs';
import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { page, serve } from '../support/site.mjs';
import { checkEdit } from '../support/stacks.mjs';

const load = createRequire(join(REPOSITORY, 'tests/packages/stacks/package.json'));
const BRACES = ['{{ body }}', '{% for order in orders %}', '{{ order }}', '{% endfor %}'];
const ENGINES = {
  njk: [(text, data) => load('nunjucks').configure({ autoescape: false }).renderString(text, data), ...BRACES],
  liquid: [(text, data) => new (load('liquidjs').Liquid)().parseAndRenderSync(text, data), ...BRACES],
  hbs: [
    (text, data) => load('handlebars').compile(text)(data),
    '{{{body}}}',
    '{{#each orders}}',
    '{{this}}',
    '{{/each}}',
  ],
  ejs: [
    (text, data) => load('ejs').render(text, data),
    '<%- body %>',
    '<% for (const order of orders) { %>',
    '<%= order %>',
    '<% } %>',
  ],
};

for (const [extension, [render, body, each, order, end]] of Object.entries(ENGINES)) {
  test(`an edit of a .${extension} partial goes from its scan to a verified fix`, async (t) => {
    const app = project({
      [`views/layout.${extension}`]: page(`<a href="/orders">Orders</a>\n<main>${body}</main>`),
      [`views/home.${extension}`]: '<h1>Welcome to the shop</h1>',
      [`views/orders.${extension}`]: `<ul class="open-orders">${each}\n<li>${order}\n<b>Paid</b></li>${end}</ul>`,
    });
    const view = (name, data) => render(app.read(`views/${name}.${extension}`), data);
    const route = (name) => (_, response) => response.end(view('layout', { body: view(name, { orders: [7, 8] }) }));
    app.write('cora.config.json', { baseUrl: await serve({ '/': route('home'), '/orders': route('orders') }) });
    const mcp = await connectFor(t, app);
    assert.deepEqual((await mcp.scan()).issues, []);
    await checkEdit(app, mcp, { file: `views/orders.${extension}`, anchor: '<b>', line: 3, routes: ['/orders'] });
  });
}
