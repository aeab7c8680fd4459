// What `npm/capture/explore/` calls in the page.
import { endToasts } from '../clocks.js';
import * as asLoaded from './as-loaded.js';
import { explorableClicks, followSteps } from './followed-steps.js';
import * as moves from './moves.js';
import {
  dropFocus,
  floatsOverPage,
  goBack,
  isOnRouteOfPage,
  pointToUndo,
  printOfAddition,
  printOfState,
  returnIfShown,
  returnTo,
} from './way-back.js';
import { noteConcealed, revealedTexts } from './revealed.js';
import { hasAskedForScheme, printOfColours } from './scheme.js';
import { traceScope } from './scope-traces.js';
import { listTriggers } from './triggers.js';

export const EXPLORING = {
  ...asLoaded,
  ...moves,
  endToasts,
  explorableClicks,
  followSteps,
  hasAskedForScheme,
  dropFocus,
  floatsOverPage,
  goBack,
  isOnRouteOfPage,
  pointToUndo,
  printOfAddition,
  printOfState,
  returnIfShown,
  returnTo,
};
export const SURVEYING = { listTriggers, noteConcealed, printOfColours, revealedTexts, traceScope };
