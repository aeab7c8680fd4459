import type { Coverage, Page, SearchRequest, Visit } from '#wasm/tools';

import { finish } from '../core/call.js';
import { machine } from '../core/machine.js';
import { core } from '../core/tools.js';
import { fetchText } from './http.js';
import type { App } from './servers.js';

/** Keeps the browser's tabs busy, and bounds the captures held in memory. */
const AT_ONCE = 4;

export type Wanted = Pick<SearchRequest, 'pages' | 'guesses' | 'files' | 'shard'>;

export interface Visitor<T extends Visit> {
  /** Loads a page. Without `audit`, only its links and files are wanted. */
  load(page: Page, audit: boolean): Promise<T>;
  /** Takes a page that belongs in the result. The order does not depend on which loads first. */
  keep(page: Page, visit: T): void | Promise<void>;
}

/** Visits the named pages; else those that render `files`; else the targets; else all that can be found. */
export async function visitPages<T extends Visit>(app: App, wanted: Wanted, visitor: Visitor<T>): Promise<Coverage> {
  const { pages, guesses, files, shard } = wanted;
  const request = { project: app.project, url: app.url, now: Date.now(), pages, guesses, files, shard };
  const search = new (core().PageSearch)(machine, request);
  for (let url; (url = search.nextSitemap());) search.readSitemap(await fetchText(url));

  const loading: { page: Page; visit: Promise<T> }[] = [];
  for (;;) {
    for (let next; loading.length < AT_ONCE && (next = search.nextPage());) {
      const visit = visitor.load(next.page, next.audit);
      // A failure is thrown when its turn comes.
      visit.catch(() => {});
      loading.push({ page: next.page, visit });
    }
    const first = loading.shift();
    if (!first) return finish(search.finish());
    const visit = await first.visit;
    if (search.saw(visit)) await visitor.keep(first.page, visit);
  }
}
