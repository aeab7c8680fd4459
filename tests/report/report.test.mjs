// The HTML report of a site with a sticky header, a dialog, a baseline and hostile text.
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { test } from 'node:test';

import { until } from '../apps/support.mjs';
import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { freePort } from '../support/shop.mjs';
import { page, serve } from '../support/site.mjs';
import { slowTest } from '../support/slow.mjs';
import { openReport, sharesOf, textsOf } from './support.mjs';

const HOSTILE = '</code><img src=x onerror=alert(1)> "`@team` [a](b)';
const [HEADER, OUTLINE, NUMBER, BOX] = ['#003300', '#d7191c', '#1c4fa3', '#00ffff'];
const STYLE = `<style>header { position: fixed; inset: 0 0 auto; height: 120px; background: ${HEADER} }
  .icon { width: 40px; height: 40px; border: 0; background: ${BOX} } .bare:focus { outline: none }
  @media (min-width: 400px) { .phone { display: none } }</style>`;
const lines = (...all) => page(`<header></header>\n${all.join('\n')}\n`, STYLE);
const pale = (name) => `<p class="${name}" style="color: #aaa">${name}</p>`;
const manyImages = () =>
  Array.from(
    { length: 205 },
    (_, at) =>
      `<img src="data:," width="9" height="9" id="${[...String(at)].map((digit) => 'abcdefghij'[digit]).join('')}">`,
  );
const files = {
  'index.html': lines(
    '<button class="icon"></button>',
    '<h1 style="margin-top: 130px">Shop</h1>',
    ...['tea', 'rye', 'oat'].map(pale),
    '<p style="color: #fff; background: #7cc4f8">Sale</p>',
    '<label><input type="checkbox"></label> <a href="/">Home</a> <a href="/cart" class="bare">Cart</a>',
    '<p style="background: linear-gradient(#fff, #eee)">Ask us</p>',
    `<img src="data:," width="30" height="30" data-note='${HOSTILE}'>`,
    '<a href="/" class="phone icon" style="float: left"></a>',
  ),
  'old.html': lines('<h1 style="margin-top: 130px">Old</h1>', '<select><option>A</option></select>'),
};
const baseUrl = await serve({ '/': files['index.html'], '/old': files['old.html'] });
const rules = { '*': 'off', 'cora/focus-visible': 'error' };
for (const name of ['button-name', 'color-contrast', 'label', 'image-alt', 'link-name', 'select-name'])
  rules[`axe/${name}`] = 'error';
