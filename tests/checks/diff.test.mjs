import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { githubToken } from '../support/tokens.mjs';
import { commitAll, git } from './session.mjs';

const SUPPRESSED = '// eslint-disable-next-line jsx-a11y/alt-text\nconst logo = <img src="a.png" />;\n';

async function branch(config, files, folder = '.') {
  const app = project({ [`${folder}/cora.config.json`]: config, ...files });
  await commitAll(app);
  await git(app, 'checkout', '-qb', 'work');
  return Object.assign(app, { check: (...args) => app.coraWarm(['check', ...args], { cwd: app.path(folder) }) });
}

test('old secrets and suppressions pass, also in a file that moved', async () => {
  const app = await branch(
    { presets: ['cortex'] },
    { 'a.env': `${githubToken()}\n`, 'A.jsx': SUPPRESSED, 'gone.txt': 'x' },
  );
  app.write('A.jsx', `const one = 1;\n${SUPPRESSED}`);
  await git(app, 'mv', 'a.env', 'b.env');
  await git(app, 'rm', '-q', 'gone.txt');
  await commitAll(app);
  const { code, stdout } = await app.check('--base', 'main');
  assert.match(
    stdout,
    /^0 errors and 0 warnings in 2 changed files\. Checked: suppressions, cortex\/secrets, cortex\/size\.\n$/,
  );
  assert.equal(code, 0);
});

test('a new secret fails, committed or not, and its value is not printed', async () => {
  const app = await branch({ presets: ['cortex'] }, { 'other/a.txt': '' }, 'web');
  app.write('web/a.env', `\n${githubToken()}`);
  app.write('other/a.txt', githubToken());
  assert.equal((await app.check()).code, 1);
  await commitAll(app);
  assert.equal((await app.check()).code, 0);
  const { code, stdout } = await app.check('--base', 'main');
  assert.match(stdout, /^error \[cortex\/secrets\] a\.env holds 1 new secret: github-token on line 2\..*\n1 error /);
  assert.equal(code, 1);
  assert.ok(!stdout.includes(githubToken()));
});

test('a new suppression fails with no check on', async () => {
  const app = await branch({}, { 'A.jsx': 'const logo = <img src="a.png" />;\n' });
  app.write('A.jsx', SUPPRESSED);
  await commitAll(app);
  const { code, stdout } = await app.check('--base', 'main');
  assert.match(stdout, /^error \[suppressions\] A\.jsx:1 .*jsx-a11y\/alt-text/);
  assert.equal(code, 1);
});

test('what the base has changed since is not held against the branch', async () => {
  const app = await branch({ presets: ['cortex'] }, { 'a.env': githubToken() });
  await git(app, 'checkout', '-q', 'main');
  app.write('a.env', 'clean');
  await commitAll(app);
  await git(app, 'checkout', '-q', 'work');
  assert.equal((await app.check('--base', 'main')).code, 0);
});

test('a warning fails nothing, while a changed ID and C# do', async () => {
  const app = await branch({ presets: ['calor'] }, { 'A.calr': '§F{f001:A:pub}\n' });
  app.write('B.calr', '§M{m001:B}\n');
  const warned = await app.check();
  assert.deepEqual([warned.code, warned.stdout.split(' ', 2)], [0, ['warning', '[calor/semantics]']]);
  app.write('A.calr', '§F{f002:A:pub}\n');
  app.write('C.cs', '');
  const { code, stdout } = await app.check();
  assert.match(stdout, /error \[calor\/ids\] in A\.calr.*error \[calor\/csharp\].*C\.calr/s);
  assert.equal(code, 1);
});

test('bad input exits 2 with its cause', async () => {
  const app = await branch({}, {});
  await git(app, 'checkout', '-q', '--orphan', 'apart');
  await commitAll(app, 'Apart');
  const runs = [
    [await app.check('--base', 'nope'), /knows no commit "nope"/],
    [await app.check('--base=--all'), /knows no commit "--all"/],
    [await app.check('--base', 'main'), /share no commit.*unshallow/],
    [await project().coraWarm(['check']), /not in a git repository/],
  ];
  for (const [{ code, stderr }, cause] of runs) {
    assert.match(stderr, cause);
    assert.equal(code, 2);
  }
});

test('a file that was moved without git keeps its past', async () => {
  const env = `A=1\nB=2\nTOKEN=${githubToken()}\n`;
  const app = await branch({ presets: ['cortex'] }, { 'a.env': env, 'A.jsx': SUPPRESSED });
  await app.run('rm', ['a.env', 'A.jsx']);
  app.write('config/b.env', `${env}C=3\n`);
  app.write('src/B.jsx', SUPPRESSED);
  assert.match((await app.check()).stdout, /^0 errors and 0 warnings/);
  app.write('src/C.jsx', '/* eslint-disable */\nconst other = <a />;\n');
  assert.match((await app.check()).stdout, /src\/C\.jsx.*\n1 error /);
});

test('a secret that one commit adds and a later one removes fails, once', async () => {
  const [old, added, wide] = ['a', 'b', 'c'].map((last) => githubToken().slice(0, -1) + last);
  const config = { checks: { secrets: { kind: 'secrets', except: ['fixtures/**'] } } };
  const app = await branch(config, { 'old.env': old });
  app.write('né w.env', `A=1\nTOKEN=${added}\n`);
  app.write('fixtures/a.env', wide);
  await git(app, 'mv', 'old.env', 'moved.env');
  await commitAll(app, 'Add');
  const commit = (await git(app, 'rev-parse', 'HEAD')).slice(0, 12);
  app.write('né w.env', `A=2\nTOKEN=${added}\n`);
  writeFileSync(app.path('wide.txt'), `\uFEFF${wide}`, 'utf16le');
  await commitAll(app, 'Keep');
  await git(app, 'rm', '-rq', 'né w.env', 'moved.env', 'wide.txt', 'fixtures');
  await commitAll(app, 'Remove');
  const { code, stdout } = await app.check('--base', 'main');
  const first = `^error \\[secrets\\] In commit ${commit}, né w\\.env holds 1 new secret: github-token on line 2\\.`;
  assert.match(stdout, new RegExp(`${first}.*Revoke.*\\nerror .*wide\\.txt.*\\n2 errors `));
  assert.ok(!stdout.includes(added));
  assert.equal(code, 1);
});

test('a secret that only a merge brought is found too', async () => {
  const app = await branch({ presets: ['cortex'] }, { 'a.env': 'A=1\n' });
  await commitAll(app, 'One');
  await git(app, 'checkout', '-qb', 'side', 'main');
  await commitAll(app, 'Two');
  await git(app, 'merge', '-q', '--no-commit', 'work');
  for (const text of [`A=${githubToken()}\n`, 'A=1\n']) {
    app.write('a.env', text);
    await commitAll(app, 'Go on');
  }
  assert.match((await app.check('--base', 'main')).stdout, /In commit \w+, a\.env holds.*\n1 error /);
});
