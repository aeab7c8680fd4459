import { createHash } from 'node:crypto';

import type { Config, Page } from '#wasm/tools';

import { MASK, valueOf } from '../browser/secrets.js';
import { core } from '../core/tools.js';
import { CoraError } from '../error.js';

/** Keeps the secrets of a page's address and steps out of a run's files, from which `verify_fix` loads it again. */
export class ConcealedPages {
  readonly #pages = new Map<string, Page>();

  conceal(page: Page, config: Config, isSecret: (text: string) => boolean): Page {
    // A config's value may come from the environment.
    const values = targetsOf(config).flatMap(({ steps = [] }) =>
      steps.flatMap((step) => ('value' in step ? step.value : [])),
    );
    const steps = (page.steps ?? []).map((step) =>
      'value' in step && (values.includes(step.value) || isSecret(step.value)) ? { ...step, value: MASK } : step,
    );
    let { path } = page;
    for (const pair of core().secretParameters(path)) {
      const value = valueOf(pair);
      path = path.replace(pair, () => pair.slice(0, -value.length) + MASK + shortDigest(value));
    }
    const concealed = { ...page, path, steps };
    if (keyOf(concealed).includes(MASK)) this.#pages.set(keyOf(concealed), page);
    return concealed;
  }

  /** Another process may have made the scan, and then only the config's pages are known. */
  reveal(page: Page, config: Config): Page {
    if (!keyOf(page).includes(MASK)) return page;
    for (const target of targetsOf(config)) this.conceal(target, config, () => false);
    const known = this.#pages.get(keyOf(page));
    if (known) return { ...page, path: known.path, steps: known.steps ?? [] };
    throw new CoraError(
      "This issue's page needs a token or a password, which CORA does not store. Scan the page again.",
    );
  }
}

function targetsOf({ targets }: Config): Page[] {
  return (targets ?? []).map((target) => (typeof target === 'string' ? { path: target } : target));
}

function keyOf({ path, name, steps = [] }: Page): string {
  return JSON.stringify([path, name, steps.map((step) => Object.entries(step).sort())]);
}

/** Tells two tokens of one page apart. */
function shortDigest(value: string): string {
  return createHash('sha256').update(value).digest('hex').slice(0, 3);
}
