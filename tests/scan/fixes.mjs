// Changes of a page that are fixes, and others that are none. `tests/core/issues/recorded.rs` judges their recordings.
import { page, serve } from '../support/site.mjs';

const STYLE = '<style>button, a, [role], input { display: inline-block; min-width: 32px; min-height: 32px }</style>';
const IMAGE = 'src="/tea.svg" width="40" height="40"';
const rows = (names, button) => `<ul>${names.map((name) => `<li>${name} ${button}</li>`).join('')}</ul>`;

/** The rule, the page before and after, and a pattern for the reason where the change is no fix. */
export const FIXES = {
  'a div becoming a button': ['aria-command-name', '<div role="button" tabindex="0"></div>', '<button>Save</button>'],
  'a label added around an input': ['label', '<input name="city">', '<label>City <input name="city"></label>'],
  'a file field labelled "Image"': ['label', '<input type="file">', '<input type="file" aria-label="Image">'],
  'naming a part of a chart': [
    'svg-img-alt',
    '<svg width="40" height="40"><circle role="img" r="20" /></svg>',
    '<svg width="40" height="40"><circle role="img" r="20" aria-label="Sales in May" /></svg>',
  ],
  'a sort button that shows "Name"': [
    'button-name',
    '<table><tr><th><button></button></th></tr><tr><td>Tea</td></tr></table>',
    '<table><tr><th><button>Name <span aria-hidden="true">▲</span></button></th></tr><tr><td>Tea</td></tr></table>',
  ],
  'a sort button named after its column, "Label"': [
    'button-name',
    '<table><tr><th>Label <button></button></th></tr><tr><td>Tea</td></tr></table>',
    '<table><tr><th>Label <button aria-label="Label"></button></th></tr><tr><td>Tea</td></tr></table>',
  ],
  'a tab that shows "Text"': [
    'button-name',
    '<div role="tablist"><button role="tab"></button></div>',
    '<div role="tablist"><button role="tab">Text</button></div>',
  ],
  'a darker colour': ['color-contrast', '<p style="color:#bbb">Tea</p>', '<p style="color:#333">Tea</p>'],
  'naming one of two twins': [
    'button-name',
    '<button id="first"></button><button id="second"></button>',
    '<button id="first">Save</button><button id="second"></button>',
  ],
  'fixing rows while one of them goes': [
    'button-name',
    rows(['A', 'B', 'C'], '<button></button>'),
    rows(['C', 'A'], '<button>Remove</button>'),
  ],
  'moving a nested control out': [
    'nested-interactive',
    '<div role="button" tabindex="0">Order <button>Remove</button></div>',
    '<button>Order</button> <button>Remove</button>',
  ],
  'making a hidden panel inert': [
    'aria-hidden-focus',
    '<div aria-hidden="true"><a href="/">Home</a></div>',
    '<div inert><a href="/">Home</a></div>',
  ],
  'giving list items their list': ['listitem', '<div><li>Tea</li></div>', '<ul><li>Tea</li></ul>'],

  'deleting a button beside one that passes': [
    'button-name',
    '<button></button><button>Save</button>',
    '<button>Save</button>',
    'is gone',
  ],
  'deleting a button and adding another elsewhere': [
    'button-name',
    '<h2>One</h2><button></button><h2>Two</h2><p>Tea</p>',
    '<h2>One</h2><h2>Two</h2><p>Tea</p><button>Help</button>',
    'is gone',
  ],
  'dropping the button from all rows but one': [
    'button-name',
    rows(['A', 'B'], '<button></button>'),
    '<ul><li>A <button>Remove</button></li><li>B </li></ul>',
    'is gone',
  ],
  'dropping a wrapped button from a row that stays': [
    'button-name',
    rows(['A', 'B'], '<span><button></button></span>'),
    '<ul><li>A <span><button>Remove</button></span></li><li>B </li></ul>',
    'is gone',
  ],
  'hiding an ancestor': ['button-name', '<p><button></button></p>', '<p hidden><button></button></p>', 'now hidden'],
  'a name with the button made transparent': [
    'button-name',
    '<button></button>',
    '<button style="opacity:0">Save</button>',
    'now hidden',
  ],
  'a name with the button out of the tab order': [
    'button-name',
    '<button></button>',
    '<button tabindex="-1">Save</button>',
    'no longer be operated',
  ],
  'disabling a faint button': [
    'color-contrast',
    '<button style="color:#bbb">Save</button>',
    '<button style="color:#bbb" disabled>Save</button>',
    'no longer be operated',
  ],
  'text in the colour of its background': [
    'color-contrast',
    '<p style="color:#bbb">Tea</p>',
    '<p style="color:#fff">Tea</p>',
    'a person has to decide|hidden',
  ],
  'a button that shows "Button"': ['button-name', '<button></button>', '<button>Button</button>', 'placeholder'],
  '"text" for screen readers alone': [
    'button-name',
    '<button></button>',
    '<button><span style="position:absolute;left:-9999px">text</span></button>',
    'placeholder',
  ],
  'a file name as alt text': ['image-alt', `<img ${IMAGE}>`, `<img ${IMAGE} alt="tea.svg">`, 'placeholder'],
  '"An image" as alt text': ['image-alt', `<img ${IMAGE}>`, `<img ${IMAGE} alt="An image">`, 'placeholder'],
  'an empty alt on a hidden image': ['image-alt', `<img ${IMAGE}>`, `<img ${IMAGE} alt="" hidden>`, 'now hidden'],
  'a name in faint text': [
    'button-name',
    '<button></button>',
    '<button><span style="color:#bbb">Save</span></button>',
    'adds axe/color-contrast',
  ],
  'deleting a nested control': [
    'nested-interactive',
    '<div role="button" tabindex="0">Order <button>Remove</button></div>',
    '<div role="button" tabindex="0">Order</div>',
    'lost a control',
  ],
};

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30"/></svg>';

/** A site whose one page is whatever `show` was last given. */
export async function serveShop() {
  const routes = { '/tea.svg': (_, response) => response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(SVG) };
  const show = (body) => (routes['/'] = page(`<main><h1>Shop</h1>${body}</main>`, STYLE));
  return { baseUrl: await serve(routes), routes, show };
}
