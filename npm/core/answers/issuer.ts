// Every exchange with an issuer.
import * as oidc from 'openid-client';

import type { Client, Tokens } from '#wasm/tools';

import { causeOf } from '../../error.js';

export interface Invitation {
  address: string;
  code: string;
}

/** The device flow: the user confirms a code in any browser while this waits. */
export function authorize(client: Client, invite: (invitation: Invitation) => void): Promise<Tokens> {
  return exchange(client, undefined, async (issuer) => {
    const offered = issuer.serverMetadata().scopes_supported;
    const wanted = ['email', 'offline_access'].filter((scope) => offered?.includes(scope) ?? true);
    const device = await oidc.initiateDeviceAuthorization(issuer, { scope: ['openid', ...wanted].join(' ') });
    invite({ address: device.verification_uri_complete ?? device.verification_uri, code: device.user_code });
    return tokensOf(await oidc.pollDeviceAuthorizationGrant(issuer, device));
  });
}

export function refreshToken(client: Client, token: string, deadline: number): Promise<Tokens> {
  return exchange(client, deadline, async (issuer) => tokensOf(await oidc.refreshTokenGrant(issuer, token)));
}

export function revokeToken(client: Client, token: string, deadline: number): Promise<void> {
  return exchange(client, deadline, (issuer) => oidc.tokenRevocation(issuer, token));
}

export function fetchKeys(client: Client, deadline: number): Promise<unknown> {
  return exchange(client, deadline, async (issuer, send) => {
    const address = issuer.serverMetadata().jwks_uri;
    if (!address) throw new Error('it publishes no keys');
    const response = await send(address, { redirect: 'error' });
    if (!response.ok) throw new Error(`it answered with HTTP ${response.status}`);
    return (await response.json()) as unknown;
  });
}

type Send = (address: string, options: RequestInit) => Promise<Response>;

async function exchange<T>(
  client: Client,
  deadline: number | undefined,
  work: (issuer: oidc.Configuration, send: Send) => Promise<T>,
): Promise<T> {
  const home = new URL(client.issuer);
  const limit = deadline === undefined ? undefined : AbortSignal.timeout(Math.max(deadline - Date.now(), 0));
  const send: Send = (address, options) => {
    // The config allows plain http on loopback alone, and what the issuer publishes must not widen that.
    const { protocol, origin } = new URL(address);
    if (protocol !== 'https:' && origin !== home.origin) throw new Error(`it points to ${origin}, which is not https`);
    return fetch(address, { ...options, signal: limit ?? options.signal });
  };
  try {
    // Given the document's own address, the library leaves the issuer's name to us. It would insist on the last slash.
    const document = new URL(`${withoutSlash(client.issuer)}/.well-known/openid-configuration`);
    const issuer = await oidc.discovery(document, client.clientId, undefined, oidc.None(), {
      [oidc.customFetch]: (address, options) => send(address, options as RequestInit),
      execute: [oidc.allowInsecureRequests],
    });
    const named = issuer.serverMetadata().issuer;
    if (withoutSlash(named) !== withoutSlash(client.issuer)) throw new Error(`it gives its name as ${named}`);
    return await work(issuer, send);
  } catch (error) {
    throw new Error(limit?.aborted ? 'it did not answer in time' : explain(error), { cause: error });
  }
}

function withoutSlash(address: string): string {
  return address.replace(/\/+$/, '');
}

/** The libraries wrap the cause that helps in errors that do not. */
function explain(error: unknown): string {
  if (error instanceof oidc.ResponseBodyError) return error.error_description ?? error.error;
  return error instanceof Error && error.cause instanceof Error ? explain(error.cause) : causeOf(error);
}

function tokensOf(granted: oidc.TokenEndpointResponse): Tokens {
  return { idToken: granted.id_token, accessToken: granted.access_token, refreshToken: granted.refresh_token };
}
