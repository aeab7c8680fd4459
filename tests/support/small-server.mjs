// An app of one page, with a server that CORA starts.
import assert from 'node:assert/strict';

import { connect } from './mcp.mjs';
import { project } from './project.mjs';
import { freePort } from './shop.mjs';
import { page, UNNAMED } from './site.mjs';

/** Serves `index.html` on the given port, or on any other where that is taken. It ignores a polite request to end. */
const SERVER = `
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';

appendFileSync('starts', process.pid + '\\n');
if (process.argv[3] === 'stubborn') process.on('SIGTERM', () => {});
let requests = 0;
const server = createServer((request, response) => {
  if (process.argv[3] === 'loading' && requests++ < 5) return response.writeHead(503).end('Loading');
  if (process.argv[3] !== 'silent') response.setHeader('content-type', 'text/html').end(readFileSync('index.html'));
});
server.once('error', () => server.listen(0, '127.0.0.1'));
server.on('listening', () => console.log('  \\x1b[1mLocal\\x1b[22m: http://127.0.0.1:\\x1b[1m' + server.address().port + '\\x1b[22m/'));
server.listen(process.argv[2], '127.0.0.1');
`;

export async function site(mood = '') {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const config = { baseUrl: url, server: { command: `node server.mjs ${port} ${mood}` } };
  const app = project({ 'server.mjs': SERVER, 'index.html': page('<h1>Teas</h1>'), 'cora.config.json': config });
  return Object.assign(app, { port, url, config, starts: () => app.read('starts').trim().split('\n').map(Number) });
}

/** Reads its page once, and writes a log and a record for each request. */
const CACHING_SERVER = `
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';

appendFileSync('starts', process.pid + '\\n');
const html = readFileSync(process.argv[3]);
createServer((request, response) => {
  for (const file of ['access.log', 'shop.sqlite3', 'visits.json']) appendFileSync(file, '1');
  response.setHeader('content-type', 'text/html').end(html);
}).listen(process.argv[2], '127.0.0.1');
`;

export async function assertRestartsAfterEdits(t, served, build = '') {
  const app = await site();
  app.write('server.mjs', CACHING_SERVER);
  app.write('cora.config.json', {
    ...app.config,
    server: { command: `${build}node server.mjs ${app.port} ${served}` },
  });
  if (build) {
    app.write('.gitignore', 'made\n');
    app.write(served, 'An earlier build');
    await app.run('git', ['init']);
  }
  const mcp = await connect(app);
  t.after(mcp.close);
  assert.deepEqual((await mcp.scan()).issues, []);

  app.write('index.html', page(`<h1>Teas</h1>${UNNAMED}`));
  const { issues } = await mcp.scan({ files: ['index.html'] });
  assert.equal(issues.length, 1);
  app.write('index.html', page(`<h1>Teas</h1>${UNNAMED.replace('></', '>Buy</')}`));
  assert.equal((await mcp.verify(issues[0].id)).outcome, 'fixed');
  await mcp.scan();
  assert.equal(app.starts().length, 3);
}
