import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { BIN, PACKAGE } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { ALL_HOSTS, init, snapshot } from './support.mjs';

const windowsStyle = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
const settings = `// Ours
{
\t"hooks": {
\t\t"PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "./audit" }] }], /* audit */
\t\t"Stop": []
\t},
}
`;

test('init then --remove gives back every file and folder', async () => {
  const app = project({
    'cora.config.json': '{}',
    '.claude/settings.json': windowsStyle(settings),
    '.codex/hooks.json': settings,
    '.gemini/settings.json': '{"theme":"dark"}',
    '.codex/config.toml': windowsStyle('# Ours\nmodel = "x"'),
    '.mcp.json': '{ "mcpServers": { } }\n',
    'CLAUDE.md': windowsStyle('# Rules\n'),
  }).installCora();
  app.link('AGENTS.md', 'CLAUDE.md');
  fs.chmodSync(app.path('.mcp.json'), 0o600);
  const before = snapshot(app.root);

  const report = await init(app, ALL_HOSTS);
  assert.match(report, /\.claude\/settings\.json: it has a comment at line 1, so Claude Code does not load it/);
  assert.doesNotMatch(report, /Gemini CLI does not load/);
  assert.match(app.read('CLAUDE.md'), /a11y_fixer/);
  assert.doesNotMatch(JSON.stringify(snapshot(app.root)), new RegExp(`${app.root}|${PACKAGE}`));

  await init(app, ['--remove']);
  assert.deepEqual(snapshot(app.root), before);
  assert.ok(fs.lstatSync(app.path('AGENTS.md')).isSymbolicLink());
  assert.equal(fs.statSync(app.path('.mcp.json')).mode & 0o777, 0o600);
});

test('it says what to do next, and --ai names a host too', async () => {
  const app = project({ 'package.json': { scripts: { dev: 'vite' } } }).installCora();
  const report = await init(app, ['--ai', 'Codex']);
  assert.match(report, /trust the project and CORA's hooks[^]*npx cora baseline accept[^]*npx cora doctor/);
  assert.ok(app.exists(JSON.parse(app.read('cora.config.json')).$schema));
  assert.ok(!app.exists('.claude'));
});

test('the user scope writes only where each host keeps its settings', async () => {
  const app = project().installCora().useDefaultRules();
  const env = { CODEX_HOME: join(app.home, 'elsewhere'), CLAUDE_CONFIG_DIR: join(app.home, 'work') };
  await init(app, [...ALL_HOSTS, '--scope', 'user'], { env });
  assert.deepEqual(snapshot(app.root), {});
  assert.deepEqual(Object.keys(snapshot(app.home)), ['.agents', '.gemini', 'elsewhere', 'work']);
  assert.equal(fs.statSync(join(app.home, 'work/.claude.json')).mode & 0o777, 0o600);
  await init(app, ['--remove', '--scope', 'user'], { env });
  assert.deepEqual(snapshot(app.home), {});
});

test('removing the local scope leaves the project scope whole', async () => {
  const app = project().installCora().useDefaultRules();
  await init(app, ['--agent', 'claude']);
  const shared = snapshot(app.root);
  await init(app, ['--agent', 'claude', '--scope', 'local']);
  assert.match(app.read('.claude/settings.local.json'), /cora hook/);
  await init(app, ['--remove', '--scope', 'local']);
  assert.deepEqual([snapshot(app.root), snapshot(app.home)], [shared, {}]);
});

for (const folder of ['skills', 'skills/a11y-check-ui-edits']) {
  test(`a skill that two hosts share by a link to ${folder} goes with the last, and the link stays whole`, async () => {
    const app = project({ 'cora.config.json': '{}' }).installCora();
    fs.mkdirSync(app.path(`.agents/${folder}`), { recursive: true });
    app.link(`.claude/${folder}`, app.path(`.agents/${folder}`));
    await init(app, ['--agent', 'claude', '--agent', 'codex']);
    assert.match(await init(app, ['--remove', '--agent', 'claude']), /Kept the skill.*\.codex\/hooks\.json still uses/);
    assert.ok(app.exists('.agents/skills/a11y-check-ui-edits/SKILL.md'));
    await init(app, ['--remove']);
    assert.deepEqual(fs.readdirSync(app.path(`.claude/${folder}`)), []);
  });
}

test('wrong input is named, and nothing is written', async () => {
  const app = project({ '.codex/hooks.json': Buffer.from('\ufeff{}', 'utf16le') });
  const before = snapshot(app.root);
  for (const [flags, message] of [
    [[], /no terminal.*--agent claude/],
    [['--agent', 'cursor'], /Use one of: claude, codex, gemini/],
    [['--agent', 'claude', '--agent', 'gemini', '--scope', 'local'], /Gemini CLI has no local scope/],
    [[...ALL_HOSTS, '--force'], /\.codex\/hooks\.json: it is not UTF-8/],
  ]) {
    const { code, stderr } = await app.coraWarm(['init', ...flags]);
    assert.equal(code, 2);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
  assert.deepEqual(snapshot(app.root), before);
});

test('in a terminal it asks for hosts, scope and workflow', { skip: process.platform !== 'linux' }, async () => {
  const app = project({
    '.gemini/settings.json': '{}',
    '.git/HEAD': '',
    'package.json': { devDependencies: { '@vispero/cora': '*' } },
  }).installCora();
  const command = `stty cols 120 rows 30; PATH= '${process.execPath}' '${BIN}' init`;
  const terminal = spawn('script', ['-qec', command, '/dev/null'], {
    cwd: app.root,
    env: { ...app.env, PATH: process.env.PATH },
  });
  const answers = [
    ['Which agents', ' \r'],
    ['For whom', '\r'],
    ['each pull request', 'y'],
  ];
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    screen += chunk;
    if (screen.includes(answers[0]?.[0])) terminal.stdin.write(answers.shift()[1]);
  });
  assert.deepEqual(await once(terminal, 'close'), [0, null]);
  assert.match(screen, /Wired CORA into Claude Code and Gemini CLI/);
  assert.ok(app.exists('.claude/settings.json') && !app.exists('.codex'));
  assert.match(app.read('.github/workflows/cora.yml'), /npx --no cora scan --changed/);
});
