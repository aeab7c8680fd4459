// What `npm/explore/` calls in the page.
import { explorableClicks, followSteps } from './followed-steps.js';
import * as moves from './moves.js';
import { revealedTexts } from './revealed.js';
import { hasAskedForScheme, printOfColours } from './scheme.js';
import { printOfScreen } from './snapshot.js';
import { listTriggers } from './triggers.js';

export const EXPLORING = { ...moves, explorableClicks, followSteps, hasAskedForScheme };
export const SURVEYING = { listTriggers, printOfColours, printOfScreen, revealedTexts };
