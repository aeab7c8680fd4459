import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { freePort } from '../support/shop.mjs';
import { page } from '../support/site.mjs';

const PNPM = join(REPOSITORY, 'tests/packages/setup/node_modules/pnpm/bin/pnpm.cjs');
const icon = (name) => `export const Icon = () => (\n  <button ${name} style={{ width: 40, height: 40 }} />\n);\n`;

/** Both apps need the package `ui`. Both show its `Title`, and only `web` its `Icon`. */
async function monorepo() {
  const repo = project({
    'package.json': { private: true },
    'pnpm-workspace.yaml': 'packages: [apps/*, packages/*]\n',
    'cora.config.json': { projects: ['apps/*'] },
    'packages/ui/package.json': { name: '@teas/ui', version: '1.0.0', type: 'module', exports: './index.js' },
    'packages/ui/index.js': `export * from './Icon.jsx';\nexport * from './Title.jsx';\n`,
    'packages/ui/Icon.jsx': icon('aria-label="Close"'),
    'packages/ui/Title.jsx': 'export const Title = () => <h1>Teas</h1>;\n',
    'packages/ui/Draft.jsx': 'export const Draft = () => <p>Soon</p>;\n',
  });
  for (const [name, extra] of Object.entries({ web: '<Icon />', admin: '<img src="data:," width="9" height="9" />' })) {
    const dev = `vite --host 127.0.0.1 --port ${await freePort()}`;
    const files = {
      'package.json': { name, type: 'module', scripts: { dev }, dependencies: { '@teas/ui': 'workspace:*' } },
      'cora.config.json': { server: { command: `node "${PNPM}" dev` } },
      'vite.config.js': `import react from '@vitejs/plugin-react';\nexport default { plugins: [react()] };\n`,
      'index.html': page('<main id="root"></main><script type="module" src="/main.jsx"></script>'),
      'main.jsx': `import { Icon, Title } from '@teas/ui';
        import { createRoot } from 'react-dom/client';
        createRoot(document.getElementById('root')).render(<div><Title />${extra}</div>);`,
    };
    for (const [file, content] of Object.entries(files)) repo.write(`apps/${name}/${file}`, content);
  }
  const installed = await repo.run(process.execPath, [PNPM, 'install', '--offline', '--config.update-notifier=false']);
  assert.equal(installed.code, 0, installed.stdout + installed.stderr);
  return repo.usePackagesOf('examples/shop');
}

test("in a pnpm monorepo, an edit goes to its apps' configs, servers and baselines", async (t) => {
  const repo = await monorepo();
  const accepted = await repo.cora(['baseline', 'accept']);
  assert.equal(accepted.code, 0, accepted.stderr);
  assert.match(repo.read('apps/admin/cora.baseline.json'), /image-alt/);
  assert.equal(repo.exists('cora.baseline.json'), false);

  const mcp = await connect(repo);
  t.after(mcp.close);
  const scanFiles = async (...files) => {
    const result = await mcp.scan({ files });
    return { ...result, projects: result.pages.map((page) => page.project) };
  };
  const own = await scanFiles('apps/admin/main.jsx');
  assert.deepEqual(own.projects, ['apps/admin']);
  assert.ok(own.issues.every(({ baseline }) => baseline));
  assert.deepEqual((await scanFiles('packages/ui/Title.jsx')).projects, ['apps/admin', 'apps/web']);

  repo.write('packages/ui/Icon.jsx', icon(''));
  const shared = await scanFiles('packages/ui/Icon.jsx', 'packages/ui/Draft.jsx');
  assert.deepEqual([shared.projects, shared.unrendered], [['apps/web'], ['packages/ui/Draft.jsx']]);
  assert.deepEqual(
    shared.issues.map(({ source }) => source),
    ['packages/ui/Icon.jsx:2'],
  );

  repo.write('packages/ui/Icon.jsx', icon('aria-label="Close"'));
  assert.equal((await mcp.verify(shared.issues[0].id)).outcome, 'fixed');
});
