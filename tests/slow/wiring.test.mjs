// Each way of wiring CORA, in the real Claude Code and Codex.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';

import { codexHookTrust, init, servePage } from '../setup/support.mjs';
import { toolResults } from '../support/hosts/claude.mjs';
import { mcp, patch, runCodex, say, spawnAgent, waitAgent } from '../support/hosts/codex.mjs';
import { PACKAGE } from '../support/package.mjs';
import { claude, CLAUDE, CODEX, pluginCopy, QUIET, readPackaged } from '../support/plugin.mjs';
import { project } from '../support/project.mjs';
import { shop } from '../support/shop.mjs';

const baseUrl = await servePage();
const WEB = 'apps/my wéb';
const BASELINE_PATCH = '*** Begin Patch\n*** Add File: cora.baseline.json\n+{}\n*** End Patch';
const lastSeen = (run, agent) => JSON.stringify(run.requests.findLast((request) => request.agent === agent).body);
const dispatch = (subagent_type) => ({
  tool: 'Agent',
  input: { subagent_type, description: 'Check', prompt: 'BRIEF: check the edits', run_in_background: false },
});

async function workspace() {
  const app = project({ 'package.json': { workspaces: ['apps/*'] }, [`${WEB}/cora.config.json`]: { baseUrl } });
  await app.installCora().run('git', ['init', '--quiet']);
  return app;
}

