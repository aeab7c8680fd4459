// What a fixer reads after an edit of one file, on a page with many old results.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { page, serve } from '../support/site.mjs';

const times = (count, make) => Array.from({ length: count }, (_, at) => make('abcdefghijklmnopqrst'[at])).join('\n');
const OLD = `${times(20, (name) => `<img src="/${name}.png" width="9" height="9">`)}
  ${times(20, (name) => `<p class="${name}" style="background: linear-gradient(#fff, #eee)">Tea ${name}</p>`)}`;
const form = ([button, label, colour]) => `<section>
  <button type="button" class="icon-button remove" style="width: 40px; height: 40px">${button}</button>
  <input type="email" name="email" class="field" ${label}>
  <p class="hint" style="color: ${colour}">We write once a month.</p>
</section>`;

let loads = 0;
const baseUrl = await serve({
  '/': ({ headers }, response) => {
    if (headers['sec-fetch-dest'] === 'document') loads++;
    response.end(app.read('templates/index.html').replace('{% include "_form.html" %}', app.read(FORM)));
  },
});
const FORM = 'templates/_form.html';
const SOUND = ['Remove', 'aria-label="Email"', '#000'];
const app = project({
  'cora.config.json': { baseUrl, targets: ['/'] },
  'templates/index.html': page(`<h1>Shop</h1>\n${OLD}\n{% include "_form.html" %}\n`),
  [FORM]: form(SOUND),
});
const accepted = await app.coraWarm(['baseline', 'accept', '--until', '9999-12-31']);
app.write(FORM, form(['', '', '#aaa']));
const mcp = await connect(app);
after(mcp.close);
const reply = await mcp.scan({ files: [FORM] });

test('3 causes among 40 other results fit in 2,000 bytes', (t) => {
  assert.deepEqual(reply.issues.map(({ source }) => source).sort(), [`${FORM}:2`, `${FORM}:3`, `${FORM}:4`]);
  assert.deepEqual([reply.review, reply.omitted], [[], 40]);
  const bytes = Buffer.byteLength(JSON.stringify(reply));
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 2000, JSON.stringify(reply));
});

test('a list of issues is verified with one load, and each spends its own attempt', async () => {
  const issues = ['button-name', 'label', 'color-contrast'].map(
    (name) => reply.issues.find(({ rule }) => rule === `axe/${name}`).id,
  );
  assert.match(await mcp.refusal('verify_fix', { issues: [issues[0], 'abcdef'] }), /"abcdef"/);
  assert.match(await mcp.refusal('verify_fix', {}), /either `issue`/);
  await mcp.verify(issues[1]);

  app.write(FORM, form(SOUND.with(1, '')));
  loads = 0;
  const { verdicts, pages } = (await mcp.call('verify_fix', { issues: [...issues, issues[0]] })).structuredContent;
  assert.deepEqual(
    verdicts.map(({ issue, outcome, attemptsLeft }) => `${issues.indexOf(issue)} ${outcome} ${attemptsLeft}`),
    ['0 fixed 2', '1 not-fixed 1', '2 fixed 2'],
  );
  assert.deepEqual([loads, pages], [1, [{ route: '/', status: 'scanned' }]]);
});

test('the accepted issues are listed with no browser or server', async () => {
  assert.match(accepted.stdout, /Accepted 20 issues.*\nThat holds until 9999-12-31\./);
  const env = { CORA_BROWSER: app.path('none') };
  loads = 0;
  const { code, stdout } = await app.coraWarm(['baseline', 'list', '--by', 'file'], { env });
  assert.match(
    stdout,
    /^templates\/index\.html {2}20 issues\n {2}\w{6} {2}axe\/image-alt\n {4}<img .*\n {4}1 use on \/\n {4}Accepted until 9999/,
  );
  const past = await app.coraWarm(['baseline', 'accept', '--until', '2020-01-01']);
  assert.deepEqual([code, past.code, loads], [0, 2, 0]);
  assert.match(past.stderr, /^2020-01-01 is over/);
});
