import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';

import { BIN } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';

const JSON_FILE = 'cora.config.json';
const SCRIPT_FILE = 'cora.config.ts';

async function checks(app, ...args) {
  const { code, stdout, stderr } = await app.coraWarm(['checks', ...args]);
  assert.equal(code, 0, stderr);
  return stdout;
}

const active = async (app) => [...(await checks(app)).matchAll(/^on +(\S+)/gm)].map(([, name]) => name);

const CONFIGS = [
  [JSON_FILE, '{}'],
  [JSON_FILE, '{ "ignore": [] /* none */ }'],
  [JSON_FILE, '// Ours\n{\n  // The app\n  "ignore": [] // none yet\n  // The end\n}\n'],
  [JSON_FILE, '\ufeff{\r\n\t"ignore": [], // none\r\n}\r\n'],
  [JSON_FILE, '{\n  "presets": [],\n  "checks": {}\n}\n'],
  [JSON_FILE, '{\n  "presets": [\n    // later\n  ],\n  "checks": {\n  }\n}\n'],
  [JSON_FILE, '{\n  "presets": ["calor"],\n  "checks": {\n    "calor/lint": false // slow\n  }\n}\n'],
  [SCRIPT_FILE, 'const ignore: string[] = [];\n\nexport default {\n  ignore, // a } here\n} satisfies object;\n'],
];

for (const [file, text] of CONFIGS) {
  (file === SCRIPT_FILE ? slowTest : test)(`adding and removing gives back ${JSON.stringify(text)}`, async () => {
    const app = project({ [file]: text });
    await checks(app, 'add', 'cortex');
    await checks(app, 'add', 'secrets');
    const names = await active(app);
    assert.ok(names.includes('secrets') && names.includes('cortex/size'), app.read(file));
    await checks(app, 'remove', 'secrets');
    await checks(app, 'remove', 'cortex');
    assert.equal(app.read(file), text);
  });
}

test('with no config and no package.json, one check of a preset can be turned on alone', async () => {
  const app = project();
  assert.match(await checks(app), /^off +cortex\/tsc +after an edit +runs `tsc --noEmit`/m);
  await checks(app, 'add', 'cortex/size');
  assert.equal(app.read(JSON_FILE), '{\n  "checks": {\n    "cortex/size": {}\n  }\n}\n');
  assert.deepEqual(await active(app), ['cortex/size']);
  assert.match(await checks(app, 'add', 'cortex/size'), /already on/);
});

test("a preset's check goes off and on again with no trace", async () => {
  const texts = [
    '{\n  "presets": ["calor"]\n}\n',
    '{ "presets": ["calor"], "checks": { "calor/ids": false /* noisy */, "calor/lint": false } }',
  ];
  for (const [text, steps] of [
    [texts[0], ['remove', 'add']],
    [texts[1], ['add', 'remove']],
  ]) {
    const app = project({ [JSON_FILE]: text });
    await checks(app, steps[0], 'calor/ids');
    assert.equal((await active(app)).includes('calor/ids'), steps[0] === 'add');
    await checks(app, steps[1], 'calor/ids');
    assert.equal(app.read(JSON_FILE), text);
  }
});

test("removing one's own check prints its settings and keeps its neighbours' comments", async () => {
  const own = '"own": { "kind": "write", "files": ["a"] }';
  const app = project({
    [JSON_FILE]: `{\n  "checks": {\n    // First\n    ${own}, // why\n    "size": { "kind": "size" }\n  }\n}`,
  });
  assert.ok((await checks(app, 'remove', 'own')).includes(own));
  assert.equal(
    app.read(JSON_FILE),
    '{\n  "checks": {\n    // First\n    // why\n    "size": { "kind": "size" }\n  }\n}',
  );
});

test("a check of the user's config is turned off for the project alone", async () => {
  const app = project({
    [JSON_FILE]: '{}',
    '../home/.config/cora/config.json': { checks: { mine: { kind: 'size' } } },
  });
  await checks(app, 'remove', 'mine');
  assert.deepEqual(JSON.parse(app.read(JSON_FILE)), { checks: { mine: false } });
  await checks(app, 'add', 'mine');
  assert.equal(app.read(JSON_FILE), '{}');
});

slowTest('a computed config is left alone, and the lines to add are printed', async () => {
  for (const text of [
    'const base = {};\nexport default { ...base };\n',
    'const checks = {};\nexport default { checks };\n',
  ]) {
    const app = project({ [SCRIPT_FILE]: text });
    const { code, stderr } = await app.coraWarm(['checks', 'add', 'secrets']);
    assert.match(stderr, /cora\.config\.ts was not changed.*\n {2}checks: \{ secrets: \{ kind: 'secrets' \} \},/s);
    assert.deepEqual([code, app.read(SCRIPT_FILE)], [2, text]);
  }
});

test('a mistyped name is refused with the nearest one', async () => {
  const app = project();
  const { code, stderr } = await app.coraWarm(['checks', 'add', 'cortx']);
  assert.match(stderr, /Did you mean `cortex`\?/);
  assert.deepEqual([code, app.exists(JSON_FILE)], [2, false]);
});

test(
  'in a terminal, the picker turns on what is chosen',
  { skip: process.platform !== 'linux', timeout: 120_000 },
  async () => {
    const app = project({ [JSON_FILE]: '{\n  // Ours\n}\n' });
    const command = `stty cols 160 rows 40; "${process.execPath}" "${BIN}" checks`;
    const terminal = spawn('script', ['-qec', command, '/dev/null'], {
      cwd: app.root,
      env: { ...app.env, PATH: process.env.PATH },
    });
    const closed = once(terminal, 'close');
    let screen = '';
    await new Promise((shown) =>
      terminal.stdout.on('data', (text) => (screen += text).includes('cortex/tsc') && shown()),
    );
    // Down to `paths` and pick it, then down to the group `calor` and pick that.
    terminal.stdin.write('\x1b[B \x1b[B\x1b[B\x1b[B \r');
    assert.deepEqual(await closed, [0, null]);
    assert.match(screen, /calor\/ids +before an edit +deny: a duplicate or changed ID/);
    assert.equal(
      app.read(JSON_FILE),
      '{\n  // Ours\n  "presets": ["calor"],\n  "checks": {\n    "paths": { "kind": "paths" }\n  }\n}\n',
    );
  },
);
