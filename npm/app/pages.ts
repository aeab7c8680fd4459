import type { NextPage, Page, ScriptReader, SearchResult, SearchRequest, PageVisit } from '#wasm/tools';

import { finish } from '../core/call.js';
import { machine } from '../core/machine.js';
import { core } from '../core/tools.js';
import { fetchText, servesFile } from './http.js';
import type { App } from './servers.js';

/** Keeps the browser's tabs busy behind a slow page, and bounds the captures held in memory. */
const MOST_AHEAD = 16;
/** A scan of some files learns from each page, and may then need none of the others. */
const MOST_AHEAD_FOR_FILES = 4;

export interface Wanted extends Pick<SearchRequest, 'pages' | 'guesses' | 'files' | 'shard' | 'survey' | 'untouched'> {
  scripts: ScriptReader;
  signal?: AbortSignal;
  /** The total grows as pages are found. */
  onCount?: (done: number, total: number) => void;
}

export interface Visitor<T extends PageVisit> {
  /** Loads a page. Without `audit`, only its links and files are wanted. */
  load(next: NextPage): Promise<T>;
  /** Takes a page that belongs in the result. The order does not depend on which loads first. */
  keep(page: Page, visit: T): void | Promise<void>;
}

/** Visits the named pages; else those that render `files`; else the targets; else all that can be found. */
export async function visitPages<T extends PageVisit>(
  app: App,
  wanted: Wanted,
  visitor: Visitor<T>,
): Promise<SearchResult> {
  const { scripts, signal, onCount, ...scope } = wanted;
  const request = { project: app.project, url: app.url, now: Date.now(), ...scope };
  const search = new (core().PageSearch)(machine, scripts, request);
  // The core gives only paths of the app's own origin, which alone may get the credentials in its address.
  const addressOf = (path: string) => new URL(path, app.url).href;
  for (let path; (path = search.nextRequest());) search.readResponse(await fetchText(addressOf(path), signal));
  // Pages begin in their order, since the first that has an opener is the one to try it.
  let asked = Promise.resolve(false);
  const load = async (next: NextPage) => {
    const isFile = () => next.mayBeFile && servesFile(addressOf(next.page.path), signal);
    return (await (asked = asked.then(isFile))) ? undefined : visitor.load(next);
  };

  const mostAhead = scope.files?.length ? MOST_AHEAD_FOR_FILES : MOST_AHEAD;
  const loading: { page: Page; visit: Promise<T | undefined> }[] = [];
  let [done, total] = [0, 0];
  for (let taken = 0; ; taken++) {
    total = taken + search.pagesLeft();
    onCount?.(done, total);
    for (let next; loading.length < mostAhead && (next = search.nextPage());) {
      const visit = load(next).then((loaded) => (onCount?.(++done, total), loaded));
      // A failure is thrown when its turn comes.
      visit.catch(() => {});
      loading.push({ page: next.page, visit });
    }
    const first = loading.shift();
    if (!first) return finish(search.finish());
    const visit = await first.visit;
    if (!visit) search.sawFile();
    else if (search.saw(visit)) await visitor.keep(first.page, visit);
  }
}

/** Loads every page to learn which the changed files cannot have touched, and then visits the others. */
export async function visitChangedPages<T extends PageVisit>(
  app: App,
  changed: string[],
  wanted: Wanted,
  visitor: Visitor<T>,
): Promise<SearchResult> {
  const surveyed = new Map<string, { audit: boolean; visit: Promise<T> }>();
  const load = (next: NextPage) => {
    const key = JSON.stringify(next.page);
    const known = surveyed.get(key);
    if (known && (known.audit || !next.audit)) return known.visit;
    return visitor.load(next);
  };
  const remember = (next: NextPage) => {
    const visit = visitor.load(next);
    surveyed.set(JSON.stringify(next.page), { audit: next.audit, visit });
    return visit;
  };
  // Each shard surveys all the pages, so that they agree on what a change reaches.
  const { selection } = await visitPages(
    app,
    { ...wanted, shard: undefined, survey: changed },
    { load: remember, keep() {} },
  );
  return {
    ...(await visitPages(app, { ...wanted, untouched: selection?.untouched }, { ...visitor, load })),
    selection,
  };
}
