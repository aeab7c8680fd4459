// The formats of code hosts, read as their platforms read them, of a page and a file with hostile names.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { page, serve, UNNAMED } from '../support/site.mjs';

const require = createRequire(join(REPOSITORY, 'tests/packages/sarif/package.json'));

const HOSTILE =
  '::error::a%0A ##[add-mask]b @team #12 [c](https://x.invalid) www.x.invalid <img src=x> `d`` **e** | $f$';
const FILE = 'web/a, b: 100%0A `c` @team [d](e).html';
const escaped = HOSTILE.replaceAll('<', '&lt;');
const source = (body) => page(`<h1>Shop</h1>\n${body}\n`).replace('<title>Test', `<title>${escaped}`);
const FAULTS = `<img src="data:," width="9" height="9" data-note="${escaped}">\n<p style="color: #aaa">${escaped}</p>`;

const origin = await serve({
  '/': (_, response) => response.end(repository.read(FILE)),
  '/lost': page(`<div id="root"></div><script>throw new Error(${JSON.stringify(`\n${HOSTILE}`)})</script>`),
});
const targets = [{ path: '/', name: HOSTILE }, '/lost'];
const repository = project({
  '.git/HEAD': '',
  'web/cora.config.json': { baseUrl: origin, targets },
  [FILE]: source(UNNAMED),
});
const cora = (args, env) => repository.coraWarm(args, { cwd: repository.path('web'), env });

await cora(['baseline', 'accept']);
repository.write(FILE, source(FAULTS));
repository.write('web/shard.json', (await cora(['scan', '--shard', '1/1', '--format', 'json'])).stdout);
const printed = async (format, env) => {
  const { code, stdout, stderr } = await cora(['merge', 'shard.json', '--format', format], env);
  assert.deepEqual([code, stderr], [2, '']);
  return stdout;
};

/** As the runner of GitHub Actions does: a line that starts with `::`, or else `##[` anywhere in it. */
function commandsIn(log) {
  const decode = (text, signs) => text.replace(new RegExp(`%(0D|0A|25${signs})`, 'g'), decodeURIComponent);
  return log.split(/[\r\n]/).flatMap((line) => {
    const [, name, list = '', message] = /^\s*::([\w-]+)(?: (.*?))?::(.*)$/.exec(line) ?? [];
    if (!name) return line.includes('##[') ? { name: line } : [];
    const pairs = list.split(',').map((pair) => /^(.*?)=(.*)$/.exec(pair).slice(1));
    const properties = Object.fromEntries(pairs.map(([key, value]) => [key, decode(value, '|3A|2C')]));
    return { name, ...properties, message: decode(message, '') };
  });
}

test('github annotates the line of each new issue, and writes the summary of the job', async () => {
  const commands = commandsIn(await printed('github', { GITHUB_STEP_SUMMARY: repository.path('summary.md') }));
  assert.deepEqual(
    commands.map(({ name, file, line, title }) => [name, file, line, title.split(' (')[0]]),
    [
      ['error', undefined, undefined, 'Not scanned'],
      ['error', FILE, '2', 'axe/image-alt'],
      ['error', FILE, '3', 'axe/color-contrast'],
      ['notice', undefined, undefined, 'CORA: Failed'],
    ],
  );
  assert.ok(commands[1].message.includes(`1 element on /`) && commands[1].message.includes('data-note="::error::a%0A'));
  assert.equal(repository.read('summary.md'), await printed('markdown'));
});

test('no other format holds a command for the runner', async () => {
  for (const format of ['text', 'json', 'sarif', 'gitlab', 'markdown'])
    assert.deepEqual(commandsIn(await printed(format)), [], format);
});

test('markdown has the verdict, the new and the fixed issues and the coverage, and page text only as code', async () => {
  const [{ micromark }, { gfm, gfmHtml }] = [require('micromark'), require('micromark-extension-gfm')];
  const options = { extensions: [gfm()], htmlExtensions: [gfmHtml()], allowDangerousHtml: true };
  const html = micromark(await printed('markdown'), options);
  assert.deepEqual(
    [...html.matchAll(/<h\d>(.*)<\/h\d>/g)].map(([, title]) => title),
    ['Accessibility: Failed', 'Not checked (1)', 'New issues (2)', 'Fixed (1)', 'Coverage'],
  );
  assert.ok(html.includes(`<code>${FILE.slice('web/'.length)}:2</code>`), html);
  assert.match(html, /Not scanned: .*<code>@team<\/code>/);
  const outside = html.replace(/<code>.*?<\/code>/g, '').replace(/<\/?(h2|h3|p|ul|li|strong)>/g, '');
  assert.doesNotMatch(outside, /[<@#$|*`[]|x\.invalid/);
});

test('gitlab has each field that a Code Quality report needs', async () => {
  const entries = JSON.parse(await printed('gitlab'));
  assert.deepEqual(
    entries.map(({ check_name, severity, location }) => [check_name, severity, location]),
    [
      ['not-scanned', 'blocker', { path: 'web/cora.config.json', lines: { begin: 1 } }],
      ['axe/image-alt', 'critical', { path: FILE, lines: { begin: 2 } }],
      ['axe/color-contrast', 'major', { path: FILE, lines: { begin: 3 } }],
    ],
  );
  assert.equal(new Set(entries.map(({ fingerprint }) => fingerprint)).size, 3);
  assert.match(entries[1].description, /^Images must have alternative text\. <img /);
});
