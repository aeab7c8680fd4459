// The wired commands, run as hosts run them: in real shells, layouts and releases of Node.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';

import { programPath } from '../../scripts/setup/programs.mjs';
import { BIN, PACKAGE } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { ALL_HOSTS, assertStopped, baselineEdit, init, needs, packaged, PWSH, wiredHandler } from './support.mjs';

const SILENT = { code: 0, stdout: '', stderr: '' };
const AWKWARD = "my app [é] $HOME 'x'";

const local = project().installCora();
const global = project();
await Promise.all([init(local, ALL_HOSTS), init(global, ALL_HOSTS)]);

// PowerShell starts sooner once it has a cache.
const QUICK_POWERSHELL = { POWERSHELL_TELEMETRY_OPTOUT: '1', XDG_CACHE_HOME: project().root };

const posix = (host, shell) => ({ host, shell, args: (wired) => ['-c', wiredHandler(wired, host).command] });
const powershell = (host, key) => ({
  host,
  shell: PWSH,
  args: (wired) => ['-NoProfile', '-Command', wiredHandler(wired, host)[key]],
});

function send(app, { host, shell, args }, folder = '.', { wired = local, path = process.env.PATH } = {}) {
  const cwd = app.path(folder);
  const env = { PATH: path, ...QUICK_POWERSHELL, ...(host === 'claude' && { CLAUDE_PROJECT_DIR: cwd }) };
  // Claude Code runs a hook wherever the agent has moved to.
  return app.run(shell, args(wired), { cwd: host === 'claude' ? app.home : cwd, env, input: baselineEdit(host, cwd) });
}

const withPath = (folder) => ({ path: [folder, process.env.PATH].join(delimiter) });
const CLAUDE = posix('claude', '/bin/sh');

for (const way of [
  CLAUDE,
  posix('claude', '/bin/bash'),
  posix('codex', '/bin/bash'),
  posix('gemini', '/bin/bash'),
  powershell('codex', 'commandWindows'),
  powershell('gemini', 'command'),
]) {
  test(`the command for ${way.host} in ${way.shell.split('/').pop()}`, needs(way.shell), async (t) => {
    const app = project({
      '.git/HEAD': '',
      [`apps/${AWKWARD}/a`]: '',
      'nested/.git': '',
      'nested/src/a': '',
    }).installCora();

    await t.test('finds the package from a subfolder', async () =>
      assertStopped(await send(app, way, `apps/${AWKWARD}`)),
    );

    await t.test('looks no further than the repository', async () => {
      assert.deepEqual(await send(app, way, 'nested/src'), SILENT);
    });

    await t.test('runs a global cora only where a global init wired it', async () => {
      const bare = project();
      bare.link('../bin/cora', BIN);
      const onPath = withPath(bare.path('../bin'));
      const cases = [{ ...onPath, wired: global }, onPath, { wired: global }];
      const [both, ...halves] = await Promise.all(cases.map((options) => send(bare, way, '.', options)));
      assertStopped(both);
      assert.deepEqual(halves, [SILENT, SILENT]);
    });

    await t.test('is silent with a release that does not know the hook', async () => {
      const old = project({ 'node_modules/.bin/cora': '#!/bin/sh\necho Usage; echo unknown command >&2; exit 2\n' });
      fs.chmodSync(old.path('node_modules/.bin/cora'), 0o755);
      assert.deepEqual(await send(old, way), SILENT);
    });

    await t.test('warns where Node is missing', async () => {
      // conda-forge starts PowerShell by a script, which needs this.
      app.link('../bin/dirname', '/usr/bin/dirname');
      const { code, stdout } = await send(app, way, '.', { path: app.path('../bin') });
      assert.equal(code, 0);
      assert.match(JSON.parse(stdout).systemMessage, /Put Node on the PATH/);
    });
  });
}

test("a worktree that Claude Code makes uses the main checkout's package", async () => {
  const app = project({ '.git/HEAD': '', '.claude/worktrees/topic/.git': 'gitdir: ../../../.git/worktrees/topic' });
  assertStopped(await send(app.installCora(), CLAUDE, '.claude/worktrees/topic'));
});

test('a project folder that is gone ends the search', async () => {
  assert.deepEqual(await send(project(), CLAUDE, 'gone'), SILENT);
});

