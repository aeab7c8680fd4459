import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY } from '../support/package.mjs';
import { githubToken } from '../support/tokens.mjs';
import { assertSilent, assertTold, inEachHost, session } from './session.mjs';

// A session has a scratch home, in which rustup would find no toolchain.
process.env.RUSTUP_HOME ??= join(homedir(), '.rustup');
delete process.env.CARGO_TARGET_DIR;

const CORTEX = { presets: ['cortex'] };
const TSCONFIG = { compilerOptions: { lib: ['es5'], types: [], skipLibCheck: true } };
const script = (source, fields) => ({
  checks: { own: { kind: 'command', run: ['node', '-e', source, '{path}'], ...fields } },
});

inEachHost("the first 20 lines of the project's tsc go to the agent", async (start) => {
  const agent = start(CORTEX, { 'web/tsconfig.json': TSCONFIG });
  agent.app.link('node_modules/.bin/tsc', join(REPOSITORY, 'node_modules/typescript/bin/tsc'));
  const source = Array.from({ length: 25 }, (_, index) => `const n${index}: number = 'one';\n`).join('');
  const result = await agent.write('web/src/a.ts', source);
  assertTold(result, 'allow', /^src\/a\.ts\(1,7\): error TS2322/m);
  assert.equal(result.agent.match(/TS2322/g).length, 20);
  assert.match(result.agent, /\(5 more lines\)$/);
  assertSilent(await agent.write('elsewhere.ts', source), 'no tsconfig.json lies above it');
});

test("cargo's errors go to the agent, and its success is silent", async () => {
  const agent = session('claude', CORTEX, { 'core/Cargo.toml': '[package]\nname = "core-lib"\nedition = "2021"\n' });
  assertTold(
    await agent.write('core/src/lib.rs', 'pub fn one() -> u8 { "one" }\n'),
    'allow',
    /src\/lib\.rs:1:22: error\[E0308\]/,
  );
  assertSilent(await agent.edit('core/src/lib.rs', '"one"', '1'));
});

inEachHost('a missing tsc gives the user one warning', async (start) => {
  const agent = start(CORTEX, { 'tsconfig.json': TSCONFIG });
  const { PATH } = process.env;
  process.env.PATH = agent.app.home;
  try {
    const first = await agent.write('a.ts', 'one\n');
    assert.equal(first.agent, '');
    assert.match(first.user, /`tsc --noEmit` could not be started: the program was not found/);
    assertSilent(await agent.write('b.ts', 'two\n'));
  } finally {
    process.env.PATH = PATH;
  }
});

test('a command that hangs gives one warning, and is not waited for again', async () => {
  const agent = session('claude', script('setInterval(() => {}, 1000)', { timeout: 0.5 }));
  assert.match((await agent.write('a.txt', 'one')).user, /timed out after 0\.5 s/);
  assertSilent(await agent.write('b.txt', 'two'));
  assert.equal(agent.log().match(/timed out/g).length, 1);
});

test('a command that floods gives one warning', async () => {
  const agent = session('claude', { checks: { own: { kind: 'command', run: ['yes'] } } });
  assert.match((await agent.write('a.txt', 'one')).user, /printed over 2 MiB/);
  assertSilent(await agent.write('b.txt', 'two'));
});

test("a file's name is one argument, and never an option or shell code", async () => {
  const agent = session('claude', script('console.log(JSON.stringify(process.argv.slice(1))); process.exit(1)'));
  for (const file of ['--version', '$(touch made) {path}; a b.txt']) {
    const { agent: told } = await agent.write(file, 'x');
    assert.equal(told.split('\n').at(-1), JSON.stringify([agent.app.path(file)]));
  }
  assert.ok(!agent.app.exists('made'));
});

test('output reaches the agent without colours, secrets or endless lines', async () => {
  const source = 'console.error("\\x1b[31mbad\\x1b[0m", fs.readFileSync(process.argv[1], "utf8")); process.exit(3)';
  const { agent: told } = await session('claude', script(source)).write(
    'a.txt',
    `${githubToken()} ${'z'.repeat(9000)}`,
  );
  assert.match(told, /exited with 3 .*\nbad \[secret\] z{387}$/);
});

test('a patch of several files runs a command once, unless it names the file', async () => {
  const count = (...more) => ({
    kind: 'command',
    run: ['node', '-e', 'fs.appendFileSync(process.argv[1], "x")', ...more],
  });
  const agent = session('codex', { checks: { all: count('all'), each: count('each', '{path}') } });
  await agent.patch('*** Add File: a.txt\n+a\n*** Add File: b.txt\n+b', () =>
    ['a.txt', 'b.txt'].forEach((file) => agent.app.write(file, '')),
  );
  assert.deepEqual([agent.app.read('all'), agent.app.read('each')], ['x', 'xx']);
});

test('a failed edit runs no command', async () => {
  const agent = session('gemini', script('process.exit(1)'), { 'a.txt': 'one' });
  const input = { file_path: 'a.txt', old_string: 'two', new_string: 'three' };
  assertSilent(await agent.call('replace', input, () => {}, { error: { type: 'edit_no_occurrence_found' } }));
});

test('tsc checks the projects that a tsconfig refers to, and writes nothing', async () => {
  const agent = session('claude', CORTEX, {
    'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }, { path: './.generated' }] },
    'tsconfig.app.json': { ...TSCONFIG, include: ['src'] },
    '.generated/tsconfig.json': { ...TSCONFIG, include: ['../server'] },
    'server/b.ts': '',
  });
  agent.app.link('node_modules/.bin/tsc', join(REPOSITORY, 'node_modules/typescript/bin/tsc'));
  assertTold(await agent.write('src/a.ts', 'const a: number = "x";\n'), 'allow', /^src\/a\.ts\(1,7\): error TS2322/m);
  agent.app.write('src/a.ts', 'const a = 1;\n');
  assertTold(await agent.write('server/b.ts', 'const b: number = "x";\n'), 'allow', /^server\/b\.ts\(1,7\): error/m);
  assert.ok(!agent.app.exists('src/a.js'));
});
