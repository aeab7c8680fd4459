import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { test } from 'node:test';

import { programPath } from '../../scripts/setup/programs.mjs';
import { append, assertNames, CODEX_CONFIG, trust, wired } from '../support/doctor.mjs';
import { project } from '../support/project.mjs';
import { ALL_HOSTS, editJson, init, needs, servePage, wiredHandler } from './support.mjs';

const baseUrl = await servePage();
const replace = (app, file, from, to) => app.write(file, app.read(file).replace(from, to));
const remove = (app, file) => fs.rmSync(app.path(file), { recursive: true });

test('sound wiring passes in each host, and only a real call counts as the last one', async () => {
  const app = await wired(ALL_HOSTS, { baseUrl });
  await trust(app);
  const input = JSON.stringify({ session_id: 's', cwd: app.root, hook_event_name: 'SessionStart', source: 'startup' });
  await app.run('sh', ['-c', wiredHandler(app, 'claude').command], { input });

  const { code, stdout } = await app.cora(['doctor']);
  assert.equal(code, 0, stdout);
  assert.equal(stdout.match(/stopped a probe edit/g).length, 3);
  assert.equal(stdout.match(/The MCP server scanned \//g).length, 3);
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
  assert.equal((await app.coraWarm(['doctor'])).code, 0);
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
  const login = { path: '/login', steps: [{ fill: '#password', env: 'APP_PASSWORD' }] };
  const app = await wired(['--agent', 'gemini'], { browser: { login } });
  replace(app, '.gemini/agents/cora-a11y-fixer.md', 'mcp_servers:', 'servers:');
  app.write('../home/.gemini/trustedFolders.json', { [dirname(app.root)]: 'TRUST_FOLDER', [app.root]: 'DO_NOT_TRUST' });
  app.write('../home/.gemini/settings.json', {
    hooksConfig: { enabled: false, disabled: ['cora'] },
    agents: { overrides: { 'cora-a11y-fixer': { enabled: false } } },
    mcp: { excluded: ['cora'] },
  });
  editJson(app, '.gemini/settings.json', ({ hooks }) => (hooks.BeforeTool[0].hooks[0].timeout = 60));
  replace(app, '.gemini/settings.json', '--agent gemini', '--agent claude');
  await assertNames(app, [
    /does not trust this folder/,
    /`hooksConfig\.enabled`/,
    /`hooksConfig\.disabled`/,
    /fixer is not acknowledged.*Acknowledge and Enable/,
    /front matter needs.*`mcp_servers`/,
    /`agents\.overrides\.cora-a11y-fixer\.enabled`.*turns the fixer off/,
    /`mcp\.excluded`/,
    /APP_PASSWORD.*environmentVariableRedaction/,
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