for (const name of ['node22', 'node24']) {
  test(`the hook answers on ${name}`, needs(programPath(name)), async () => {
    assertStopped(await send(local, CLAUDE, '.', withPath(dirname(programPath(name)))));
  });
}

for (const [major, node] of [
  [14, packaged('hosts', 'node14/bin/node')],
  [18, programPath('node18')],
]) {
  test(`on Node ${major} the hook warns and does nothing else`, needs(node), async () => {
    const { code, stdout } = await send(local, CLAUDE, '.', withPath(dirname(node)));
    assert.equal(code, 0);
    const { systemMessage, ...rest } = JSON.parse(stdout);
    assert.match(systemMessage, new RegExp(`Node 20\\.19.* v${major}\\.`));
    assert.deepEqual(rest, {});
  });
}

const YARN = packaged('setup', '@yarnpkg/cli-dist/bin/yarn.js');
const OFFLINE = { YARN_ENABLE_NETWORK: '0', YARN_ENABLE_TELEMETRY: '0', npm_config_update_notifier: 'false' };

/** The package's files without its dependencies, so that an install needs no registry. The hook needs none. */
function workspace(files) {
  const manifest = { name: 'root', workspaces: ['apps/*'], devDependencies: { '@vispero/cora': 'file:../cora' } };
  const app = project({
    '.git/HEAD': '',
    'package.json': manifest,
    'apps/web/package.json': { name: 'web' },
    ...files,
  });
  const { name, version, type, bin, exports } = JSON.parse(fs.readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
  app.write('../cora/package.json', { name, version, type, bin, exports });
  for (const file of ['bin.cjs', 'hook.wasm']) fs.cpSync(join(PACKAGE, 'pkg', file), app.path(`../cora/pkg/${file}`));
  return app;
}

for (const [manager, program, args, files] of [
  ['npm', 'npm', ['install', '--offline', '--no-audit'], {}],
  ['pnpm', packaged('setup', '.bin/pnpm'), ['install', '--offline'], { 'pnpm-workspace.yaml': 'packages: [apps/*]' }],
  ['Yarn', process.execPath, [YARN], { '.yarnrc.yml': 'nodeLinker: node-modules', 'yarn.lock': '' }],
]) {
  test(`the hook runs from a package of a real ${manager} workspace`, async () => {
    const app = workspace(files);
    const installed = await app.run(program, args, { env: OFFLINE });
    assert.equal(installed.code, 0, installed.stdout + installed.stderr);
    assert.ok(!app.exists('apps/web/node_modules/.bin/cora'));
    assertStopped(await send(app, CLAUDE, 'apps/web'));
    assertStopped(await send(app, posix('codex', '/bin/bash'), 'apps/web'));
  });
}

test("a Codex session is warned once where its sandbox's `.git` would hide CORA", needs('/proc/version'), async () => {
  const app = project({ '.git/HEAD': '', 'apps/web/a': '' }).installCora();
  await init(app, ALL_HOSTS);
  const prompt = async (folder, session) => {
    const cwd = app.path(folder);
    const input = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: session, cwd, prompt: 'Go on' });
    return (await app.run('/bin/sh', ['-c', wiredHandler(app, 'codex').command], { cwd, input })).stdout;
  };
  const warning = /CORA misses Codex's edits while a sandboxed command .* Start Codex in .*app, or install CORA here/;
  assert.match(await prompt('apps/web', 'below'), warning);
  assert.deepEqual([await prompt('apps/web', 'below'), await prompt('.', 'top')], ['', '']);
  assert.match((await app.cora(['doctor'], { cwd: app.path('apps/web') })).stdout, warning);
});

test("under Yarn Plug'n'Play the hook is silent, and init and doctor say why", async () => {
  const app = workspace({ 'yarn.lock': '' });
  assert.equal((await app.run(process.execPath, [YARN], { env: OFFLINE })).code, 0);
  assert.deepEqual(await send(app, CLAUDE), SILENT);
  assert.match(await init(app, ['--agent', 'gemini']), /Warning: Yarn Plug'n'Play/);
  assert.match((await app.cora(['doctor'])).stdout, /FAIL {2}Yarn Plug'n'Play.*\n.*nodeLinker: node-modules/);
});
