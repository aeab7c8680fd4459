import assert from 'node:assert/strict';
import { test } from 'node:test';

import { connectFor } from '../apps/framework.mjs';
import { freePort } from '../support/shop.mjs';
import { page } from '../support/site.mjs';
import { stackApp } from '../support/stacks.mjs';

const CART = `import { useState } from 'react';
export function Cart({ label }) {
  const [code, setCode] = useState('');
  if (label === 'throws') throw new Error('No cart');
  return <div><input aria-label="Code" style={{ height: 30 }} onChange={({ target }) => setCode(target.value)} />
    {code === 'tea' && <button style={{ width: 40, height: 40 }} aria-label={label} />}</div>;
}`;
const STORIES = `import { Cart } from './Cart.jsx';
export default { title: 'Cart', component: Cart };
const play = async ({ canvas, userEvent }) => {
  await new Promise((resolve) => { const wait = setInterval(() => resolve(clearInterval(wait)), 1500) });
  await userEvent.type(canvas.getByRole('textbox'), 'tea');
};
export const Empty = {};
export const Loading = { render: () => <p>Loading…</p> };
export const WithCode = { play };
export const Throws = { args: { label: 'throws' } };
export const PlayThrows = { play: ({ canvas }) => canvas.getByText('Nowhere') };`;

test('Storybook', async (t) => {
  const app = stackApp({
    'package.json': { type: 'module', scripts: { storybook: `storybook dev -p ${await freePort()}` } },
    '.storybook/main.js': `export default { framework: '@storybook/react-vite', stories: ['../src/*.stories.jsx'] };`,
    'vite.config.js': `import react from '@vitejs/plugin-react';\nexport default { plugins: [react()] };`,
    'src/Cart.jsx': CART,
    'src/Cart.stories.jsx': STORIES,
  }).useDefaultRules();
  await app.cora(['init', '--agent', 'claude']);
  const mcp = await connectFor(t, app);
  const outline = ({ pages, issues }) => [
    pages.map(({ route, reason }) => (reason ? `${route}: ${/^[^:]+: .{7}/.exec(reason)}` : route)).sort(),
    issues.map(({ rule, source, routes }) => `${rule} ${source} ${routes}`),
  ];
  const all = [
    [
      'story:cart--empty',
      'story:cart--loading',
      'story:cart--play-throws: the story threw an error: Unable ',
      'story:cart--throws: the story threw an error: No cart',
      'story:cart--with-code',
    ],
    ['axe/button-name src/Cart.jsx:6 story:cart--with-code'],
  ];

  await t.test('each story is scanned after its play function, by the config that init wrote', async () => {
    assert.deepEqual(outline(await mcp.scan()), all);
  });

  await t.test('a file that no page renders is checked through its stories, and its fix is verified', async () => {
    app.write('index.html', page('<main><h1>Shop</h1></main>'));
    const server = { command: `vite --port ${await freePort()}` };
    app.usePlainRules();
    app.write('cora.config.json', { ...JSON.parse(app.read('cora.config.json')), server });
    const result = await mcp.scan({ files: ['src/Cart.jsx'] });
    assert.deepEqual([outline(result)[1], result.unrendered], [all[1], []]);
    app.write('src/Cart.jsx', CART.replace('aria-label={label}', 'aria-label="Redeem the code"'));
    const { outcome, reason } = await mcp.verify(result.issues[0].id);
    assert.equal(outcome, 'fixed', reason);
    assert.deepEqual(outline(await mcp.scan({ pages: ['story:cart--with-code'] })), [['story:cart--with-code'], []]);
  });
});