test('Claude Code runs the loop through the plugin', async () => {
  const app = await shop({ targets: ['/cart'] });
  const file_path = app.path('src/Cart.jsx');
  const edit = (old_string, new_string) => ({ tool: 'Edit', input: { file_path, old_string, new_string } });
  const read = { tool: 'Read', input: { file_path } };
  const verify = (request) => {
    const { issues } = JSON.parse(toolResults([request], 'BRIEF:')[0].text);
    return {
      tool: 'mcp__plugin_cora_cora__verify_fix',
      input: { issue: issues.find(({ rule }) => rule === 'axe/button-name').id },
    };
  };
  const run = await claude(app, {
    args: ['--plugin-dir', PACKAGE],
    script: {
      main: [read, edit('Check out', '<svg />'), 'Done.', dispatch('cora:a11y-fixer'), 'Checked.'],
      subagents: {
        'BRIEF:': [
          { tool: 'mcp__plugin_cora_cora__scan', input: {} },
          read,
          edit('<svg />', '<svg /> Pay now'),
          verify,
          'Fixed.',
        ],
      },
    },
  });
  assert.deepEqual([run.code, run.unused], [0, {}], run.stderr);
  assert.match(lastSeen(run, 'BRIEF:'), /You are CORA's fixer/);
  assert.equal(JSON.parse(toolResults(run.requests, 'BRIEF:').at(-1).text).outcome, 'fixed');
  assert.match(app.read('src/Cart.jsx'), /Pay now/);
});

for (const scope of ['project', 'local', 'user']) {
  test(`Claude Code runs the hook and the server of the ${scope} scope from a workspace package`, async () => {
    const app = await workspace();
    await init(app, ['--agent', 'claude', '--scope', scope], { cwd: app.path(WEB) });
    const write = { tool: 'Write', input: { file_path: app.path(`${WEB}/cora.baseline.json`), content: '{}' } };
    const run = await claude(app, {
      folder: WEB,
      script: {
        main: [write, dispatch('cora-a11y-fixer')],
        subagents: { 'BRIEF:': [{ tool: 'mcp__cora__scan', input: { pages: ['/'] } }] },
      },
    });
    assert.match(toolResults(run.requests, 'main')[0].text, /baseline/);
    assert.ok(!app.exists(`${WEB}/cora.baseline.json`));
    assert.match(toolResults(run.requests, 'BRIEF:')[0].text, /axe\/button-name/);
    assert.match(lastSeen(run, 'main'), /a11y-check-ui-edits/);
  });
}

for (const scope of ['project', 'user']) {
  test(`Codex runs the trusted hook and the server of the ${scope} scope from a workspace package`, async () => {
    const app = await workspace();
    await init(app, ['--agent', 'codex', '--scope', scope]);
    const userConfig = '../home/.codex/config.toml';
    const own = app.exists(userConfig) ? app.read(userConfig) : '';
    app.write(userConfig, `${own}[projects."${app.root}"]\ntrust_level = "trusted"\n`);
    const cwd = app.path(WEB);
    const run = await runCodex({
      projectDir: app.root,
      homeDir: app.home,
      cwd,
      env: app.env,
      trustHooks: false,
      config: own + (await codexHookTrust(app, cwd)),
      script: {
        main: [
          patch(BASELINE_PATCH),
          spawnAgent({ agent_type: 'a11y_fixer', task_name: 'fix', fork_turns: 'none', message: 'Scan' }),
          waitAgent(),
        ],
        subagent: [mcp('cora', 'scan', { pages: ['/'] }), say('Scanned.')],
      },
    });
    assert.doesNotMatch(run.stderr, /hook: \w+ Failed/);
    assert.match(lastSeen(run, 'main'), /you may spawn the agent type `a11y_fixer`[^]*cora allow /);
    assert.match(lastSeen(run, 'subagent'), /You are CORA's fixer[^]*axe\/button-name/);
    const { code, stdout } = await app.cora(['doctor'], { cwd });
    assert.equal(code, 0, stdout);
    assert.match(stdout, /Codex last called the hook/);
  });
}

test('Codex runs the hook, the server and the skill of the plugin, and doctor misses the fixer and sees a change', async () => {
  const app = project({ 'cora.config.json': { baseUrl } }).installCora();
  await app.run(CODEX, ['plugin', 'marketplace', 'add', pluginCopy(app)]);
  await app.run(CODEX, ['plugin', 'add', 'cora@cora']);
  const config = app.read('../home/.codex/config.toml') + (await codexHookTrust(app, app.root));
  const script = { main: [patch(BASELINE_PATCH), mcp('cora', 'scan', { pages: ['/'] })] };
  const run = await runCodex({
    projectDir: app.root,
    homeDir: app.home,
    env: app.env,
    trustHooks: false,
    config,
    script,
  });
  assert.match(lastSeen(run, 'main'), /cora:a11y-check-ui-edits[^]*cora allow [^]*axe\/button-name/);
  assert.doesNotMatch(run.stderr, /hook: \w+ Failed/);

  app.link('../bin/codex', CODEX);
  const others = process.env.PATH.split(delimiter).filter((folder) => !fs.existsSync(join(folder, 'codex')));
  const doctor = (...folders) => app.cora(['doctor'], { env: { PATH: [...folders, ...others].join(delimiter) } });
  const { stdout } = await doctor(app.path('../bin'));
  assert.match(stdout, /plugin is enabled[^]*no agent named a11y_fixer[^]*Codex trusts[^]*Found 1 problem\./);

  app.write('cora.config.json', {});
  app.write(`../home/.codex/plugins/cache/cora/cora/${readPackaged('package.json').version}/plugin/new.md`, '');
  const [asked, unasked] = await Promise.all([doctor(app.path('../bin')), doctor()]);
  assert.match(asked.stdout, /FAIL {2}CORA's plugin hooks have changed/);
  assert.match(unasked.stdout, /Codex trusts[^]*note .*`codex` is not on the PATH/);
});

test('doctor finds the plugin that Claude Code installed', async () => {
  const app = project().installCora();
  await app.run(CLAUDE, ['plugin', 'marketplace', 'add', pluginCopy(app)], { env: QUIET });
  await app.run(CLAUDE, ['plugin', 'install', 'cora@cora'], { env: QUIET });
  const { code, stdout } = await app.cora(['doctor']);
  assert.equal(code, 0, stdout);
  assert.match(stdout, /Claude Code\n.*plugin is enabled[^]*stopped a probe edit/);
});
