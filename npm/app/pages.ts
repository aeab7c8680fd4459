import type { Coverage, Page, SearchRequest, Visit } from '#wasm/tools';

import { machine } from '../core/machine.js';
import { core } from '../core/tools.js';
import type { App } from './servers.js';

export type Wanted = Pick<SearchRequest, 'pages' | 'files' | 'shard'>;

export interface Visitor<T extends Visit> {
  /** Loads a page. Without `audit`, only its links and files are wanted. */
  load(page: Page, audit: boolean): Promise<T>;
  /** Takes a page that belongs in the result. */
  keep(page: Page, visit: T): void | Promise<void>;
}

/** Visits the named pages; else those that render `files`; else the targets; else all that can be found. */
export async function visitPages<T extends Visit>(app: App, wanted: Wanted, visitor: Visitor<T>): Promise<Coverage> {
  const { pages, files, shard } = wanted;
  const search = new (core().PageSearch)(machine, { project: app.project, url: app.url, pages, files, shard });
  try {
    for (let next = search.nextPage(); next; next = search.nextPage()) {
      const visit = await visitor.load(next.page, next.audit);
      if (search.saw(visit)) await visitor.keep(next.page, visit);
    }
    return search.coverage();
  } finally {
    search.free();
  }
}
