// The gatherers of the rules for names and structure.
import type { Controls, Outline, TextLooks } from '#wasm/tools';

import { ask } from '../browser/script.js';
import type { Gatherer, ReadPage } from './gatherer.js';

const scopeOf = ({ ignore, behindModals = false }: ReadPage) => ({ ignore, behindModals });

export const controls: Gatherer<Controls> = { reads: (page) => ask(page.frame, 'readControls', scopeOf(page)) };
export const textLooks: Gatherer<TextLooks> = { reads: (page) => ask(page.frame, 'readTextLooks', scopeOf(page)) };
export const outline: Gatherer<Outline> = { reads: (page) => ask(page.frame, 'readOutline', scopeOf(page)) };
