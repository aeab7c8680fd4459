import type { Clickables } from '#wasm/tools';

import { ask } from '../browser/script.js';
import type { Gatherer } from './gatherer.js';

export const clickables: Gatherer<Clickables> = { reads: ({ frame, ignore }) => ask(frame, 'clickables', ignore) };
