import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';

import { programPath } from '../../scripts/setup/programs.mjs';
import { project } from '../support/project.mjs';
import { page, serve } from '../support/site.mjs';
import { ALL_HOSTS, codexHookTrust, editJson, init, needs, servePage, wiredHandler } from './support.mjs';

const baseUrl = await servePage();
const CODEX_CONFIG = '../home/.codex/config.toml';

const templates = new Map();
let hookTrust;

/** A copy of a project that `cora init` has wired with these flags. */
async function wired(flags, config = {}) {
  if (!templates.has(flags.join())) {
    const template = project({ 'package.json': { devDependencies: { '@vispero/cora': '*' } }, 'cora.config.json': {} });
    await template.installCora().run('git', ['init', '--quiet']);
    await init(template, flags);
    templates.set(flags.join(), template);
  }
  const app = project();
  fs.cpSync(templates.get(flags.join()).root, app.root, { recursive: true });
  app.write('cora.config.json', config);
  return app;
}

/** Each project has the same hooks, so the real Codex is asked for their digests once. */
async function trust(app) {
  app.write('../home/.gemini/trustedFolders.json', { [app.root]: 'TRUST_FOLDER' });
  app.write(CODEX_CONFIG, `[projects."${app.root}"]\ntrust_level = "trusted"\n`);
  hookTrust ??= { root: app.root, text: await codexHookTrust(app, app.root) };
  append(app, CODEX_CONFIG, hookTrust.text.replaceAll(hookTrust.root, app.root));
}

const append = (app, file, text) => app.write(file, app.read(file) + text);
const replace = (app, file, from, to) => app.write(file, app.read(file).replace(from, to));
const remove = (app, file) => fs.rmSync(app.path(file), { recursive: true });

/** Each pattern must match a failure, with the lines of its remedy. */
async function assertNames(app, patterns, options) {
  const { code, stdout, stderr } = await app.cora(['doctor'], options);
  assert.deepEqual({ code, stderr }, { code: 1, stderr: '' }, stdout);
  const failures = (stdout.match(/^ {2}FAIL .*(\n {8}.+)+/gm) ?? []).map((lines) => lines.replace(/\s+/g, ' '));
  assert.equal(failures.length, stdout.match(/FAIL/g).length, `Each failure has a remedy:\n${stdout}`);
  for (const pattern of patterns) {
    assert.ok(
      failures.some((failure) => pattern.test(failure)),
      `${pattern} in:\n${stdout}`,
    );
  }
}

