import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { test } from 'node:test';

import { claudeSession, shell } from '../support/claude-session.mjs';
import { project } from '../support/project.mjs';

const AUTHOR = '[user]\nname = Test\nemail = test@example.com\n';

/** A repository in which `run` plays the agent's shell, and `asked` gives the files that Stop names. */
async function repository(files, setUp = 'true', root = '.') {
  const app = project({ '../home/.gitconfig': AUTHOR, ...files });
  const sh = async (command) => {
    const { code, stdout, stderr } = await app.run('sh', ['-c', command]);
    assert.equal(code, 0, stderr);
    return stdout.trim();
  };
  await sh(`git init -qb main && git add -A && git commit -qm Start && ${setUp}`);
  const session = claudeSession({ ...app, root: app.path(root) });
  await session.send(session.prompt('Go'));
  return {
    ...app,
    sh,
    session,
    async run(command, listed) {
      await session.send(session.before(shell(command)));
      await sh(command);
      await session.send(session.after(shell(command), listed && { bashEditDiff: { changedFiles: listed } }));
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

test('without git the hook goes on, and the log says what is missed', async () => {
  const app = await repository(PAGES);
  app.env.PATH = app.home;
  for (const event of [app.session.before(shell('ls')), app.session.stop()]) {
    assert.deepEqual(await app.session.send(event), {});
  }
  assert.match(app.read('.cora/hooks.log'), /git failed, so edits by shell commands may be missed/);
});
