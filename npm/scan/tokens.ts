import { createHash } from 'node:crypto';

import type { Config } from '#wasm/tools';

import { PARAMETER } from '../browser/secrets.js';
import { core } from '../core/tools.js';
import { CoraError } from '../error.js';

const CONCEALED = /=•••\w+/;

/** Keeps the tokens in pages' addresses out of a fixer run's files, from which `verify_fix` loads the pages again. */
export class Tokens {
  readonly #paths = new Map<string, string>();

  conceal(path: string): string {
    const digest = (value: string) => createHash('sha256').update(value).digest('hex').slice(0, 4);
    const concealed = path.replace(PARAMETER, (pair, name: string, value: string) =>
      core().isSecretName(name) ? `${name}=•••${digest(value)}` : pair,
    );
    if (concealed !== path) this.#paths.set(concealed, path);
    return concealed;
  }

  /** Another process may have made the scan, and then only the config's pages are known. */
  reveal(path: string, { targets }: Config): string {
    if (!CONCEALED.test(path)) return path;
    for (const target of targets ?? []) this.conceal(typeof target === 'string' ? target : target.path);
    const known = this.#paths.get(path);
    if (known) return known;
    throw new CoraError(
      "This issue's page has a token in its address, which CORA does not store. Scan the page again.",
    );
  }
}
