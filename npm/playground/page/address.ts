import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

import { causeOf } from '../../error.js';
import { fragmentOf, viewIn, workIn } from './link.js';
import { FIRST_STATE, isKey, receivedPart, sharedPart, type State, type View, VIEWS, withReceived } from './state.js';
import { withStorage } from './storage.js';

declare const CORA_VERSION: string;

/** Browsers limit how often a page may rewrite its address. */
const PAUSE_MS = 400;
const KEY = `cora-work-${CORA_VERSION}`;
/** Marks an entry of the history that has been shown. The work in its address is older than the tab's own. */
const VISITED = 'visited';

interface Place {
  /** Absent until the first address has been read. */
  view?: View;
  state: State;
  /** Why the link could not be opened. */
  linkFault?: string;
  /** The address does not hold the state yet. */
  isAhead?: boolean;
}

/** The tab's storage holds all the work, from each keystroke on. The address follows with the part that is on show. */
export function useAddress() {
  const [stored] = useState(() => withStorage(() => JSON.parse(sessionStorage.getItem(KEY)!) as State | null));
  const [place, setPlace] = useState<Place>({ state: stored ? { ...FIRST_STATE, ...stored } : FIRST_STATE });
  const opened = useRef(0);
  const { view, state, linkFault, isAhead } = place;

  useLayoutEffect(() => {
    const open = async (hasWork: boolean) => {
      const [turn, fragment] = [++opened.current, location.hash];
      const isReturn = hasWork && history.state === VISITED;
      const { part, ...rest } = await read(isReturn ? `#${viewIn(fragment)}` : fragment);
      if (turn !== opened.current || fragment !== location.hash) return;
      if (!rest.linkFault) history.replaceState(VISITED, '');
      setPlace(({ state }) => ({
        ...rest,
        state: part ? withReceived(state, part) : state,
        isAhead: !part && !rest.linkFault && (state !== FIRST_STATE || isReturn),
      }));
    };
    addEventListener('hashchange', () => void open(true));
    void open(!!stored);
  }, []);

  useLayoutEffect(() => {
    if (state === FIRST_STATE) return;
    // Where the new state does not fit, the address is a better guide than the old one.
    withStorage(() => {
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify(state));
    });
  }, [state]);

  const updateAddress = async () => {
    const [turn, before] = [opened.current, location.hash];
    const fragment = view && (await fragmentOf(view, sharedPart(state, view)));
    if (turn === opened.current && location.hash === before) history.replaceState(VISITED, '', fragment);
  };

  useEffect(() => {
    const turn = opened.current;
    const timer = setTimeout(() => isAhead && turn === opened.current && void updateAddress(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [place]);

  const change = (part: Partial<State>) =>
    setPlace(({ view, state }) => ({ view, state: { ...state, ...part }, isAhead: true }));
  return { view, state, linkFault, change, updateAddress };
}

async function read(fragment: string): Promise<{ view: View; part?: Partial<State>; linkFault?: string }> {
  const named = viewIn(fragment);
  const view = isKey(VIEWS, named) ? named : 'guard';
  try {
    const shared = await workIn(fragment);
    return { view, part: shared === undefined ? undefined : receivedPart(shared, view) };
  } catch (error) {
    return { view, linkFault: causeOf(error) };
  }
}
