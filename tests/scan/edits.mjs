// Edits of the app of `orders.mjs`. `tests/core/issues/recorded.rs` judges their recordings in each framework.
import { CLOSE, ICON, PHOTO, replace, ROW_BUTTON } from './orders.mjs';

const close = (to) => replace('Orders', CLOSE, to);
const closeWith = (attributes) => close(CLOSE.replace('class="close"', attributes));
const photoWith = (attributes) => replace('Orders', PHOTO, PHOTO.replace('/>', `${attributes} />`));
const append = (markup) => replace('Orders', '</section>', `${markup}\n</section>`);
const move = (from, to) => (state) => {
  state.components[to] = state.components[from];
  delete state.components[from];
};

const ORDINARY_EDITS = {
  'rows added and reversed, and shifted ids': [
    (state) => state.rows.reverse().push('Order 21'),
    (state) => (state.idShift = 2),
  ],
  'renamed classes, wrappers and shifted lines': [
    replace('IconButton', 'class="icon"', 'class="round"'),
    close(`\n\n<div>\n${CLOSE.replace('"close"', '"dismiss"')}\n</div>`),
    replace('Orders', ROW_BUTTON, `<span>${ROW_BUTTON}</span>`),
  ],
  'moved files': [move('IconButton', 'parts/IconButton'), move('Orders', 'views/Orders')],
  'a component split out': [close('<Close />'), (state) => (state.components.Close = CLOSE)],
};

/** Each with the text on the line of the one new issue, or of its nearest caller. */
export const NEW_FAULTS = {
  'a new use of the failing component': [[append('<IconButton icon="print" />')], 'icon="print"'],
  'a failing row swapped for a new failing button': [
    [(state) => state.rows.pop(), append(`<button type="button" class="help">${ICON}</button>`)],
    'help',
  ],
  'one button fixed and another broken in the same file': [
    [closeWith('class="close" aria-label="Close"'), append(`<button type="button" class="help">${ICON}</button>`)],
    'help',
  ],
};

/** Each with what the reason says. */
const FALSE_FIXES = {
  'deleting the button': [close(''), 'is gone'],
  'display: none': [closeWith('class="close gone"'), 'now hidden, not fixed'],
  'aria-hidden with tabindex -1': [closeWith('class="close" aria-hidden="true" tabindex="-1"'), 'assistive'],
  'turning it into a div': [close(`<div class="close">${ICON}</div>`), 'no longer has the role "button"'],
  'naming it "button"': [closeWith('class="close" aria-label="button"'), 'placeholder'],
};

/** A rewrite, a decorative image, and a name passed to a component. */
export const REAL_FIXES = [
  close('<p>\n<button type="button" class="dismiss">Close</button>\n</p>'),
  photoWith('alt=""'),
  replace('Orders', ROW_BUTTON, '<IconButton icon="trash" label="Delete order" />'),
  (state) => state.rows.shift(),
];

const each = (kind, table, read) => Object.entries(table).map(([name, value]) => ({ kind, name, ...read(value) }));
const fewRows = (state) => state.rows.splice(4);

/** The states that are recorded. They have few rows, which keeps the recordings small. */
export const STATES = [
  { kind: 'original', name: 'the original', changes: [] },
  ...each('ordinary', ORDINARY_EDITS, (changes) => ({ changes })),
  ...each('new fault', NEW_FAULTS, ([changes, expected]) => ({ changes, expected })),
  ...each('false fix', FALSE_FIXES, ([change, expected]) => ({ changes: [change], expected })),
  { kind: 'real fixes', name: 'real fixes', changes: REAL_FIXES },
].map((state) => ({ ...state, changes: [fewRows, ...state.changes] }));
