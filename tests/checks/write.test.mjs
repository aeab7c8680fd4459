import assert from 'node:assert/strict';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { assertSilent, assertTold, commitAll, inEachHost, session } from './session.mjs';

const CALOR = { presets: ['calor'], checks: { 'calor/lint': false } };
const module = (...lines) => ['// §SEMVER{1.0.0}', '§M{m001:App}', ...lines, ''].join('\n');

inEachHost('C# is refused with the Calor path to use', async (start) => {
  const agent = start(CALOR, { 'src/Old.cs': 'class Old {}\n' });
  assertTold(await agent.write('src/User.cs', 'class User {}\n'), 'deny', /src\/User\.calr/);
  assertTold(await agent.write('Loud.CS', 'class Loud {}\n'), 'deny', /Loud\.calr/);
  assertTold(await agent.edit('src/Old.cs', 'class Old {}', 'class New {}'), 'deny', /src\/Old\.calr/);
  assertSilent(await agent.write('User.g.cs', 'class User {}\n'));
  assertSilent(await agent.write('app/obj/X.cs', 'class X {}\n'));
  assertSilent(await agent.write('../Outside.cs', 'class X {}\n'));
});

inEachHost('C# is refused in a shell command that holds its text', async (start) => {
  const agent = start(CALOR);
  assertTold(await agent.shell("cd src && cat > User.cs <<'EOF'\nclass User {}\nEOF"), 'deny', /src\/User\.calr/);
  const patch = '*** Begin Patch\n*** Add File: A.cs\n+x\n*** End Patch';
  assertTold(await agent.shell(`echo go; apply_patch <<'EOF'\n${patch}\nEOF`), 'deny', /A\.calr/);
  assertSilent(await agent.shell('cat User.cs; echo one > A.calr'));
});

test('a patch may delete C#, but not move a file to it', async () => {
  const agent = session('codex', CALOR, { 'A.calr': module(), 'Old.cs': 'class Old {}\n' });
  assertTold(await agent.patch('*** Update File: A.calr\n*** Move to: A.cs\n@@\n+x'), 'deny', /A\.calr/);
  assertSilent(await agent.patch('*** Delete File: Old.cs', () => agent.remove('Old.cs')));
});

inEachHost('an obj folder above the project excuses nothing', async (_, host) => {
  const outer = project();
  const inside =
    (method) =>
    (file, ...rest) =>
      outer[method](`obj/shop/${file}`, ...rest);
  const app = { ...outer, root: outer.path('obj/shop'), write: inside('write'), exists: inside('exists') };
  app.path = (file) => `${app.root}/${file}`;
  assertTold(await session(host, CALOR, {}, app).write('Foo.cs', 'class Foo {}\n'), 'deny', /in Foo\.calr/);
});

inEachHost('a new module without its semantics version gets a reminder of the comment form', async (start) => {
  const agent = start(CALOR);
  assertTold(await agent.write('A.calr', '§M{m001:A}\n'), 'allow', /`\/\/ §SEMVER\{1\.0\.0\}`/);
  assertSilent(await agent.edit('A.calr', '§M{m001:A}', '§M{m001:B}'), 'it lacked the version before');
  assertSilent(await agent.write('B.calr', module()));
  assertTold(await agent.edit('B.calr', '// §SEMVER{1.0.0}', '// gone'), 'allow', /B\.calr lacks/);
});

const ULID = '01J5X7K9M2NPQRSTABWXYZ1234';
const IDS = [
  [[], ['§F{f001:A:pub}', '§F{F001:B:pub}'], /f001 is a duplicate/],
  [[], [`§F{f_${ULID}:A:pub}`, `§AF{f_${ULID.toLowerCase()}:B:pub}`], /duplicate/],
  [['§F{f001:A:pub}'], ['§F{f002:A:pub}'], /ID of A, f001, is changed/],
  [['§F{f001:A:pub}'], ['§AF{f002:A:pub}'], /ID of A, f001, is changed/],
  [['§F{f001:A:pub}'], ['§F{A:pub}'], /ID of A, f001/],
  [['§F{f001:A:pub}'], ['§F{f1:A:pub}'], /ID of A, f001/],
  [['§CL{c_7k2m9x4q8w1z:Foo:pub}'], ['§CL{c_7k2m9x4q8w2z:Foo:pub}'], /ID of Foo, c_7k2m9x4q8w1z/],
  [['§CTOR{ctor001:pub}'], ['§CTOR{ctor002:pri}'], /ID of CTOR, ctor001/],
  [['§F{f001:A:pub}'], ['§F{f001:B:pub}']],
  [
    ['§F{f001:A:pub}', '§F{f002:A:pub}'],
    ['§F{f001:A:pub}', '§F{f002:A:pub}'],
  ],
  [['§F{f001:A:pub}', '§F{f002:A:pub}'], ['§F{f002:A:pub}']],
  [['§F{A:pub}'], ['§F{f001:A:pub}']],
  [['§F{A:pub}'], ['§F{B:pub}', '§F{A:pub}']],
  [
    ['§F{f001:A:pub}', '§F{f001:B:pub}'],
    ['§F{f001:A:pub}', '§F{f001:B:pri}'],
  ],
  [
    ['§F{f001:A:pub}', '§F{f001:B:pub}'],
    ['§F{f001:A:pub}', '§F{f002:B:pub}'],
  ],
  [[], ['§F{f1:A:pub}', '§F{f1:B:pub}']],
  [
    [],
    ['§F{f001:A:pub}', '// §F{f001:B}', '§P "\\" §F{f001:C}"', '§RAW', '§F{f001:D}', '§/RAW', '§CS{ {} §F{f001:E} }'],
  ],
];

