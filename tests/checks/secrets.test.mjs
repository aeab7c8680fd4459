import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { execute, REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { githubToken, privateKey, SECRETS } from '../support/tokens.mjs';
import { assertSilent, assertTold, commitAll, git, inEachHost, session } from './session.mjs';

const CORTEX = { presets: ['cortex'] };
const MIB = 1 << 20;
const TOKEN = githubToken();
const ofSize = (bytes) => `${'a'.repeat(bytes - 1)}\n`;

inEachHost('a new secret is refused by rule and line, and its value is never repeated', async (start) => {
  const agent = start(CORTEX);
  const result = await agent.write('config.js', `// Settings\nconst token = '${TOKEN}';\n`);
  assertTold(result, 'deny', /config\.js holds 1 new secret: github-token on line 2/);
  assert.match(agent.log(), /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d \[cortex\/secrets\] config\.js holds .*\n$/);
  assert.ok(!(JSON.stringify(result) + agent.log()).includes(TOKEN.slice(4)));
});

inEachHost('a documented example passes, and so does an edit that keeps an old secret', async (start) => {
  const agent = start(CORTEX, { 'old.env': `TOKEN=${TOKEN}\nPORT=1\n` });
  assertSilent(await agent.write('docs.md', 'Use AKIAIOSFODNN7EXAMPLE here.\n'));
  assertSilent(await agent.edit('old.env', 'PORT=1', 'PORT=2'));
  assertTold(await agent.edit('old.env', 'PORT=2', `OTHER=${githubToken('other')}`), 'deny', /1 new secret.*line 2/);
});

test('each format is found, as one secret', async () => {
  const agent = session('claude', CORTEX);
  for (const [rule, texts] of Object.entries(SECRETS)) {
    for (const text of texts)
      assertTold(await agent.write('a.txt', `\n${text}\n`), 'deny', new RegExp(`1 new secret: ${rule} on line 2\\.`));
  }
  assertTold(await agent.write('a.json', JSON.stringify(`one\n${TOKEN}`)), 'deny', /github-token/);
});

test('placeholders and look-alikes pass', async () => {
  const header = privateKey('pkcs1').split('\n')[0];
  const texts = [
    'aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY',
    `GITHUB_TOKEN=ghp_${'x'.repeat(36)}`,
    'SLACK_TOKEN=xoxb-your-bot-token-goes-right-here',
    `if (pem.startsWith('${header}')) return 'rsa';`,
    `${header}\nYOUR PRIVATE KEY HERE\n`,
    `${header}\nMIIEvQIBADANBg...\n`,
    `${header}\n...\n${header.replace('BEGIN', 'END')}`,
    `commit = ${'3f9a1c07be'.repeat(4)}`,
    `const task${TOKEN} = 1;`,
    'npm_config_user_agent, sk-learn and ASIAN_MARKETS_OPENING_HOURS',
  ];
  for (const text of texts) assertSilent(await session('claude', CORTEX).write('a.txt', text), text);
});

test('this repository holds nothing that the rules find', async () => {
  const app = project({ 'cora.config.json': { checks: { secrets: { kind: 'secrets' } } } });
  const { stdout } = await execute('git', ['ls-files', '-z'], { cwd: REPOSITORY });
  const files = stdout.split('\0').filter(Boolean);
  assert.ok(files.length > 100);
  for (const file of files) app.write(`copy/${file}.txt`, readFileSync(join(REPOSITORY, file)));
  await git(app, 'init', '-q');
  const checked = await app.cora(['check']);
  assert.match(checked.stdout, /changed files/);
  assert.doesNotMatch(checked.stdout, /\[secrets\]/);
});

test('`allow` leaves out a rule, and `except` a folder that a file cannot be moved out of', async () => {
  const config = { checks: { secrets: { kind: 'secrets', allow: ['stripe-key'], except: ['fixtures/**'] } } };
  const agent = session('codex', config);
  assertSilent(await agent.write('pay.js', `${SECRETS['stripe-key'][0]}\n`));
  assertSilent(await agent.write('fixtures/a.txt', `${TOKEN}\n`));
  assertTold(await agent.patch('*** Update File: fixtures/a.txt\n*** Move to: a.txt\n@@\n+x'), 'deny', /github-token/);
});

test('an edit that cannot be computed is judged by what it brings, and then by its result', async () => {
  const agent = session('claude', CORTEX, { 'a.ipynb': '{}' });
  const cell = (new_source, act) =>
    agent.call('NotebookEdit', { notebook_path: agent.app.path('a.ipynb'), new_source }, act);
  assertTold(await cell(TOKEN), 'deny', /github-token\./);
  assertTold(await cell('x', () => agent.app.write('a.ipynb', ofSize(MIB))), 'allow', /a\.ipynb is 1 MiB/);

  const fuzzy = session('gemini', CORTEX, { 'a.txt': 'one two\n' });
  const input = { file_path: 'a.txt', old_string: 'one  2', new_string: 'three' };
  assertTold(await fuzzy.call('replace', input, () => fuzzy.app.write('a.txt', TOKEN)), 'allow', /github-token/);
});

test('in Gemini, a path is read as Gemini resolves it', async () => {
  const agent = session(
    'gemini',
    { checks: { secrets: { kind: 'secrets', files: ['src/**'] } } },
    { 'src/a.txt': 'one' },
  );
  assertTold(await agent.call('write_file', { file_path: '@src/b.txt', content: TOKEN }), 'deny', /src\/b\.txt holds/);
  const input = { file_path: 'a.txt', old_string: 'one', new_string: TOKEN };
  const returnDisplay = { filePath: agent.app.path('src/a.txt'), originalContent: 'one' };
  const result = await agent.call('replace', input, () => agent.app.write('src/a.txt', TOKEN), { returnDisplay });
  assertTold(result, 'allow', /src\/a\.txt holds/);
});

inEachHost('a file warns from exactly 1 MiB, and is refused from exactly 5 MiB', async (start) => {
  const agent = start(CORTEX);
  assertSilent(await agent.write('a.txt', ofSize(MIB - 1)));
  const warned = await agent.write('b.txt', ofSize(MIB));
  assertTold(warned, 'allow', /b\.txt is 1 MiB/);
  assert.match(warned.user, /b\.txt is 1 MiB/);
  assertTold(await agent.write('c.txt', ofSize(5 * MIB)), 'deny', /c\.txt is 5 MiB/);
});

test('a file that was over a limit before may be edited', async () => {
  const agent = session(
    'claude',
    { checks: { size: { kind: 'size', warnAt: 4, denyAt: 8 } } },
    { 'a.txt': 'one\ntwo\n', 'b.txt': 'one\n' },
  );
  assertSilent(await agent.edit('a.txt', 'one', 'three'));
  assertSilent(await agent.edit('b.txt', 'one', 'three'));
  assertTold(await agent.edit('b.txt', 'three', 'fourteen'), 'deny', /b\.txt is 9 bytes/);
});

inEachHost('what a shell command leaves is reported once for each content', async (start) => {
  const agent = start(CORTEX, { 'old.env': `${TOKEN}\n`, '.gitignore': 'ignored.env\n' });
  await commitAll(agent.app);
  const writing = (file, content) => agent.shell(`make ${file}`, () => agent.app.write(file, content));
  assertSilent(await writing('old.env', `${TOKEN}\nmore\n`));
  assertSilent(await writing('ignored.env', TOKEN));
  assertTold(await writing('new dir/ü.env', TOKEN), 'allow', /new dir\/ü\.env holds/);
  assertSilent(await agent.shell('ls', () => {}));
  assertTold(await writing('new dir/ü.env', githubToken('other')), 'allow', /holds/);
  assertTold(await writing('wide.txt', Buffer.from(`\ufeff${TOKEN}`, 'utf16le')), 'allow', /wide\.txt holds/);
  assertTold(await writing('dump.bin', Buffer.alloc(5 * MIB)), 'allow', /dump\.bin is 5 MiB/);
});

test("without git, the host's list of changed files is read", async () => {
  const agent = session('claude', CORTEX);
  const response = { bashEditDiff: { changedFiles: [agent.app.path('a.env')] } };
  assertTold(
    await agent.call('Bash', { command: 'make' }, () => agent.app.write('a.env', TOKEN), response),
    'allow',
    /a\.env/,
  );
});

inEachHost('a commit is stopped by what is staged, whatever is on disk', async (start) => {
  const agent = start(CORTEX, { 'old.env': `${TOKEN}\n` });
  await commitAll(agent.app);
  agent.app.write('big.bin', Buffer.alloc(5 * MIB));
  await git(agent.app, 'mv', 'old.env', 'moved.env');
  assertSilent(await agent.shell('git commit -m Move'));
  agent.app.write('a.env', githubToken('new'));
  await git(agent.app, 'add', '.');
  agent.app.write('a.env', 'clean');
  const result = await agent.shell('git commit -m Add');
  assertTold(result, 'deny', /big\.bin is 5 MiB/);
  assert.match(result.agent, /a\.env holds/);
});

test('a commit is judged with what its own command line would stage', async () => {
  const agent = session('claude', CORTEX, {
    'src/a.js': '',
    'b.js': '',
    '.gitignore': '.env\n',
    '.gitattributes': '*.psd filter=lfs\n',
  });
  await commitAll(agent.app);
  for (const file of ['src/a.js', 'src/new.js', '.env']) agent.app.write(file, TOKEN);
  agent.app.write('b.js', 'fine');
  agent.app.write('art.psd', Buffer.alloc(5 * MIB));
  agent.app.link('link.bin', agent.app.path('art.psd'));
  const commands = {
    'git commit -m "src/a.js"': [],
    'git commit -ma': [],
    'git commit -am Fix': ['src/a.js'],
    'git commit src/a.js -m Fix': ['src/a.js'],
    'git add b.js && git commit -m Fix': [],
    'git add -u; git commit -m Fix': ['src/a.js'],
    'git add -A && git -c a.b=c commit -m "$(cat <<\'EOF\'\nFix\nEOF\n)"': ['src/a.js', 'src/new.js'],
    'cd src && git add new.js && git commit -m Fix': ['src/new.js'],
    'git -C src add "n*" && git commit -m Fix': ['src/new.js'],
    'git add -f .env && git commit -m Fix': ['.env'],
    'git commit -a --dry-run': [],
    'echo "git commit -a"; git log --grep commit': [],
  };
  for (const [command, files] of Object.entries(commands)) {
    const { verdict, agent: told, user } = await agent.shell(command);
    const named = [...told.matchAll(/`: (\S+) (?:holds|is) /g)].map(([, file]) => file);
    assert.deepEqual([verdict, named, user], [files.length ? 'deny' : 'allow', files, ''], command);
  }
});

test('a merge may bring what the other branch has committed', async () => {
  const agent = session('claude', CORTEX);
  await commitAll(agent.app);
  await git(agent.app, 'checkout', '-qb', 'other');
  agent.app.write('old.env', TOKEN);
  await commitAll(agent.app);
  await git(agent.app, 'checkout', '-q', 'main');
  await git(agent.app, 'merge', '--no-ff', '--no-commit', 'other');
  assertSilent(await agent.shell('git commit --no-edit'));
});
