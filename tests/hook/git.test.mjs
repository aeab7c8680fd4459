import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { test } from 'node:test';

import { claudeSession, shell } from '../support/claude-session.mjs';
import { project } from '../support/project.mjs';

const AUTHOR = '[user]\nname = Test\nemail = test@example.com\n';

/** A repository in which `run` plays the agent's shell, and `asked` gives the files that Stop names. */
async function repository(files, setUp = 'true', root = '.', init = 'git init -qb main') {
  const app = project({ '../home/.gitconfig': AUTHOR, ...files });
  const sh = async (command) => {
    const { code, stdout, stderr } = await app.run('sh', ['-c', command]);
    assert.equal(code, 0, stderr);
    return stdout.trim();
  };
  await sh(init ? `${init} && git add -A && git commit -qm Start && ${setUp}` : setUp);
  const session = claudeSession({ ...app, root: app.path(root) });
  await session.send(session.prompt('Go'));
  return {
    ...app,
    sh,
    session,
    async run(command, listed, folder = root) {
      const send = (event) => session.send({ ...event, cwd: app.path(folder) });
      await send(session.before(shell(command)));
      await sh(folder === root ? command : `cd ${folder} && ${command}`);
      await send(session.after(shell(command), listed && { bashEditDiff: { changedFiles: listed } }));
    },
    async asked() {
      const text = (await session.send(session.stop())).hookSpecificOutput?.additionalContext ?? '';
      return text.split('\n- ').slice(1);
    },
  };
}

const PAGES = { 'a.css': 'a', 'b.vue': 'b', 'c.tsx': 'c', 'd.html': 'd', '.gitignore': 'dist\n' };
const OTHER_BRANCH = 'git switch -qc other && echo 2 > a.css && git commit -qam Other && git switch -q main';

test('git finds what a command changed, and not what was dirty before', async () => {
  const app = await repository(PAGES, 'echo 1 > a.css && echo 1 > b.vue');
  await app.run('echo 2 > b.vue; rm c.tsx; touch d.html; mkdir dist "né w"; touch dist/x.html "né w/A B.HTML" x.ts');
  assert.deepEqual(await app.asked(), ['b.vue', 'c.tsx', 'né w/A B.HTML']);
});

test('a project below the top of its repository sees only its own files, with those of ui.include', async () => {
  const config = { ui: { include: ['**/*.{component,page}.ts'] } };
  const app = await repository({ ...PAGES, 'web/cora.config.json': config }, 'true', 'web');
  await app.run('echo 1 > a.css; touch web/a.css web/cart.page.ts web/main.ts');
  assert.deepEqual(await app.asked(), ['a.css', 'cart.page.ts']);
});

test('files that only a checkout or a pull changed start no fixer, though the host lists them', async () => {
  const app = await repository({ ...PAGES, 'sync.sh': 'git pull -q . other' }, `${OTHER_BRANCH} && echo 1 > b.vue`);
  await app.run('git checkout -q b.vue', [app.path('b.vue')]);
  await app.run('sh sync.sh', [app.path('a.css')]);
  assert.equal(app.read('a.css'), '2\n');
  assert.deepEqual(await app.asked(), []);
});

test('an edit that is committed in the same turn is found, beside a pull', async () => {
  const app = await repository(PAGES, `${OTHER_BRANCH} && echo 1 > b.vue`);
  await app.run('git pull -q . other && sleep 1.1 && echo 2 > c.tsx && git commit -qam Edit');
  assert.deepEqual(await app.asked(), ['c.tsx']);
});

for (const [command, expected] of [
  ['echo 2 > c.tsx && git commit -qam Edit && git pull -q --rebase . other', ['c.tsx']],
  ['echo 2 > c.tsx && git commit -qam 1 && rm d.html && git commit -qam 2 && git merge -q other', ['c.tsx', 'd.html']],
  [
    'echo 2 > c.tsx && git commit -qam 1 && GIT_COMMITTER_DATE="$(($(date +%s) - 5)) +0000" git merge -q other',
    ['c.tsx'],
  ],
  ['git rm -q c.tsx && git commit -qm Remove', ['c.tsx']],
  ['git reset -q --soft other', []],
]) {
  test(`after \`${command}\` Stop names only the agent's own edits`, async () => {
    const app = await repository(PAGES, OTHER_BRANCH);
    await app.run(command);
    assert.deepEqual(await app.asked(), expected);
  });
}

test('git runs twice in a turn with commands, and not at all in one without', async () => {
  const app = await repository(PAGES);
  app.write('../bin/git', `#!/bin/sh\nprintf x >> "$HOME/runs"\nexec ${await app.sh('command -v git')} "$@"\n`);
  chmodSync(app.path('../bin/git'), 0o755);
  app.env.PATH = `${app.path('../bin')}:${process.env.PATH}`;
  await app.asked();
  await app.session.send(app.session.prompt('Go on'));
  assert.ok(!app.exists('../home/runs'));

  for (const command of ['echo 1 > a.css', 'ls']) await app.run(command);
  assert.deepEqual(await app.asked(), ['a.css']);
  await app.run('ls');
  await app.asked();
  assert.equal(app.read('../home/runs'), 'xx');
});

