import assert from 'node:assert/strict';
import { test } from 'node:test';

import { project } from '../support/project.mjs';

// `auth status` prints the issuer that the config gave, and asks nothing of it while no one is signed in.
async function issuerOf(app, env) {
  const { stdout, stderr } = await app.cora(['auth', 'status'], { env });
  return /signed in to (\S+)\. /.exec(stdout)?.[1] ?? stderr;
}

test('a TypeScript config runs again only when it, an import or a variable that it reads has changed', async () => {
  const app = project({
    'port.ts': 'export const port: number = 1001;',
    'cora.config.ts': `\uFEFFimport { appendFileSync } from 'node:fs';\r
      import { defineConfig } from '@vispero/cora/config';\r
      import { port } from './port';\r
      appendFileSync('runs', 'x');\r
      console.log('noise');\r
      export default defineConfig({ account: { issuer: \`http://localhost:\${process.env.PORT ?? port}\` } });`,
  });
  assert.equal(await issuerOf(app), 'http://localhost:1001');
  assert.equal(await issuerOf(app, { UNREAD: '1' }), 'http://localhost:1001');
  assert.equal(app.read('runs'), 'x');
  assert.equal(app.read('.cora/.gitignore'), '*\n');

  app.write('port.ts', 'export const port: number = 1002;');
  assert.equal(await issuerOf(app), 'http://localhost:1002');
  assert.equal(await issuerOf(app, { PORT: '1003' }), 'http://localhost:1003');
  app.write('cora.config.ts', `export default { account: { issuer: 'http://localhost:1004' } };`);
  assert.equal(await issuerOf(app), 'http://localhost:1004');
});

test('an imported JSON file or ES module counts as an input too', async () => {
  const app = project({
    'host.json': { host: 'localhost' },
    'port.mjs': 'export const port = 1001;',
    'cora.config.ts': `import data from './host.json';
      import { port } from './port.mjs';
      export default { account: { issuer: \`http://\${data.host}:\${port}\` } };`,
  });
  assert.equal(await issuerOf(app), 'http://localhost:1001');
  app.write('host.json', { host: '127.0.0.1' });
  assert.equal(await issuerOf(app), 'http://127.0.0.1:1001');
  app.write('port.mjs', 'export const port = 1002;');
  assert.equal(await issuerOf(app), 'http://127.0.0.1:1002');
});

test('a TypeScript config that fails is named with the cause and no stack', async () => {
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
