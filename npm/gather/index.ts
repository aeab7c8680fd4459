import type { Facts, Need } from '#wasm/tools';

import { clickables } from './clickables.js';
import { controls, outline, textLooks } from './content.js';
import type { Gatherer } from './gatherer.js';
import { hover } from './hover.js';
import { keyAnswers } from './key-answers.js';
import { layout } from './layout.js';
import { opening } from './opening.js';
import { tabWalk } from './tab-walk.js';

/**
 * In the order in which they run. `layout` leaves the window narrow, so it is the last that operates the page. axe has no
 * entry, since its results are findings already.
 */
export const GATHERERS: { [Kind in Exclude<Need, 'axe'>]: Gatherer<Facts[Kind]> } = {
  opening,
  tabWalk,
  hover,
  keyAnswers,
  layout,
  clickables,

  controls,
  textLooks,
  outline,
};
