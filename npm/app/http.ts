import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { unescape } from 'node:querystring';
import { gunzipSync } from 'node:zlib';

import type { HttpResponse } from '#wasm/tools';

import { causeOf } from '../error.js';

const CONNECT_MS = 5000;
const HELD_MS = 250;
const FETCH_MS = 60_000;
/** The most that the sitemap protocol allows. */
const MAX_BYTES = 50 << 20;
const GZIP = Buffer.from([0x1f, 0x8b]);
/** From a proxy whose app is not up yet, and from Nuxt's loading screen. */
const NOT_YET = [502, 503, 504];

/** Whether a server is there. A bare connection does not show that: a container's proxy accepts one and drops it. */
export async function answers(url: string): Promise<boolean> {
  return (await probe(url, HELD_MS)) !== 'refused';
}

/** Whether a server that is starting has got as far as serving pages. */
export async function isReady(url: string, patienceMs: number, signal?: AbortSignal): Promise<boolean> {
  const answer = await probe(url, patienceMs, signal);
  return typeof answer === 'number' && !NOT_YET.includes(answer);
}

/** One request, whose redirect is not followed. A gzipped file is unpacked. */
export async function fetchText(url: string, signal?: AbortSignal): Promise<HttpResponse> {
  let status = 0;
  try {
    const response = await respond(url, 'GET', signal);
    status = response.statusCode ?? 0;
    if (status !== 200) return { status, location: response.destroy().headers.location };
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_BYTES) return { status, failure: 'it is larger than 50 MB' };
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(chunks);
    const unpacked = GZIP.equals(bytes.subarray(0, 2)) ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes;
    return { status, text: unpacked.toString() };
  } catch (error) {
    signal?.throwIfAborted();
    return { status, failure: causeOf(error) };
  }
}

/** Whether the server says that an address is something other than a web page. Behind a login, only a browser can tell. */
export async function servesFile(url: string, signal?: AbortSignal): Promise<boolean> {
  const response = await respond(url, 'HEAD', signal).catch(() => undefined);
  const type = response?.destroy().headers['content-type'];
  return response?.statusCode === 200 && type !== undefined && !type.includes('html');
}

async function respond(url: string, method: string, signal?: AbortSignal): Promise<http.IncomingMessage> {
  const request = send(url, method, AbortSignal.any([AbortSignal.timeout(FETCH_MS), ...(signal ? [signal] : [])]));
  // A later error is the response's too.
  request.on('error', () => {});
  return ((await once(request, 'response')) as [http.IncomingMessage])[0];
}

function probe(url: string, patienceMs: number, signal?: AbortSignal): Promise<number | 'held' | 'refused'> {
  return new Promise((resolve) => {
    const request = send(url, 'GET', signal);
    const finish = (answer: Parameters<typeof resolve>[0]) => {
      clearTimeout(timer);
      request.destroy();
      resolve(answer);
    };
    let timer = setTimeout(() => finish('refused'), CONNECT_MS);
    request.on('socket', (socket) =>
      socket.once('connect', () => {
        clearTimeout(timer);
        timer = setTimeout(() => finish('held'), patienceMs);
      }),
    );
    request.on('response', ({ statusCode = 0 }) => finish(statusCode)).on('error', () => finish('refused'));
  });
}

function send(url: string, method: string, signal?: AbortSignal): http.ClientRequest {
  const address = new URL(url);
  // A browser sends every such name to loopback, which the system's resolver may not.
  if (address.hostname.endsWith('.localhost')) address.hostname = 'localhost';
  const { username, password } = address;
  // Node's own decoding would throw on a password with a bare `%`.
  const auth = username || password ? `${unescape(username)}:${unescape(password)}` : undefined;
  address.username = address.password = '';
  // Dev servers sign their own certificates, but a password leaves this machine only for a server that proves its name.
  const rejectUnauthorized = auth !== undefined && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(address.hostname);
  const options = { method, auth, agent: false, rejectUnauthorized, signal };
  return (address.protocol === 'https:' ? https : http).request(address, options).end();
}