const phone = { path: '/', name: HOSTILE, viewport: { width: 375, height: 667 }, steps: [{ click: 'h1' }] };
const config = { baseUrl, rules, explore: false, targets: ['/', '/old', phone, '/gone'] };
const app = project({ ...files, 'cora.config.json': config }).useDefaultRules();
const git = (...args) => app.run('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args]);
await git('init', '-qb', 'topic');
await git('commit', '--allow-empty', '-qm', 'Start');

const commit = (await git('rev-parse', '--short', 'HEAD')).stdout.trim();

const REPORT = app.path('.cora/report/index.html');
await app.coraWarm(['baseline', 'accept', '/old']);
app.write('cora.baseline.json', app.read('cora.baseline.json').replace('"kind"', '"reason": "From a vendor", "kind"'));
const shard = await scanHere(app, { shard: { index: 1, count: 1 } });
app.write('shard.html', app.read('.cora/report/index.html'));
app.write('shard.json', shard);
await git('commit', '--allow-empty', '-qm', 'Not scanned');
await app.coraWarm(['merge', 'shard.json']);
const report = await openReport(REPORT, { permissions: ['clipboard-read', 'clipboard-write'] });

const idOf = (rule, line) =>
  [...shard.issues, ...shard.review].find((it) => it.rule.endsWith(rule) && (!line || it.source.endsWith(`:${line}`)))
    .id;
const shownRows = () => report.locator('.issue:not([hidden])');
async function issue(rule, line) {
  await report.goto(`${report.address}#issue-${idOf(rule, line)}`);
  const article = report.locator(`#issue-${idOf(rule, line)}`);
  await article.waitFor();
  const fact = async (term) => (await textsOf(article.locator(`dt:text-is("${term}") + dd`)))[0];
  return Object.assign(article, { fact });
}

test('the first screen has the verdict, what it is of, what was not scanned, and what to fix first', async () => {
  const [header] = await textsOf(report.locator('header'));
  assert.match(header, /^Accessibility of app Failed 9 new issues on 2 of 3 pages, 1 page not scanned/);
  assert.match(
    header,
    new RegExp(`Not scanned: /gone: .*404.*App ${baseUrl} Commit ${commit} on topic Time \\d+ \\w+ 20\\d\\d`),
  );
  assert.match((await textsOf(report.locator('.first li')))[0], /^3 Elements must meet .* #aaaaaa on #ffffff$/);
  assert.deepEqual(await textsOf(report.locator('.counts li')), [
    '3 critical',
    '6 serious',
    '0 moderate',
    '0 minor',
    '0 that only warn',
    '1 for review',
    '1 accepted',
  ]);
  const { y, height } = await report.locator('.overview').boundingBox();
  assert.ok(y + height <= 720, `it ends at ${y + height}`);
  assert.match(app.read('shard.html'), /Shard 1 of 1, so only some of the pages/);
});

test('an issue says whom it affects, how to fix it, its source lines, and each state with its steps', async () => {
  const link = await issue('link-name');
  assert.match(await link.fact('Whom it affects'), /screen reader/);
  assert.match(await link.fact('How to fix it'), /where it leads/);
  assert.equal(
    await link.fact('Where to see it'),
    `/ (${HOSTILE}, 375×667) Make the window 375 by 667 pixels Click h1`,
  );
  assert.match((await textsOf(link.locator('mark')))[0], /^<a href="\/" class="phone icon"/);
  assert.deepEqual(
    shard.issues.map(({ count }) => count),
    Array(10).fill(1),
    'an element in two states counts once',
  );

  assert.equal(await (await issue('label')).fact('What is wrong'), 'Its label has no text');
  assert.match(
    await (await issue('color-contrast', 9)).fact('What is wrong'),
    /change the background: #4e7b9c would pass\.$/,
  );
  assert.match(await (await issue('color-contrast', 11)).fact('What to check'), /^Check that the text has 4\.5:1/);
  assert.equal(await (await issue('select-name')).fact('Baseline'), 'From a vendor');
});

test('a screenshot shows its element outlined and uncovered, and a keyboard issue the Tab order', async () => {
  const [header, outline, box] = await sharesOf((await issue('button-name')).locator('img'), [HEADER, OUTLINE, BOX]);
  assert.ok(header === 0 && outline > 0.002 && box > 0.01 && box < 0.02, String([header, outline, box]));
  const order = (await issue('focus-visible')).getByAltText('Tab order');
  const [failing, others] = await sharesOf(order, [OUTLINE, NUMBER]);
  assert.ok(failing > 0.0007 && others > 0.0007, String([failing, others]));
});

test('issues are grouped, filtered and searched by keyboard, and each view has a link', async () => {
  await report.goto(report.address);
  const groups = async (by) => {
    await report.getByRole('link', { name: by, exact: true }).press('Enter');
    await report.locator('[aria-current]', { hasText: by }).waitFor();
    return textsOf(report.locator('#regrouped > * > summary'));
  };
  assert.deepEqual(await groups('By page'), [`10 / (${HOSTILE}, 375×667) 9 new`, '9 / 8 new', '1 /old 0 new']);
  assert.deepEqual(await groups('By file'), ['10 index.html 9 new', '1 old.html 0 new']);
  await report.getByLabel('Impact').selectOption('serious');
  await report.getByLabel('Search').pressSequentially('AAAAAA rye');
  assert.deepEqual(await groups('By WCAG criterion'), ['3 1.4.3 Contrast (Minimum) 3 new']);
  await report.reload();
  assert.deepEqual(await textsOf(report.locator('#shown, #regrouped summary')), [
    '3 of 11 match.',
    '3 1.4.3 Contrast (Minimum) 3 new',
  ]);

  await report.getByRole('link', { name: '/old' }).press('Enter');
  await report.locator('#regrouped [open] .issue > summary', { hasText: 'Accepted' }).press('Enter');
  assert.ok(await report.getByText('From a vendor').last().isVisible());
  await report.goBack();
  await report.getByText('3 of 11 match.').waitFor();
  await report.goto(`${report.address}#q=markdown`);
  await report.getByText('0 of 11 match.').waitFor();
});

test('hostile text stays text in each view, in the search and in what is copied', async () => {
  await report.goto(
    `${report.address}#${new URLSearchParams({ by: 'page', q: `${HOSTILE} data-note`, open: HOSTILE })}`,
  );
  await report.getByText(/^[1-9] of 11 match/).waitFor();
  assert.ok((await shownRows().count()) > 0);
  const image = await issue('image-alt');
  await image.getByRole('button', { name: 'Copy as Markdown' }).press('Enter');
  await image.getByText('Copied.').waitFor();
  const copied = await report.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^### Images must have alternative text\n[^]*`index\.html:12`[^]*How to fix it: /);
  assert.doesNotMatch(copied.replace(/(`+).*?[^`]\1(?!`)/g, ''), /[<@[]/);
  assert.deepEqual([await report.locator('img:not([src^="data:image/png"])').count(), report.troubles], [0, []]);
});

test('it reads without scripts, fits 320 px, follows the dark scheme and prints each issue whole', async () => {
  const plain = await openReport(REPORT, {
    javaScriptEnabled: false,
    colorScheme: 'dark',
    viewport: { width: 320, height: 640 },
  });
  assert.equal(await plain.locator('.scripted:visible').count(), 0);
  await plain.locator('.first a').first().click();
  await plain.locator('.group[open] .issue > summary').first().click();
  assert.ok(await plain.getByText('Whom it affects').first().isVisible());

  await report.setViewportSize({ width: 320, height: 640 });
  await report.emulateMedia({ colorScheme: 'dark' });
  const looks = await report.evaluate(() => {
    for (const each of document.querySelectorAll('details')) each.open = true;
    const widths = [...document.querySelectorAll('#by-cause .title, #by-cause dd, th')].map((each) => each.offsetWidth);
    return [
      document.documentElement.scrollWidth,
      Math.min(...widths) > 100,
      getComputedStyle(document.body).backgroundColor,
    ];
  });
  assert.deepEqual(looks, [320, true, 'rgb(17, 22, 24)']);

  await report.goto(report.address);
  await report.emulateMedia({ media: 'print' });
  const printed = await report
    .locator('article')
    .evaluateAll((all) =>
      all.map((each) => each.checkVisibility() && getComputedStyle(each.parentElement).breakInside),
    );
  assert.deepEqual(printed, Array(11).fill('avoid'));
});

test('a pass, an incomplete scan and a scan of nothing differ in words', async () => {
  for (const [routes, word, advice] of [
    [['/old'], 'Passed', 'Next to work down'],
    [['/gone'], 'Incomplete', 'Nothing was checked'],
    [[], 'Skipped', 'Nothing was checked'],
  ]) {
    const part = structuredClone(shard.shard);
    part.scan.projects[0].pages = part.scan.projects[0].pages.filter(({ route }) => routes.includes(route));
    const other = project({ 'shard.json': { shard: part }, 'cora.baseline.json': app.read('cora.baseline.json') });
    await other.coraWarm(['merge', 'shard.json']);
    const opened = await openReport(other.path('.cora/report/index.html'));
    assert.deepEqual(await textsOf(opened.locator('h1 strong, .first h2')), [word, advice]);
  }
});

test('a server that fails replaces the last report with its cause', async () => {
  const server = { command: 'node -e "process.exit(3)"' };
  const other = project({
    'cora.config.json': { baseUrl: `http://127.0.0.1:${await freePort()}`, server },
    '.cora/report/index.html': app.read('shard.html'),
    '.cora/report/results.sarif': '{}',
  });
  await other.coraWarm(['scan', '--shard', '1/2']);
  const [text] = await textsOf((await openReport(other.path('.cora/report/index.html'))).locator('body'));
  assert.match(text, /Incomplete .* Shard 1 of 2.* What went wrong .*server/);
  assert.ok(!other.exists('.cora/report/results.sarif'));
});

slowTest('warnings do not use up the screenshots of new issues, and a scan of one page says so', async () => {
  const routes = { '/': page(`<h1>Tea</h1>${manyImages().join('')}<select><option>A</option></select>`) };
  const other = project({ 'cora.config.json': { baseUrl: await serve(routes), rules: { 'axe/image-alt': 'warn' } } });
  await scanHere(other, { pages: ['/'] });
  const opened = await openReport(other.path('.cora/report/index.html'));
  assert.equal(await opened.locator('[data-status=new] img').count(), 1);
  assert.ok(await opened.locator('header').getByText('says nothing of the rest of the app').isVisible());
});

slowTest('the Tab order puts no number on an element that is no stop', async () => {
  const style = `<style>div { width: 200px; height: 30px; cursor: pointer } a { display: block; height: 60px } main { margin: 90px }</style>`;
  const routes = { '/': page('<h1>Tea</h1><div onclick="this.append(1)">Buy</div><a href="/">Home</a>', style) };
  const config = { baseUrl: await serve(routes), explore: false, rules: { 'axe/*': 'off' } };
  const other = project({ 'cora.config.json': config }).useDefaultRules();
  await scanHere(other);
  const opened = await openReport(other.path('.cora/report/index.html'));
  await opened.locator('.issue > summary').click();
  const [lowestRed, highestBlue] = await opened.getByAltText('Tab order').evaluate(async (image) => {
    await Object.assign(image, { loading: 'eager' }).decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    return [pixels.lastIndexOf(0xff1c19d7), pixels.indexOf(0xffa34f1c)].map((at) => Math.floor(at / width));
  });
  assert.ok(lowestRed > 0 && lowestRed < highestBlue, String([lowestRed, highestBlue]));
});

test(
  '`cora report` opens the last report, or says that there is none',
  { skip: process.platform !== 'linux' },
  async () => {
    app.write('../bin/browser', '#!/bin/sh\nprintf %s "$1" > "$HOME/opened"\n');
    chmodSync(app.path('../bin/browser'), 0o755);
    const { stdout } = await app.cora(['report'], { env: { BROWSER: app.path('../bin/browser') } });
    assert.ok(stdout.includes(report.address));
    await until(() => app.exists('../home/opened') && app.read('../home/opened') === report.address);
    const none = await project().coraWarm(['report']);
    assert.deepEqual([none.code, /Run `cora scan` first/.test(none.stderr)], [2, true]);
  },
);

slowTest('with 2,000 issues, a view makes rows only for the group that is open', async () => {
  const large = structuredClone(shard.shard);
  const [first] = large.scan.projects[0].pages;
  first.sightings = Array.from({ length: 2000 }, (_, at) => {
    const seen = first.sightings[at % first.sightings.length];
    const sites = [{ file: `part-${at % 100}.html`, name: 'p', line: at }];
    return {
      ...seen,
      sites,
      evidence: undefined,
      identity: { ...seen.identity, fingerprint: `f${at}`, cause: `c${at}` },
    };
  });
  large.scan.projects[0].pages = [first];
  const other = project({ 'shard.json': { shard: large } });
  await other.coraWarm(['merge', 'shard.json']);
  const opened = await openReport(other.path('.cora/report/index.html'));
  assert.ok((await opened.evaluate(() => document.body.scrollHeight)) < 3000);
  await opened.goto(`${opened.address}#by=file&open=part-7.html`);
  await opened.locator('#regrouped .issue').first().waitFor();
  assert.deepEqual(
    [await opened.locator('#regrouped > *').count(), await opened.locator('#regrouped .issue').count()],
    [100, 20],
  );
});

slowTest('accepted issues do not use up the screenshots of new ones', async () => {
  const routes = { '/': page(`<h1>Old</h1>${manyImages().join('')}`), '/new': page('<h1>New</h1>') };
  const other = project({ 'cora.config.json': { baseUrl: await serve(routes), targets: ['/', '/new'] } });
  await other.coraWarm(['baseline', 'accept']);
  routes['/new'] = page('<h1>New</h1><input>');
  await scanHere(other);
  const opened = await openReport(other.path('.cora/report/index.html'));
  assert.equal(await opened.locator('[data-status=new] img').count(), 1);
});

slowTest('CORA finds nothing in it, with its states opened', async () => {
  const pages = ['/', `/#by=page&open=%2Fold`];
  const own = await scanHere(project().useDefaultRules(), {
    baseUrl: await serve({ '/': app.read('.cora/report/index.html') }),
    pages,
  });
  assert.deepEqual(
    [own.exitCode, own.issues, own.review, own.pages.filter(({ incomplete }) => incomplete)],
    [0, [], [], []],
  );
  assert.ok(own.coverage.states.opened.length > 10);
});
