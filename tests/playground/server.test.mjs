import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { brotliCompressSync, gzipSync } from 'node:zlib';

import { PACKAGE } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';
import { startServer } from './support.mjs';

const FOLDER = join(PACKAGE, 'pkg', 'playground');
const address = new URL(await startServer());

// `fetch` would tidy the path before sending it.
const statusOf = (path, headers) =>
  new Promise((resolve, reject) => {
    const options = { host: address.hostname, port: address.port, path, headers, agent: false };
    get(options, (response) => resolve(response.resume().statusCode)).on('error', reject);
  });

test("it serves the page, and the hook's own wasm", async () => {
  assert.match(await (await fetch(address)).text(), /<title>CORA playground/);
  const served = Buffer.from(await (await fetch(new URL('hook.wasm', address))).arrayBuffer());
  assert.ok(served.equals(readFileSync(join(PACKAGE, 'pkg', 'hook.wasm'))));
});

test('it listens on loopback alone', { skip: process.platform !== 'linux' }, () => {
  const port = Number(address.port).toString(16).toUpperCase().padStart(4, '0');
  const sockets = readFileSync('/proc/net/tcp', 'utf8').split('\n');
  const listening = sockets.map((line) => line.trim().split(/\s+/)).filter((fields) => fields[3] === '0A');
  const bound = listening.map((fields) => fields[1]).filter((local) => local.endsWith(`:${port}`));
  assert.deepEqual(bound, [`0100007F:${port}`]);
});

test('it serves nothing outside its folder, and outlives odd requests', async () => {
  const outside = ['/../bin.cjs', '/%2e%2e/bin.cjs', '/..%2fbin.cjs', '/..\\bin.cjs', `/${PACKAGE}/package.json`];
  for (const path of [...outside, '/%', '/%00']) assert.equal(await statusOf(encodeSpaces(path)), 404, path);
  assert.equal(await statusOf('/page.js', { range: 'bytes=9-2' }), 200);
});

test('a port that is in use, or is no port, is named', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  await new Promise((resolve) => holder.on('listening', resolve));
  const { port } = holder.address();
  const taken = await project().cora(['playground', '--port', String(port)]);
  holder.close();
  assert.equal(taken.code, 2);
  assert.match(taken.stderr, new RegExp(`^Cannot listen on port ${port}: it is in use`));
  const wrong = await project().cora(['playground', '--port', '80a']);
  assert.deepEqual([wrong.code, /from 0 to 65535/.test(wrong.stderr)], [2, true]);
});

slowTest('the whole folder is at most 600 KB compressed', (context) => {
  const files = readdirSync(FOLDER).map((name) => readFileSync(join(FOLDER, name)));
  const [brotli, gzip] = [brotliCompressSync, gzipSync].map((compress) =>
    files.reduce((sum, file) => sum + compress(file).length, 0),
  );
  context.diagnostic(`${brotli} bytes with Brotli, ${gzip} with gzip`);
  assert.ok(brotli <= 600_000, `${brotli} bytes`);
});

function encodeSpaces(path) {
  return path.replaceAll(' ', '%20');
}
