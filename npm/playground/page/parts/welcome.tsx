import { useState } from 'preact/hooks';

import { withStorage } from '../storage.js';
import { focusHeading } from './intro.js';

const KEY = 'cora-welcomed';

/** Says what CORA is. It is shown until the user has put it away. */
export function Welcome() {
  const [isOpen, setOpen] = useState(() => !withStorage(() => localStorage.getItem(KEY)));
  const close = () => {
    setOpen(false);
    withStorage(() => localStorage.setItem(KEY, 'yes'));
    focusHeading();
  };
  if (!isOpen) return null;
  return (
    <section class="card welcome" aria-label="About CORA">
      <p>
        <b>CORA keeps coding agents from shipping inaccessible UI.</b> It is a <dfn>hook</dfn>, a program that the agent
        calls at each step: its <dfn>guard</dfn> asks you before an edit silences an accessibility check, and after UI
        edits it calls for a <dfn>fixer</dfn>, a second agent that scans the pages and mends them. To try it, pick an
        example in Guard and change its code, then step through a whole run in Session.
      </p>
      <button class="button" onClick={close}>
        Got it
      </button>
    </section>
  );
}
