import { indexChains, type Traces } from '../chains.js';
import { isInScope } from '../scope.js';
import { allElements } from '../tree.js';

/** The clues to the sources of what the last move added. */
export function traceScope(): Traces {
  return indexChains(allElements().filter(isInScope)).traces;
}
