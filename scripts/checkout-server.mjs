import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.svg': 'image/svg+xml',
  '.xhtml': 'application/xhtml+xml',
  '.xml': 'text/xml',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
};
/** What a page would load from another site, or refresh to. A link to one is left as it is. */
const ELSEWHERE =
  /((?:\bsrc|\bdata|\bposter|<link\b[^>]*\bhref)\s*=\s*["']|url[=(]["']?|@import ["'])(?:https?:)?\/\//gi;

/** Serves a folder of public test pages under `base`, and keeps their requests on this machine. Gives its address. */
export async function serveCheckout(folder, base = '/') {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const body = await readFile(join(folder, pathname.replace(base, '/'))).catch(() => undefined);
    const type = TYPES[extname(pathname)];
    if (!body) return response.writeHead(404).end('Not found');
    const headers = {
      ...(type && { 'content-type': `${type}; charset=utf-8` }),
      'content-security-policy': "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'",
    };
    response.writeHead(200, headers).end(type ? body.toString().replace(ELSEWHERE, '$1/elsewhere/') : body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}${base}`;
}
