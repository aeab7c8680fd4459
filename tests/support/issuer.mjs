import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

import { Provider } from '../packages/account/index.mjs';

const CLIENT = {
  client_id: 'cora',
  token_endpoint_auth_method: 'none',
  grant_types: ['urn:ietf:params:oauth:grant-type:device_code', 'refresh_token'],
  response_types: [],
  redirect_uris: [],
};

export async function signingKey(kid = randomUUID()) {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  return { ...(await exportJWK(privateKey)), kid, alg: 'RS256' };
}

/** A real `oidc-provider` on loopback. `requests` lists the paths that it was asked for. */
export async function startIssuer(path = '') {
  let handle;
  const server = createServer((request, response) => {
    issuer.requests.push(request.url);
    // As a framework does that mounts the provider under a path.
    Object.assign(request, { originalUrl: request.url, url: request.url.replace(path.replace(/\/$/, ''), '') });
    if (!issuer.hangs) handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const issuer = {
    url: `http://127.0.0.1:${server.address().port}${path}`,
    requests: [],
    hangs: false,
    async rotateKey() {
      issuer.key = await signingKey();
      handle = provider(issuer.url, issuer.key).callback();
    },
    /** A token as the issuer would sign it, but for the given claims and key. */
    token(claims = {}, key = issuer.key) {
      const usual = { iss: issuer.url, aud: 'cora', sub: 'tester', exp: Math.floor(Date.now() / 1000) + 3600 };
      return new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg: key.alg, kid: key.kid }).sign({ ...key });
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  await issuer.rotateKey();
  return issuer;
}

function provider(url, key) {
  const provider = new Provider(url, {
    clients: [CLIENT],
    jwks: { keys: [key] },
    cookies: { keys: ['for tests'] },
    features: { deviceFlow: { enabled: true }, revocation: { enabled: true } },
  });
  // Without an interval, a client waits 5 seconds between polls.
  provider.use(async (context, next) => {
    await next();
    if (context.oidc?.route === 'device_authorization') context.body.interval = 1;
  });
  return provider;
}

/** Plays the user in the browser: submits each of the issuer's forms, with `fields` added. */
export async function submitForms(address, fields) {
  const cookies = new Map();
  let body;
  for (let step = 0; step < 20; step++) {
    const cookie = [...cookies.values()].join('; ');
    const response = await fetch(address, {
      method: body ? 'POST' : 'GET',
      body,
      headers: { cookie },
      redirect: 'manual',
    });
    for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
    const page = await response.text();
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    const location = response.headers.get('location');
    if (!location && (!action || page.includes('class="red"'))) return;
    const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map((match) => match.slice(1));
    address = new URL(location ?? action, address);
    body = location ? undefined : new URLSearchParams({ ...Object.fromEntries(hidden), ...fields });
  }
  throw new Error("The issuer's forms do not end.");
}
