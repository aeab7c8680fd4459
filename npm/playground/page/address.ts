import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

import { causeOf } from '../../error.js';
import { fragmentOf, viewIn, workIn } from './link.js';
import { FIRST_STATE, isKey, receivedPart, sharedPart, type State, type View, VIEWS } from './state.js';

/** Browsers limit how often a page may rewrite its address. */
const PAUSE_MS = 400;

interface Place {
  /** Absent until the first address has been read. */
  view?: View;
  state: State;
  /** Why the link could not be opened. */
  linkFault?: string;
  /** The address does not hold the state yet. */
  isAhead?: boolean;
}

/** Keeps the state and the address's fragment in step, so that a reload loses nothing on show. */
export function useAddress() {
  const [place, setPlace] = useState<Place>({ state: FIRST_STATE });
  const opened = useRef(0);
  const { view, state, linkFault, isAhead } = place;

  useLayoutEffect(() => {
    const open = async (address: string) => {
      const turn = ++opened.current;
      const { part, ...rest } = await read(new URL(address).hash);
      if (turn !== opened.current) return;
      setPlace(({ state }) => ({
        ...rest,
        state: { ...state, ...part },
        isAhead: !part && !rest.linkFault && state !== FIRST_STATE,
      }));
    };
    addEventListener('hashchange', ({ newURL }) => void open(newURL));
    void open(location.href);
  }, []);

  const updateAddress = async () => {
    const before = location.hash;
    const fragment = view && (await fragmentOf(view, sharedPart(state, view)));
    if (location.hash === before) history.replaceState(null, '', fragment);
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
