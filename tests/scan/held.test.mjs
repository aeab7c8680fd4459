// The real hook and the real tools together: what a scan counts for.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { claudeSession, coraTool, write } from '../support/claude-session.mjs';
import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { shop } from '../support/shop.mjs';
import { page, serve } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';

/** A fixer that has been handed `file`. */
async function fixerHolding(app, mcp, file) {
  const session = claudeSession(app);
  const fixer = session.fixer();
  await session.send(session.after(write(app.path(file), app.read(file))));
  await session.send(fixer.start());
  return {
    async scan(input) {
      const before = fixer.before(coraTool('scan', input));
      const result = await mcp.scan((await session.send(before)).hookSpecificOutput.updatedInput);
      await session.send({ ...before, hook_event_name: 'PostToolUse', tool_response: JSON.stringify(result) });
      return result;
    },
    stop: () => session.send(fixer.stop()),
    waiting: async () => /waiting for a fixer:\s+(\S+)/.exec((await app.cora(['status'])).stdout)[1],
  };
}

test('a scan counts only for the files and the states that it showed', async (t) => {
  const app = await shop();
  const mcp = await connect(app);
  t.after(mcp.close);

  const elsewhere = await fixerHolding(app, mcp, 'src/Cart.jsx');
  assert.deepEqual((await elsewhere.scan({ pages: ['/orders'] })).notOnThesePages, ['src/Cart.jsx']);
  assert.deepEqual([await elsewhere.stop(), await elsewhere.waiting()], [{}, 'src/Cart.jsx']);

  const fixer = await fixerHolding(app, mcp, 'src/Cart.jsx');
  const states = [{ press: 'Tab' }, { waitFor: 'h1' }].map((step) => ({ path: '/cart', steps: [step] }));
  const { pages, notOnThesePages } = await fixer.scan({ pages: states });
  assert.deepEqual([pages.map(({ name }) => name), notOnThesePages], [['press Tab', 'wait for h1'], []]);
  app.write('src/Cart.jsx', `${app.read('src/Cart.jsx')}\n`);
  await fixer.scan({ pages: ['/cart'] });
  assert.match((await fixer.stop()).reason, /scan again:\n- \/cart \(press Tab\)\n- \/cart \(wait for h1\)$/);
});

slowTest('a build that names no files counts for those that the fixer holds', async (t) => {
  const baseUrl = await serve({ '/about': page('<h1>About</h1>') });
  const app = project({ 'cora.config.json': { baseUrl }, 'src/Cart.jsx': 'export const Cart = () => <p />;' });
  const mcp = await connect(app);
  t.after(mcp.close);
  const fixer = await fixerHolding(app, mcp, 'src/Cart.jsx');
  await fixer.scan({ pages: ['/about'] });
  assert.deepEqual([await fixer.stop(), await fixer.waiting()], [{}, 'none']);
});

slowTest('a file that was edited after the build that is served is named', async (t) => {
  let built = new Date(Date.now() - 60_000);
  const baseUrl = await serve({
    '/': page('<h1>Cart</h1><script src="/app.js"></script>'),
    '/app.js': (_, response) => response.writeHead(200, { 'last-modified': built.toUTCString() }).end(),
  });
  const app = project({ 'cora.config.json': { baseUrl }, 'src/Cart.jsx': '<p />', 'cart.j2': '<p></p>' });
  const mcp = await connect(app);
  t.after(mcp.close);
  const newer = async () => (await mcp.scan({ pages: ['/'], files: ['src/Cart.jsx', 'cart.j2'] })).newerThanBuild;
  assert.deepEqual(await newer(), ['src/Cart.jsx']);
  built = new Date();
  assert.equal(await newer(), undefined);
});