inEachHost('an ID may not be used twice or changed', async (start) => {
  const agent = start(CALOR);
  for (const [before, after, finding] of IDS) {
    agent.app.write('A.calr', module(...before));
    const result = await agent.write('A.calr', module(...after));
    if (finding) assertTold(result, 'deny', finding);
    else assertSilent(result, after.join(' '));
  }
  agent.app.write('A.calr', `\ufeff${module('§F{f001:A:pub}').replaceAll('\n', '\r\n')}`);
  assertTold(await agent.edit('A.calr', '§F{f001:A:pub}', '§F{f002:A:pub}'), 'deny', /f001/);
});

inEachHost('a check that asks is put to the user', async (start, host) => {
  const vendored = { kind: 'write', files: ['vendor/**'], action: 'ask', message: '{path} is vendored.' };
  const agent = start({ checks: { vendored } });
  const asked = await agent.write('vendor/a.js', 'one\n');
  assertTold(asked, host === 'claude' ? 'ask' : 'deny', /vendor\/a\.js is vendored\./);
  if (host === 'claude') return;
  await agent.prompt(/cora allow \w+/.exec(asked.agent)[0]);
  assertSilent(await agent.write('vendor/a.js', 'one\n'));
  assert.equal((await agent.write('vendor/a.js', 'one\n')).verdict, 'deny');
});

inEachHost('the strictest action wins, and every message goes out', async (start) => {
  const rule = (action) => ({ kind: 'write', action, message: `It would ${action}.` });
  const result = await start({ checks: { a: rule('ask'), b: rule('deny') } }).write('a.txt', 'x\n');
  assertTold(result, 'deny', /It would ask\./);
  assert.match(result.agent, /It would deny\./);
  assert.doesNotMatch(result.agent, /cora allow/);
});

test('a file is judged through a link and in a worktree', async () => {
  const agent = session(
    'claude',
    { checks: { vendored: { kind: 'write', files: ['vendor/**'] } } },
    { 'vendor/a.js': '' },
  );
  agent.app.link('lib', agent.app.path('vendor'));
  assertTold(await agent.write('lib/new.js', 'x'), 'deny', /lib\/new\.js/);
  assertTold(await agent.write('.claude/worktrees/try/vendor/a.js', 'x'), 'deny', /vendor\/a\.js/);
});

test('no pattern hangs the hook', async () => {
  const text = 'a'.repeat(200_000);
  const nested = session('claude', { checks: { slow: { kind: 'write', require: '(a+)+$' } } });
  assertTold(await nested.write('a.txt', `${text}!`), 'deny', /lacks/);
  // Each match is one letter, but is settled only at the text's end.
  for (const check of [
    { kind: 'ids', pattern: '.*!|(?<id>a)' },
    { kind: 'write', require: '(?:a{50}){40}!' },
  ]) {
    const { verdict, user } = await session('claude', { checks: { slow: check } }).write('a.txt', text);
    assert.equal(verdict, 'allow');
    assert.match(user, /`slow` failed: a\.txt was not checked: the pattern is too costly/);
  }
});

test('a pattern knows Unicode in the hook, in `cora check` and when the config is loaded', async () => {
  const signed = (require) => ({ checks: { signed: { kind: 'write', files: ['*.txt'], require } } });
  const agent = session('claude', signed(String.raw`(?i)^ÉCRIT PAR \p{Ethiopic}\w+\b`));
  await commitAll(agent.app);
  assertSilent(await agent.write('a.txt', 'écrit par ሰላም\n'));
  assertTold(await agent.write('b.txt', 'écrit par Zoé\n'), 'deny', /lacks/);

  agent.app.write('b.txt', 'écrit par Zoé\n');
  const { code, stdout } = await agent.app.cora(['check']);
  assert.deepEqual([code, stdout.includes('a.txt'), stdout.includes('b.txt')], [1, false, true]);

  const { user } = await session('claude', signed(String.raw`\p{Letters}`)).write('a.txt', 'a');
  assert.match(user, /`require` is not a valid pattern.*Unicode property not found/);
});
