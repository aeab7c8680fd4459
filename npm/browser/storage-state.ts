import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { BrowserContextOptions } from 'playwright-core';

import type { Config } from '#wasm/tools';

import { causeOf } from '../error.js';
import { problem } from './problem.js';

export type StorageState = Exclude<BrowserContextOptions['storageState'], string>;

export function readStorageState(root: string, { browser }: Config): StorageState {
  if (!browser?.storageState) return undefined;
  const path = resolve(root, browser.storageState);
  try {
    const { cookies = [], origins = [] } = JSON.parse(new TextDecoder().decode(readFileSync(path))) as Partial<
      NonNullable<StorageState>
    >;
    if (!Array.isArray(cookies) || !Array.isArray(origins))
      throw new TypeError('`cookies` and `origins` must be lists');
    return { cookies, origins };
  } catch (error) {
    // The parser's own message would quote the file, and so a token.
    throw problem({
      kind: 'badStorageState',
      path,
      cause: error instanceof SyntaxError ? 'it is not JSON' : causeOf(error),
    });
  }
}