test('sound wiring passes in each host, and only a real call counts as the last one', async () => {
  const app = await wired(ALL_HOSTS, { baseUrl });
  await trust(app);
  const input = JSON.stringify({ session_id: 's', cwd: app.root, hook_event_name: 'SessionStart', source: 'startup' });
  await app.run('sh', ['-c', wiredHandler(app, 'claude').command], { input });

  const { code, stdout } = await app.cora(['doctor']);
  assert.equal(code, 0, stdout);
  assert.equal(stdout.match(/stopped a probe edit/g).length, 3);
  assert.equal(stdout.match(/The MCP server scanned \//g).length, 2);
  assert.match(
    stdout,
    /Claude Code last called the hook[^]*Codex trusts[^]*Codex has never called[^]*Gemini CLI has never/,
  );
  assert.ok(!app.exists('.cora/sessions'));
  assert.ok(!app.exists('cora.baseline.json') && !app.exists('.cora/hooks.log'));
});

test('nothing wired, and a config with a typo', async () => {
  const app = project({ 'cora.config.json': { baseURL: baseUrl } });
  await assertNames(app, [
    /No agent is wired.*cora init/,
    /Did you mean `baseUrl`/,
    /neither a dependency here nor on the PATH/,
  ]);
});

test('a new worktree, where the package is not installed', async () => {
  const app = await wired(['--agent', 'claude', '--agent', 'codex']);
  await trust(app);
  await app.run('git', ['add', '.', ':!node_modules']);
  await app.run('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', 'commit', '--quiet', '-m', 'Wire']);
  await app.run('git', ['worktree', 'add', '--quiet', '../topic']);
  const cwd = app.path('../topic');
  await assertNames(
    app,
    [/not installed.*npm install/, /let a probe edit.* through/, /server does not start.*Cannot find module/],
    { cwd },
  );

  fs.symlinkSync(app.path('node_modules'), join(cwd, 'node_modules'));
  const { code, stdout } = await app.cora(['doctor'], { cwd });
  assert.equal(code, 0, stdout);
});

test('a subfolder, which only Codex serves from the root', async () => {
  const app = await wired(ALL_HOSTS);
  await trust(app);
  app.write('apps/web/a', '');
  const cwd = app.path('apps/web');
  const inSubfolder = (host) => new RegExp(`wired in \`../..\`, but ${host} loads none.*--scope user`);
  await assertNames(app, [inSubfolder('Claude Code'), inSubfolder('Gemini CLI')], { cwd });
  await init(app, ['--agent', 'claude', '--agent', 'gemini', '--scope', 'user']);
  const { code, stdout } = await app.cora(['doctor'], { cwd });
  assert.equal(code, 0, stdout);
});

test("Claude Code's entries, missing or disarmed", async () => {
  const app = await wired(['--agent', 'claude']);
  editJson(app, '.claude/settings.json', ({ hooks }) => {
    delete hooks.Stop;
    hooks.PreToolUse[0].matcher = 'Write|Bash';
    hooks.PostToolUse[0].hooks[0].async = true;
    hooks.SubagentStop[0].hooks[0].timeout = 0.1;
    hooks.SubagentStart[0].hooks[0].if = 'Write(*.tsx)';
    hooks.SessionStart[0].hooks[0].command = 'nonesuch # cora hook';
    hooks.UserPromptSubmit[0].hooks[0].command = 'echo Hello # cora hook';
  });
  replace(app, '.claude/agents/cora-a11y-fixer.md', /tools: .*/, 'tools: Read');
  remove(app, '.claude/skills');
  remove(app, '.mcp.json');
  await assertNames(app, [
    /lacks CORA's hook for Stop\. Run `npx cora init --agent claude`/,
    /matcher of CORA's PreToolUse hook leaves out Edit, mcp__cora__scan.*--force/,
    /`async` of CORA's PostToolUse/,
    /`timeout` of CORA's SubagentStop/,
    /`if` of CORA's SubagentStart/,
    /command fails.*nonesuch/,
    /not one that this host obeys: Hello/,
    /cora-a11y-fixer\.md.*`mcp__cora`/,
    /lacks the skill/,
    /\.mcp\.json lacks the MCP server/,
  ]);
  await init(app, ['--agent', 'claude', '--force']);
  assert.equal((await app.cora(['doctor'])).code, 0);
});

test("Claude Code's switches, and files that it does not load", async () => {
  const app = await wired(['--agent', 'claude']);
  app.write('../home/.claude/settings.json', { disableAllHooks: true, disabledMcpjsonServers: ['cora'] });
  app.write('.claude/settings.local.json', { permissions: { deny: ['mcp__cora__scan', 'Agent(cora-a11y-fixer)'] } });
  app.write('../home/.claude.json', { projects: { [app.root]: { disabledMcpServers: ['cora'] } } });
  replace(app, '.claude/settings.json', '{', '{\n// Ours');
  append(app, '.mcp.json', '}');
  app.write('.cora/sessions', '');
  await assertNames(app, [
    /`disableAllHooks` in .*home\/\.claude\/settings\.json/,
    /`disabledMcpjsonServers`/,
    /`disabledMcpServers`/,
    /`mcp__cora__scan`, which stops/,
    /`Agent\(cora-a11y-fixer\)`, which stops/,
    /settings\.json: it has a comment at line 2/,
    /\.mcp\.json: it is not valid JSON.* line \d+/,
    /\.cora\/ cannot be written/,
  ]);
});

test("Codex's trust", async () => {
  const app = await wired(['--agent', 'codex']);
  await assertNames(app, [/does not trust this project/, /CORA's hooks have not been trusted/]);
  await trust(app);
  editJson(app, '.codex/hooks.json', ({ hooks }) => {
    hooks.Stop[0].hooks[0].timeout = 61;
    hooks.PostToolUse.unshift({ hooks: [{ type: 'command', command: 'true' }] });
  });
  replace(app, CODEX_CONFIG, 'session_start:0:0"]', '$&\nenabled = false');
  await assertNames(app, [
    /for Stop have changed/,
    /for PostToolUse have not been trusted/,
    /for SessionStart are turned off/,
  ]);
});

test("Codex's switches, and files that it does not load", async () => {
  const app = await wired(['--agent', 'codex']);
  app.write('cora.config.json', { browser: { login: { path: '/', steps: [{ fill: '#word', env: 'APP_PASSWORD' }] } } });
  editJson(app, '.codex/hooks.json', (file) => (file.$schema = 'x'));
  append(app, '.codex/config.toml', 'enabled = false\ndisabled_tools = ["scan"]\n[features]\nhooks = false\n');
  replace(app, '.codex/agents/a11y_fixer.toml', /description = .*/, '');
  app.write('AGENTS.override.md', 'Mine');
  app.write(CODEX_CONFIG, 'model =');
  remove(app, 'AGENTS.md');
  await assertNames(app, [
    /it has the key `\$schema`/,
    /`mcp_servers\.cora\.enabled`/,
    /`mcp_servers\.cora\.disabled_tools`/,
    /`features\.hooks`/,
    /read APP_PASSWORD.*env_vars/,
    /no agent named a11y_fixer/,
    /AGENTS\.override\.md in place/,
    /AGENTS\.md lacks/,
    /config\.toml: it is not valid TOML at line 1/,
  ]);
  await init(app, ['--agent', 'codex', '--force']);
  assert.match(app.read('.codex/config.toml'), /env_vars = .*"APP_PASSWORD"/);
});

test("Gemini CLI's trust and switches, and a command for another host", async () => {
  const app = await wired(['--agent', 'gemini']);
  app.write('../home/.gemini/trustedFolders.json', { [dirname(app.root)]: 'TRUST_FOLDER', [app.root]: 'DO_NOT_TRUST' });
  app.write('../home/.gemini/settings.json', { hooksConfig: { enabled: false, disabled: ['cora'] } });
  editJson(app, '.gemini/settings.json', ({ hooks }) => (hooks.BeforeTool[0].hooks[0].timeout = 60));
  replace(app, '.gemini/settings.json', '--agent gemini', '--agent claude');
  await assertNames(app, [
    /does not trust this folder/,
    /`hooksConfig\.enabled`/,
    /`hooksConfig\.disabled`/,
    /`timeout` of CORA's BeforeTool/,
    /let a probe edit.* through/,
  ]);
});

test('a package that is broken', async () => {
  const app = await wired(['--agent', 'gemini']);
  remove(app, 'node_modules/.bin/cora');
  app.write('node_modules/.bin/cora', '#!/bin/sh\n');
  await assertNames(app, [/node_modules\/\.bin\/cora does not run.*EACCES/, /let a probe edit.* through/]);
});

test('an old Node on the PATH', needs(programPath('node18')), async () => {
  const env = { PATH: [dirname(programPath('node18')), process.env.PATH].join(delimiter) };
  const app = await wired(['--agent', 'claude']);
  await assertNames(app, [/gave a warning.*this is v18/, /server does not start.*this is v18/], { env });
});

test('an app that needs a variable which Codex keeps from the server', async () => {
  const server = { command: 'echo "The key is ${APP_KEY:-unset}"; exit 1' };
  const app = await wired(['--agent', 'claude', '--agent', 'codex'], { server });
  await assertNames(app, [/The key is given/, /The key is unset.*env_vars/], { env: { APP_KEY: 'given' } });
});

test('a first page that leads on is no problem, unless to a login or as a target', async () => {
  let place = '/dashboard';
  const leadOn = (_, response) => response.writeHead(302, { location: place }).end();
  const url = await serve({ '/': leadOn, '/dashboard': page('<h1>Sales</h1>'), '/login': page('<h1>Sign in</h1>') });
  const app = await wired(['--agent', 'claude'], { baseUrl: url });
  const { code, stdout } = await app.cora(['doctor']);
  assert.ok(code === 0 && stdout.includes('loaded /, which leads to /dashboard.'), stdout);
  app.write('cora.config.json', { baseUrl: url, targets: ['/'] });
  await assertNames(app, [/could not scan.*redirected to \/dashboard/]);
  place = '/login';
  app.write('cora.config.json', { baseUrl: url });
  await assertNames(app, [/could not scan.*redirected to \/login/]);
});

test('a missing browser, and a missing account', async () => {
  const app = await wired(['--agent', 'claude'], { baseUrl, browser: { executablePath: 'no-such-browser' } });
  await assertNames(app, [/could not scan.*no-such-browser/], { env: { CORA_BROWSER: '' } });
  app.write('cora.config.json', { account: { issuer: baseUrl } });
  await assertNames(app, [/Without an account.*cora auth login/]);
});

test('components and templates that the config leaves out', async () => {
  const app = await wired(['--agent', 'claude']);
  app.write('app/page.js', 'export default () => <main />;\n');
  app.write('views/home.njk', '<h1>{{ title }}</h1>\n');
  app.write('scripts/build.js', 'console.log("<main />");\n');
  await assertNames(app, [
    /An edit of app\/page\.js, views\/home\.njk starts no check.*"\*\*\/\*\.njk"\] to `ui\.include`/,
  ]);
});

test('an app whose hash router moves from / to a route of its own', async () => {
  const app = await wired(['--agent', 'claude'], {
    baseUrl: await servePage('<script>location.hash ||= "/all"</script>'),
  });
  const { code, stdout } = await app.cora(['doctor']);
  assert.equal(code, 0, stdout);
  assert.match(stdout, /The MCP server scanned \//);
});