test('without git the hook goes on, and the user is told once what is missed', async () => {
  const app = await repository(PAGES);
  app.env.PATH = app.home;
  const { systemMessage, ...rest } = await app.session.send(app.session.before(shell('ls')));
  assert.deepEqual([rest, await app.session.send(app.session.stop())], [{}, {}]);
  for (const text of [systemMessage, app.read('.cora/hooks.log')]) {
    assert.match(text, /git failed, so edits by shell commands may be missed/);
  }
});

const hasReftable = spawnSync('git', ['init', '-h'], { encoding: 'utf8' }).stdout.includes('--ref-format');
for (const [kind, init, skip] of [
  ['reftable', 'git init -qb main --ref-format=reftable', !hasReftable && 'git is older than 2.45'],
  ['no reflog', 'git init -qb main && git config core.logAllRefUpdates false', false],
]) {
  test(`with ${kind}, a committed edit is found and a pulled one is not`, { skip }, async () => {
    const app = await repository(PAGES, `${OTHER_BRANCH} && echo 1 > b.vue && sleep 1`, '.', init);
    await app.run('git pull -q . other && echo 2 > c.tsx && rm d.html && git commit -qam Edit');
    assert.deepEqual(await app.asked(), ['c.tsx', 'd.html']);
  });
}

test('edits in a submodule are found, committed or not', async () => {
  const library = 'git clone -q . ../lib && git -c protocol.file.allow=always submodule -q add "$PWD/../lib" lib';
  const app = await repository(
    { ...PAGES, 'mod.sh': 'cd lib; echo 2 > a.css; git commit -qm Edit a.css; rm c.tsx' },
    `${library} && echo 1 > lib/b.vue`,
  );
  await app.run('sh mod.sh');
  assert.deepEqual(await app.asked(), ['lib/a.css', 'lib/c.tsx']);
});

test('edits are found in the worktrees that the agent works in, and in no other', async () => {
  const config = { ui: { include: ['views/*.njk'] } };
  const [mine, other] = ['.claude/worktrees/mine', '.claude/worktrees/other'];
  const app = await repository({ ...PAGES, 'cora.config.json': config }, `git worktree add -q ${other}`);
  await app.run('ls');
  await app.sh(`git worktree add -q ${mine} && echo 2 > ${other}/a.css`);
  await app.run('echo 2 > a.css && git commit -qam Edit && mkdir views && touch views/a.njk', undefined, mine);
  await app.run('git worktree add -q side && cd side && echo 2 > b.vue');
  assert.deepEqual(await app.asked(), [`${mine}/a.css`, `${mine}/views/a.njk`, 'side/b.vue']);
});

test('a worktree beside a project that is below the top of its repository counts too', async () => {
  const app = await repository({ ...PAGES, 'web/cora.config.json': {} }, 'git worktree add -q side', 'web');
  await app.run('echo 2 > a.css && touch web/a.css', undefined, 'side');
  assert.deepEqual(await app.asked(), ['../side/web/a.css']);
});

test('outside a repository, edits are found by their times', async () => {
  const app = await repository(PAGES, 'ln -s . loop', '.', '');
  await app.run('echo 2 > a.css; mkdir src dist node_modules; touch src/e.vue src/e.ts dist/x.css node_modules/x.css');
  assert.deepEqual(await app.asked(), ['a.css', 'src/e.vue']);
});

test('a folder that is too large to walk is named once', async () => {
  const app = await repository(PAGES, 'mkdir data && cd data && seq 20001 | xargs touch', '.', '');
  await app.run('echo 2 > a.css');
  const { systemMessage, hookSpecificOutput } = await app.session.send(app.session.stop());
  assert.match(systemMessage, /may miss edits by shell commands.*over 20000 files/);
  assert.match(hookSpecificOutput.additionalContext, /a\.css/);
  await app.run('ls');
  assert.deepEqual(await app.session.send(app.session.prompt('Go on')), {});
});

test("git finds the files of an app's own ui.include", async () => {
  const app = await repository({
    'cora.config.json': { projects: ['apps/*'] },
    'apps/shop/cora.config.json': { ui: { include: ['views/*.njk'] } },
    'apps/docs/cora.config.json': { ui: { shellEdits: false } },
  });
  await app.run('mkdir apps/shop/views && touch apps/shop/views/a.njk apps/shop/b.njk apps/docs/a.css');
  assert.deepEqual(await app.asked(), ['apps/shop/views/a.njk']);
});
