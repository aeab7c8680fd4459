import assert from 'node:assert/strict';
import { test } from 'node:test';

import { isOpen, startByHand, until } from '../apps/support.mjs';
import { connect } from '../support/mcp.mjs';
import { scanHere } from '../support/scan.mjs';
import { shop } from '../support/shop.mjs';
import { UNNAMED } from '../support/site.mjs';
import { assertRestartsAfterEdits, site } from '../support/small-server.mjs';

test('a server that shows a cached template is started again after an edit, and only then', (t) =>
  assertRestartsAfterEdits(t, 'index.html'));

test('a dev server that follows edits is kept', async (t) => {
  const app = await shop({ targets: ['/'] });
  const config = JSON.parse(app.read('cora.config.json'));
  app.write('cora.config.json', { ...config, server: { command: `echo once >> starts && ${config.server.command}` } });
  const mcp = await connect(app);
  t.after(mcp.close);
  await mcp.scan();
  app.write('index.html', app.read('index.html').replace('</body>', `${UNNAMED}</body>`));
  assert.ok((await mcp.scan()).issues.some(({ rule }) => rule === 'axe/button-name'));
  assert.equal(app.read('starts').trim(), 'once');
});

test('another app on the port is not taken for this one', async (t) => {
  const [app, other] = [await shop(), await shop()];
  other.write('src/App.jsx', 'export const App = () => <h1>Another app</h1>;');
  const flags = ['--host', '127.0.0.1', '--port', app.port];
  await startByHand(t, other.root, ['node_modules/vite/bin/vite.js', ...flags], app.port);
  const configure = (command) => app.write('cora.config.json', { baseUrl: app.url, server: { command } });

  configure(`vite ${flags.join(' ')}`);
  const moved = await scanHere(app);
  assert.ok(
    moved.issues.some(({ source }) => source?.startsWith('src/Orders.jsx')),
    JSON.stringify(moved),
  );
  assert.ok(moved.notes[0].includes(`since ${app.url} is a server of ${other.root}`), moved.notes[0]);

  for (const command of [`vite ${flags.join(' ')} --strictPort`, undefined]) {
    configure(command);
    await assert.rejects(scanHere(app), ({ name, message }) => name === 'CoraError' && message.includes(other.root));
  }
});

test('a server that would go into the background under an agent, as Astro does, ends with CORA', async (t) => {
  const app = await site();
  app.write(
    'astro.mjs',
    `import { spawn } from 'node:child_process';
    if (process.env.ASTRO_DEV_BACKGROUND) await import('./server.mjs');
    else spawn(process.execPath, ['server.mjs', process.argv[2]], { detached: true, stdio: 'ignore' }).unref();`,
  );
  app.write('cora.config.json', { ...app.config, server: { command: `node astro.mjs ${app.port}` } });
  t.after(async () => (await isOpen(app.port)) && process.kill(app.starts()[0]));
  assert.equal((await scanHere(app)).exitCode, 0);
  assert.equal(await isOpen(app.port), false);
});

test('a cancelled call stops waiting for a server that never answers, and the next call is served', async (t) => {
  const app = await site('silent');
  const mcp = await connect(app);
  t.after(mcp.close);
  const cancel = new AbortController();
  const call = mcp.call('scan', {}, { signal: cancel.signal });
  await until(() => isOpen(app.port));
  cancel.abort();
  await assert.rejects(call);
  await until(async () => !(await isOpen(app.port)));
  app.write('cora.config.json', { ...app.config, server: { command: `node server.mjs ${app.port}` } });
  assert.deepEqual((await mcp.scan()).pages, [{ route: '/', status: 'scanned' }]);
});
