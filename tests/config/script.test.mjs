import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { test } from 'node:test';

import { claudeSession } from '../support/claude-session.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';

// `auth status` prints the issuer that the config gave, and asks nothing of it while no one is signed in.
async function issuerOf(app, env) {
  const { stdout, stderr } = await app.coraWarm(['auth', 'status'], { env });
  return /signed in to (\S+)\. /.exec(stdout)?.[1] ?? stderr;
}

// With no one signed in, the first event of a session names the issuer.
async function issuerInHook(app, env) {
  const input = JSON.stringify(claudeSession(app).prompt('Go'));
  const { stdout } = await app.cora(['hook', '--agent', 'claude'], { input, env });
  return /http:\/\/[\w.]+:\d+/.exec(stdout)?.[0] ?? stdout;
}

test('the hook runs a TypeScript config again only when it, an import or a variable that it reads has changed', async () => {
  const app = project({
    'port.ts': 'export const port: number = 1001;',
    'cora.config.ts': `\uFEFFimport { appendFileSync } from 'node:fs';\r
      import { defineConfig } from '@vispero/cora/config';\r
      import { port } from './port';\r
      appendFileSync('runs', 'x');\r
      console.log('noise');\r
      export default defineConfig({ account: { issuer: \`http://localhost:\${process.env.PORT ?? port}\` } });`,
  });
  assert.equal(await issuerInHook(app), 'http://localhost:1001');
  assert.equal(await issuerInHook(app, { UNREAD: '1' }), 'http://localhost:1001');
  assert.equal(app.read('runs'), 'x');
  assert.equal(app.read('.cora/.gitignore'), '*\n');

  app.write('port.ts', 'export const port: number = 1002;');
  assert.equal(await issuerInHook(app), 'http://localhost:1002');
  assert.equal(await issuerInHook(app, { PORT: '1003' }), 'http://localhost:1003');
  app.write('cora.config.ts', `export default { account: { issuer: 'http://localhost:1004' } };`);
  assert.equal(await issuerInHook(app), 'http://localhost:1004');
});

slowTest('an imported JSON file or ES module counts as an input too', async () => {
  const app = project({
    'host.json': { host: 'localhost' },
    'port.mjs': 'export const port = 1001;',
    'cora.config.ts': `import data from './host.json';
      import { port } from './port.mjs';
      export default { account: { issuer: \`http://\${data.host}:\${port}\` } };`,
  });
  assert.equal(await issuerInHook(app), 'http://localhost:1001');
  app.write('host.json', { host: '127.0.0.1' });
  assert.equal(await issuerInHook(app), 'http://127.0.0.1:1001');
  app.write('port.mjs', 'export const port = 1002;');
  assert.equal(await issuerInHook(app), 'http://127.0.0.1:1002');
});

test('the hook notices files that are read with fs, and a command runs the config each time', async () => {
  const app = project({
    'host.txt': 'localhost',
    'ports/1001': '',
    'cora.config.ts': `import { appendFileSync, readFileSync } from 'node:fs';
      import { readdir } from 'node:fs/promises';
      appendFileSync('runs', 'x');
      const [host, port] = [readFileSync(new URL('host.txt', import.meta.url), 'utf8'), (await readdir('ports')).at(-1)];
      export default { account: { issuer: \`http://\${host}:\${port}\` } };`,
  });
  assert.equal(await issuerInHook(app), 'http://localhost:1001');
  assert.equal(await issuerInHook(app), 'http://localhost:1001');
  assert.equal(app.read('runs'), 'x');
  assert.equal(await issuerOf(app), 'http://localhost:1001');
  assert.equal(app.read('runs'), 'xx');
  app.write('host.txt', '127.0.0.1');
  assert.equal(await issuerInHook(app), 'http://127.0.0.1:1001');
  app.write('ports/1002', '');
  assert.equal(await issuerInHook(app), 'http://127.0.0.1:1002');
});

test('the cache holds no value from the environment, and replaces one that does', async () => {
  const env = { GRID: 'ws://grid/?token=hunter2', ISSUER: 'http://localhost:1005', PASSWORD: 'hunter2' };
  const config = (argument) => `import { appendFileSync } from 'node:fs';
    appendFileSync('runs', 'x');
    export default {
      baseUrl: 'http://unneeded',
      browser: { endpoint: process.env.GRID },
      account: { issuer: process.env.ISSUER },
      checks: { lint: { kind: 'command', run: ['lint', ${argument}] } },
    };`;
  const app = project({
    'cora.config.ts': config('`--password=${process.env.PASSWORD}`'),
    '.cora/config.json': {
      inputs: '0',
      evaluated: { value: { browser: { endpoint: env.GRID } }, files: [], variables: [] },
    },
  });
  assert.equal(await issuerInHook(app, env), env.ISSUER);
  assert.equal(await issuerInHook(app, env), env.ISSUER);
  assert.equal(app.read('runs'), 'x');
  const cache = app.read('.cora/config.json');
  assert.doesNotMatch(cache, /hunter2|localhost|unneeded/);
  assert.equal(statSync(app.path('.cora/config.json')).mode & 0o077, 0);
  await issuerOf(app, env);
  assert.notEqual(JSON.parse(app.read('.cora/config.json')).inputs, JSON.parse(cache).inputs);

  app.write('cora.config.ts', config('btoa(process.env.PASSWORD)'));
  assert.equal(await issuerInHook(app, env), env.ISSUER);
  assert.ok(!app.exists('.cora/config.json'));
});

slowTest('a TypeScript config that fails is named with the cause and no stack', async () => {
  for (const [source, cause] of [
    ['export default { tagets: [] };', /Did you mean `targets`\?/],
    ['export const config = {};', /no default export/],
    ['export default {', /Unexpected token/],
    [`throw new Error('no port');`, /no port/],
    ['process.exit(0);', /exited before it gave a config/],
    [`import './gone';`, /Cannot find module '.\/gone'/],
  ]) {
    const message = await issuerOf(project({ 'cora.config.ts': source }));
    assert.match(message, /^cora\.config\.ts: .*Correct .*\n$|Did you mean/);
    assert.match(message, cause);
  }
});
