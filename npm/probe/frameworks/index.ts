import { angular } from './angular.js';
import { astro } from './astro.js';
import type { Framework } from './framework.js';
import { react } from './react.js';
import { servedMarkup } from './served-markup.js';
import { svelte } from './svelte.js';
import { vue } from './vue.js';

/** The first that knows an element speaks for it. */
export const FRAMEWORKS: Framework[] = [react, svelte, vue, astro, angular, servedMarkup];
