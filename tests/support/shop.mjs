import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';

import { REPOSITORY } from './package.mjs';
import { project } from './project.mjs';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A copy of the example app with CORA installed, on a port of its own. Its server is not started. */
export async function shop(config = {}) {
  const app = project();
  cpSync(join(REPOSITORY, 'examples', 'shop'), app.root, {
    recursive: true,
    filter: (path) => !['node_modules', '.cora'].includes(basename(path)),
  });
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  app.write('cora.config.json', {
    ...JSON.parse(app.read('cora.config.json')),
    baseUrl: url,
    server: { command: `npm run dev -- --host 127.0.0.1 --port ${port} --strictPort` },
    ...config,
  });
  return Object.assign(app.usePackagesOf('examples/shop').installCora(), { url, port });
}
