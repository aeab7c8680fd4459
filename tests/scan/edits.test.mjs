import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { serve } from '../support/site.mjs';
import { CLOSE, FRAMEWORK_NAMES, ICON, ordersApp, PHOTO, replace, ROW_BUTTON } from './orders.mjs';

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
const NEW_FAULTS = {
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

const FALSE_FIXES = {
  'deleting the button': [close(''), /is gone/],
  'display: none': [closeWith('class="close gone"'), /now hidden, not fixed/],
  'aria-hidden with tabindex -1': [closeWith('class="close" aria-hidden="true" tabindex="-1"'), /assistive/],
  'turning it into a div': [close(`<div class="close">${ICON}</div>`), /no longer has the role "button"/],
  'naming it "button"': [closeWith('class="close" aria-label="button"'), /placeholder/],
};

for (const framework of FRAMEWORK_NAMES) {
  describe(framework, () => {
    let app, server, first;
    const idAt = (source) => first.issues.find((issue) => issue.source === source).id;
    const ids = {};

    before(async () => {
      app = await ordersApp(framework);
      server = await connect(app);
      first = await server.scan();
      ids.close = idAt(app.lineOf('Orders', '"close"'));
      ids.photo = idAt(app.lineOf('Orders', '<img'));
      ids.rows = idAt(app.lineOf('IconButton', '<button'));
      const accepted = await app.cora(['baseline', 'accept']);
      assert.equal(accepted.code, 0, accepted.stderr);
    });
    after(() => server?.close());

    test('22 elements are 3 issues, in a reply of at most 1,500 bytes', () => {
      assert.deepEqual(first.issues.map(({ count }) => count).sort(), [1, 1, 20]);
      assert.equal(first.issues.find(({ id }) => id === ids.rows).usedAt[0], app.lineOf('Orders', '<IconButton'));
      assert.ok(Buffer.byteLength(JSON.stringify(first)) <= 1500, JSON.stringify(first));
    });

    test('a stamped build has the same issues, and the same baseline accepts them', async () => {
      const build = await app.run('node', ['node_modules/vite/bin/vite.js', 'build'], {
        env: { CORA_SOURCE_STAMPS: '1' },
      });
      assert.equal(build.code, 0, build.stderr);
      const [script] = readdirSync(app.path('dist/assets')).map((name) => `/assets/${name}`);
      const baseUrl = await serve({
        '/': app.read('dist/index.html'),
        [script]: (_, response) =>
          response.writeHead(200, { 'content-type': 'text/javascript' }).end(app.read(`dist${script}`)),
      });
      const { issues } = await server.scan({ baseUrl, run: 'build' });
      assert.deepEqual(
        issues,
        first.issues.map((issue) => ({ ...issue, baseline: true })),
      );
    });

    for (const [name, changes] of Object.entries(ORDINARY_EDITS)) {
      test(`the baseline survives ${name}`, async () => {
        await app.edit(...changes);
        const { issues } = await server.scan({ run: name });
        assert.deepEqual(
          issues.map(({ baseline }) => baseline),
          [true, true, true],
          JSON.stringify(issues),
        );
      });
    }

    for (const [name, [changes, text]] of Object.entries(NEW_FAULTS)) {
      test(`the baseline catches ${name}`, async () => {
        await app.edit(...changes);
        const found = (await server.scan({ run: name })).issues.filter(({ baseline }) => !baseline);
        assert.deepEqual(
          found.map(({ count }) => count),
          [1],
        );
        assert.ok([found[0].source, found[0].usedAt?.[0]].includes(app.lineOf('Orders', text)), JSON.stringify(found));
      });
    }

    for (const [name, [change, reason]] of Object.entries(FALSE_FIXES)) {
      test(`${name} is no fix`, async () => {
        await app.edit(change);
        const verdict = await server.verify(ids.close);
        assert.equal(verdict.outcome, 'not-fixed');
        assert.match(verdict.reason, reason);
      });
    }

    test('real fixes are accepted: a rewrite, a decorative image, and a name passed to a component', async () => {
      await app.edit(
        close('<p>\n<button type="button" class="dismiss">Close</button>\n</p>'),
        photoWith('alt=""'),
        replace('Orders', ROW_BUTTON, '<IconButton icon="trash" label="Delete order" />'),
        (state) => state.rows.shift(),
      );
      for (const id of Object.values(ids)) {
        const { outcome, reason } = await server.verify(id);
        assert.equal(outcome, 'fixed', reason);
      }
    });
  });
}
