import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';

import { causeOf, CoraError } from '../error.js';
import { PKG } from '../package.js';

const LOOPBACK = '127.0.0.1';

/** Serves the built page, and gives its address. */
export async function serve(port: number): Promise<string> {
  // sirv lists the folder once, so a request's path never reaches the file system.
  const files = sirv(join(PKG, 'playground'), { maxAge: 0 });
  const server = createServer((request, response) => {
    // sirv throws on a range that ends before it starts.
    delete request.headers.range;
    files(request, response);
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : causeOf(error);
    throw new CoraError(`Cannot listen on port ${port}: ${cause}. Name another, or leave --port out for a free one.`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
