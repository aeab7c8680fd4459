import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';

const CONNECT_MS = 5000;
const HELD_MS = 1500;
const FETCH_MS = 60_000;
const MAX_TEXT = 10_000_000;

/**
 * Whether a server takes requests there. One that holds the request counts, since a first compile may take a minute.
 * A bare connection does not: a container's proxy accepts and drops it while the app behind it starts.
 */
export function answers(url: string): Promise<boolean> {
  return new Promise((resolve) => {
    const request = get(url);
    const finish = (answered: boolean) => {
      clearTimeout(timer);
      request.destroy();
      resolve(answered);
    };
    let timer = setTimeout(() => finish(false), CONNECT_MS);
    request.on('socket', (socket) =>
      socket.once('connect', () => {
        clearTimeout(timer);
        timer = setTimeout(() => finish(true), HELD_MS);
      }),
    );
    request.on('response', () => finish(true)).on('error', () => finish(false));
  });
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

// Dev servers sign their own certificates, and these requests carry nothing secret.
function get(url: string, signal?: AbortSignal): http.ClientRequest {
  const address = new URL(url);
  // A browser sends every such name to loopback, which the system's resolver may not.
  if (address.hostname.endsWith('.localhost')) address.hostname = 'localhost';
  return (address.protocol === 'https:' ? https : http).get(address, { agent: false, rejectUnauthorized: false, signal });
}
