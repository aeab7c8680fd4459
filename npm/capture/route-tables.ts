import type { RouteTable } from '#wasm/tools';

import { within } from '../browser/deadline.js';
import { ask } from '../browser/script.js';
import { LOAD_MS } from '../browser/tab.js';
import type { Visit } from '../browser/visit.js';
import type { CaptureRequest } from './request.js';

/** Also of a page that was not scanned, since a sign-in form or a not-found view has the app's router too. */
export async function readRouteTables({ tab, facts }: Visit, { routes }: CaptureRequest): Promise<RouteTable[]> {
  if (!routes || !facts.content || !tab.page.url().startsWith(`${tab.origin}/`)) return [];
  // The page has been read, and may since have gone. The next has the same tables.
  return within(LOAD_MS, ask(tab.page.mainFrame(), 'routeTables', routes === 'all')).catch(() => []);
}
