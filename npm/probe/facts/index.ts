// What the gatherers of `npm/gather/` call in the page.
import { clickables } from './clickables.js';
import { readControls } from './content/controls.js';
import { readOutline } from './content/outline.js';
import { readTextLooks } from './content/text-looks.js';
import * as focusMark from './focus-mark.js';
import * as hover from './hover.js';
import * as keyAnswers from './key-answers.js';
import { describeMessages } from './opening/messages.js';
import * as modal from './opening/modal.js';
import { behaviourAfterSecondClick, describeToggle, noteFirstClick } from './opening/toggle.js';
import * as overflow from './overflow.js';
import * as tabWalk from './tab-walk.js';

/** These only read, and see the browser's own functions whatever the page has put in their place. */
export const READING = {
  clickables,

  readControls,
  readOutline,
  readTextLooks,
};

/** These run in the guarded copy of a page, beside its own scripts. */
export const OPERATING = {
  ...focusMark,
  ...hover,
  ...keyAnswers,
  ...modal,
  ...overflow,
  ...tabWalk,
  behaviourAfterSecondClick,
  describeMessages,
  describeToggle,
  noteFirstClick,
};
