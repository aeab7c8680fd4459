import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { BIN, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';

const HOSTILE = '&lt;/code&gt;&lt;script&gt;alert(1)&lt;/script&gt; [x](1) \u001b[31m\u202e';
const routes = {
  '/': page('<h1>Shop</h1>'),
  '/orders': page(`<h1>Orders</h1>${UNNAMED}<p style="color:#bbb">None yet</p><div id="chat"><img></div>`),
  '/cart': page(`<h1>Cart</h1>${UNNAMED}<img width="30" height="30" data-note="${HOSTILE}">`),
  '/help': page('<h1>Help</h1><p style="background:linear-gradient(#fff,#000)">Ask us</p>'),
};
const config = {
  baseUrl: await serve(routes),
  targets: ['/orders', '/', '/cart', '/help'],
  rules: { 'axe/color-contrast': 'warn' },
  ignore: ['#chat'],
};
const app = project({ '../.git/HEAD': '', 'cora.config.json': config });
const whole = await app.cora(['scan', '--format', 'json']);
const result = JSON.parse(whole.stdout);
const [report, sarif] = ['index.html', 'results.sarif'].map((name) => app.read(`.cora/report/${name}`));

const shards = [];
for (const index of [1, 2, 3]) {
  shards.push(`shard-${index}.json`);
  app.write(shards.at(-1), await scanHere(app, { shard: { index, count: 3 } }));
}

test('new issues exit 1, each cause once, with warnings and reviews apart', () => {
  assert.equal(whole.code, 1);
  assert.deepEqual(
    result.pages.map(({ route }) => route),
    config.targets,
  );
  assert.deepEqual(result.issues.map(({ rule, level, count, routes }) => [rule, level, count, routes]).sort(), [
    ['axe/button-name', undefined, 2, ['/cart', '/orders']],
    ['axe/color-contrast', 'warn', 1, ['/orders']],
    ['axe/image-alt', undefined, 1, ['/cart']],
  ]);
  assert.deepEqual(
    result.review.map(({ routes }) => routes),
    [['/help']],
  );
  assert.deepEqual(result.ignored, ['#chat']);
});

test('three merged shards equal one scan', async () => {
  const merged = await app.coraWarm(['merge', ...shards.toReversed(), '--format', 'json']);
  assert.deepEqual(JSON.parse(merged.stdout), result);
  assert.equal(merged.code, 1);
  const untimed = (log) => log.replace(/"endTimeUtc": ".*"/, '');
  assert.equal(untimed((await app.coraWarm(['merge', ...shards, '--format', 'sarif'])).stdout), untimed(sarif));
});

test('a shard that is missing, doubled, foreign or cut short exits 2', async () => {
  const third = JSON.parse(app.read(shards[2]));
  app.write('foreign.json', { ...third, shard: { ...third.shard, plan: 'another' } });
  app.write('short.json', app.read(shards[2]).slice(0, 200));
  app.write('whole.json', whole.stdout);
  app.write('wide.json', Buffer.from(`\ufeff${app.read(shards[2])}`, 'utf16le'));
  for (const [last, cause] of [
    [[], /shard 3\/3 is missing/],
    [[shards[0]], /both shard 1/],
    [['foreign.json'], /different scans/],
    [['short.json'], /short\.json: it is not a shard's result/],
    [['whole.json'], /--shard I\/N/],
    [['wide.json'], /wide\.json: it is not UTF-8 text\. Save it as UTF-8\./],
    [['absent.json'], /no such file/],
  ]) {
    const { code, stderr } = await app.coraWarm(['merge', ...shards.slice(0, 2), ...last]);
    assert.equal(code, 2);
    assert.match(stderr, cause);
  }
});

test("the terminal gets issues by cause, and none of a page's escapes", async () => {
  const { stdout } = await app.coraWarm(['merge', ...shards]);
  assert.match(stdout, /error {2}axe\/button-name {2}[0-9a-f]{6}\n.*WCAG 4\.1\.2/);
  assert.match(stdout, /2 elements on \/cart, \/orders/);
  assert.match(stdout, /Ignored by the config: #chat/);
  assert.match(stdout, /2 new issues on 2 of 4 pages, 1 warning, 1 for a person to review\./);
  assert.ok(stdout.includes('\\u{1b}[31m\\u{202e}'));
  assert.ok(!stdout.includes('\u001b') && !stdout.includes('\u202e'));
});

test('the SARIF validates, and each result has a location in the repository', () => {
  const require = createRequire(join(REPOSITORY, 'tests/packages/sarif/package.json'));
  const ajv = new (require('ajv'))({ schemaId: 'auto', unknownFormats: 'ignore' });
  ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  const log = JSON.parse(sarif);
  assert.ok(ajv.validate(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), log), ajv.errorsText());
  const { results } = log.runs[0];
  assert.deepEqual(
    results.map(({ level }) => level),
    ['error', 'error', 'warning'],
  );
  for (const { locations } of results) {
    assert.equal(locations[0].physicalLocation.artifactLocation.uri, 'app/cora.config.json');
  }
  assert.equal(new Set(results.map(({ partialFingerprints: keys }) => keys.primaryLocationLineHash)).size, 3);
  assert.ok(results.some(({ message }) => message.text.includes('\\[x\\](1)')));
});

test('the uses of one component are separate alerts, whose keys outlast their ids', async () => {
  const keysWith = async (salt, line) => {
    const { shard } = JSON.parse(app.read(shards[0]));
    const [scanned] = shard.scan.projects[0].pages;
    scanned.sightings = ['A.jsx', 'A.jsx', 'B.jsx'].map((file, at) => ({
      ...scanned.sightings[0],
      identity: { ...scanned.sightings[0].identity, fingerprint: salt + at, cause: salt + at },
      sites: [
        { file: 'Button.jsx', name: 'button', line },
        { file, name: 'Button', line: line + at },
      ],
    }));
    app.write('uses.json', { shard: { ...shard, count: 1 } });
    const [{ results }] = JSON.parse((await app.coraWarm(['merge', 'uses.json', '--format', 'sarif'])).stdout).runs;
    return new Set(results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash));
  };
  const keys = await keysWith('first', 3);
  assert.equal(keys.size, 3);
  assert.deepEqual(await keysWith('second', 8), keys);
});

test('a scan that fails before it has a result leaves its cause, and no earlier report', async () => {
  for (const args of [['scan'], ['merge', 'absent.json']]) {
    const files = ['.cora/report/index.html', '.cora/report/results.sarif'];
    const broken = project({ 'cora.config.json': '{', [files[0]]: report, [files[1]]: sarif, 'src/empty': '' });
    assert.equal((await broken.coraWarm(args, { cwd: broken.path('src') })).code, 2);
    assert.deepEqual(files.filter(broken.exists), [files[0]]);
    assert.match(broken.read(files[0]), /<strong>Incomplete<.*<time .*What went wrong.*cora\.config\.json/s);
  }
});

test('a lack of memory in the core is an error with no stack', async () => {
  const large = project({ 'shard.json': `[${'[0],'.repeat(2e6)}0]` });
  const { code, stderr } = await large.run(process.execPath, ['--wasm-max-mem-pages=400', BIN, 'merge', 'shard.json']);
  assert.equal(code, 2);
  assert.match(stderr, /^CORA ran out of memory.*\n$/);
});

test('a page that was not scanned exits 2, and a whole address needs no config', async () => {
  const { code, stdout } = await project().cora(['scan', `${config.baseUrl}/`, `${config.baseUrl}/gone`]);
  assert.equal(code, 2);
  assert.match(stdout, /Not scanned: \/gone: .*404/);
});

test('wrong flags exit 2 with the cause and no stack', async () => {
  for (const [args, cause] of [
    [['scan', '--shard', '4/3'], /from 1 to N/],
    [['scan', '--shard', 'half'], /I\/N/],
    [['scan', '--format', 'xml'], /text, json, sarif/],
    [['scan', '--base-url', 'localhost'], /not a web address/],
    [['scan', '--baseline', 'absent.json'], /absent\.json: there is no such baseline/],
    [['baseline', 'accept', '--reason', 'later'], /--issue/],
  ]) {
    const { code, stderr } = await app.coraWarm(args);
    assert.equal(code, 2);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
});

test('a broken or newer baseline exits 2 with the way out, and stays as it is', async () => {
  const sample = readFileSync(join(REPOSITORY, 'tests/formats/baseline-1.json'), 'utf8');
  for (const [content, cause] of [
    [sample.slice(0, 300), /cut short\. Restore it/],
    [sample.replace('"entries": [', '"entries": [\n<<<<<<< HEAD'), /conflict markers at line 6\. Keep/],
    [sample.replace('"version": 1', '"version": 2'), /`version` is 2.*Update/],
  ]) {
    const broken = project({ 'cora.config.json': config, 'cora.baseline.json': content });
    for (const command of [['scan'], ['baseline', 'prune'], ['baseline', 'accept']]) {
      const { code, stderr } = await broken.coraWarm(command);
      assert.equal(code, 2);
      assert.match(stderr, cause);
      assert.equal(broken.read('cora.baseline.json'), content);
    }
  }
});

test('accepting and pruning touch only what they name, with the same bytes from any folder or port', async () => {
  const live = { ...routes };
  const [one, other] = [await serve(live), await serve(live)].map((baseUrl) =>
    project({ 'cora.config.json': { ...config, baseUrl }, 'src/empty': '' }),
  );
  const entries = () => JSON.parse(one.read('cora.baseline.json')).entries;
  const summary = () =>
    entries()
      .map(({ rule, pages }) => `${rule.slice(4)} ${pages[0].route}`)
      .sort();
  const { id } = result.issues.find(({ rule }) => rule === 'axe/image-alt');

  assert.equal(
    (await one.coraWarm(['baseline', 'accept', '/cart', '--issue', id, '--reason', 'From a vendor'])).code,
    0,
  );
  assert.deepEqual(summary(), ['image-alt /cart']);
  await one.coraWarm(['baseline', 'accept', '/orders', '/cart']);
  assert.deepEqual(summary(), [
    'button-name /cart',
    'button-name /orders',
    'color-contrast /orders',
    'image-alt /cart',
  ]);
  assert.equal((await one.coraWarm(['merge', ...shards.map(app.path)])).code, 0);
  assert.deepEqual(JSON.parse(one.read('.cora/report/results.sarif')).runs[0].results, []);

  await other.coraWarm(['baseline', 'accept', '/cart', '/orders', '--baseline', '../own.json'], {
    cwd: other.path('src'),
  });
  assert.equal(
    one.read('cora.baseline.json').replace('      "reason": "From a vendor",\n', ''),
    other.read('own.json'),
  );

  live['/cart'] = (_, response) => response.writeHead(500).end();
  live['/orders'] = page(`<h1>Orders</h1>${UNNAMED}`);
  assert.equal((await one.coraWarm(['baseline', 'prune', '/orders', '/cart'])).code, 2);
  assert.deepEqual(summary(), ['button-name /cart', 'button-name /orders', 'image-alt /cart']);
  assert.equal(entries()[2].reason, 'From a vendor');
});
