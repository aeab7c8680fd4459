// The route tables of the running app's client routers.
import type { RouteTable } from '#wasm/tools';

import { angularTables } from './angular.js';
import { reactRouterTables } from './react-router.js';
import { tanStackTables } from './tanstack.js';
import { vueTables } from './vue-router.js';

const READERS = [reactRouterTables, tanStackTables, vueTables, angularTables];

/** With `loadsLazy`, the code of routes that no page has needed yet is imported. */
export async function routeTables(loadsLazy: boolean): Promise<RouteTable[]> {
  // These are the routers' own objects, which another release may shape otherwise. The links still lead to pages then.
  const read = await Promise.allSettled(READERS.map(async (reader) => reader(loadsLazy)));
  return read.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
}
