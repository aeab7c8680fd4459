import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BrowserContextOptions } from 'playwright-core';

import type { Config } from '#wasm/tools';

import { causeOf } from '../error.js';
import { problem } from './problem.js';

export type StorageState = Exclude<BrowserContextOptions['storageState'], string>;

/** The end of the year 9999, in seconds. A later time is one in milliseconds. */
const LATEST_SECOND = 253_402_300_799;

export async function readStorageState(root: string, { browser }: Config): Promise<StorageState> {
  if (!browser?.storageState) return undefined;
  const path = resolve(root, browser.storageState);
  const refusal = (cause: string) => problem({ kind: 'badStorageState', path, cause });
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    // The parser's own message would quote the file, and so a token.
    if (error instanceof SyntaxError) throw refusal('it is not JSON');
    throw refusal(error instanceof TypeError ? 'it is not UTF-8. Save it as UTF-8' : causeOf(error));
  }
  // `context.cookies()` gives a bare list.
  const { data, error } = (await shape()).safeParse(Array.isArray(value) ? { cookies: value } : value);
  if (!error) return { cookies: [], origins: [], ...data } as StorageState;
  throw refusal(error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '))[0] ?? '');
}

/** Whether it holds anything that a page which asked these hosts could have used. One that is empty signs in no one. */
export function servesAny({ cookies, origins }: NonNullable<StorageState>, addresses: Iterable<string>): boolean {
  const live = cookies.filter(({ expires = -1 }) => expires < 0 || expires * 1000 > Date.now());
  const serves = (address: string) =>
    origins.some(({ origin }) => origin === address) ||
    live.some(({ domain }) => `.${new URL(address).hostname}`.endsWith(domain.replace(/^\.?/, '.')));
  return cookies.length + origins.length === 0 || [...addresses].some(serves);
}

/** zod takes a while to load, and few scans need it. */
async function shape() {
  const { z } = await import('zod');
  const pair = z.looseObject({ name: z.string(), value: z.string() });
  const seconds = z.number().transform((time) => (time > LATEST_SECOND ? time / 1000 : time));
  const cookie = pair.extend({
    domain: z.string().min(1),
    path: z.string().min(1),
    expires: seconds.pipe(z.number().min(-1).max(LATEST_SECOND)).optional(),
    sameSite: z.enum(['Strict', 'Lax', 'None']).optional(),
  });
  const origin = z.looseObject({ origin: z.url(), localStorage: z.array(pair) });
  return z
    .object({ cookies: z.array(cookie).optional(), origins: z.array(origin).optional() })
    .refine(({ cookies, origins }) => cookies ?? origins, 'it has neither `cookies` nor `origins`');
}
