import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';

const CONNECT_MS = 5000;
const HELD_MS = 250;
const FETCH_MS = 60_000;
const MAX_TEXT = 10_000_000;
/** From a proxy whose app is not up yet, and from Nuxt's loading screen. */
const NOT_YET = [502, 503, 504];

/** Whether a server is there. A bare connection does not show that: a container's proxy accepts one and drops it. */
export async function answers(url: string): Promise<boolean> {
  return (await probe(url, HELD_MS)) !== 'refused';
}

/** Whether a server that is starting has got as far as serving pages. */
export async function isReady(url: string, patienceMs: number): Promise<boolean> {
  const answer = await probe(url, patienceMs);
  return typeof answer === 'number' && !NOT_YET.includes(answer);
}

/** The start of what an address serves. Empty for any answer but 200, so that a redirect leads nowhere. */
export async function fetchText(url: string): Promise<string> {
  let text = '';
  try {
    const [response] = (await once(get(url, AbortSignal.timeout(FETCH_MS)), 'response')) as [http.IncomingMessage];
    for await (const chunk of response.setEncoding('utf8')) {
      if (response.statusCode !== 200 || text.length > MAX_TEXT) break;
      text += chunk as string;
    }
  } catch {
    // What has arrived is all there is.
  }
  return text;
}

function probe(url: string, patienceMs: number): Promise<number | 'held' | 'refused'> {
  return new Promise((resolve) => {
    const request = get(url);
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

// Dev servers sign their own certificates, and these requests carry nothing secret.
function get(url: string, signal?: AbortSignal): http.ClientRequest {
  const address = new URL(url);
  // A browser sends every such name to loopback, which the system's resolver may not.
  if (address.hostname.endsWith('.localhost')) address.hostname = 'localhost';
  return (address.protocol === 'https:' ? https : http).get(address, {
    agent: false,
    rejectUnauthorized: false,
    signal,
  });
}
