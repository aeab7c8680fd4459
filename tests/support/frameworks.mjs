import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

import { programPath } from '../../scripts/setup/programs.mjs';
import { REPOSITORY } from './package.mjs';
import { project } from './project.mjs';
import { freePort } from './shop.mjs';

/** Where each fixture keeps `OrderList`, the `RemoveButton` inside it, and `TeaPhoto`. None has a fault. */
const COMPONENTS = {
  next: (name) => `components/${name}.jsx`,
  sveltekit: (name) => `src/lib/${name}.svelte`,
  nuxt: (name) => `app/components/${name}.vue`,
  astro: (name) => `src/components/${name}.astro`,
};

/** The frameworks' packages, and the Node that runs their servers. CORA itself stays on the Node of the tests. */
export const RELEASES = {
  oldest: { packages: 'tests/packages/frameworks', node: process.execPath },
  newest: {
    packages: 'tests/packages/frameworks-newest',
    node: programPath('node24'),
    upgrades: { sveltekit: toSvelteKit3 },
  },
};
const NEXT = { packages: 'tests/packages/next', node: process.execPath };

/** What the app starts by name finds this `node` first. */
export function useNode(app, node) {
  app.env.PATH = [dirname(node), process.env.PATH].join(delimiter);
  return app;
}

/** It refuses `svelte.config.js`, and has `#lib` in `package.json` for `$lib`. */
function toSvelteKit3(app) {
  rmSync(app.path('svelte.config.js'));
  app.write('package.json', { ...JSON.parse(app.read('package.json')), imports: { '#lib/*': './src/lib/*' } });
  for (const route of ['orders', 'teas/[name]']) {
    const file = `src/routes/${route}/+page.svelte`;
    app.write(file, app.read(file).replace('$lib/', '#lib/'));
  }
}

/** A copy of one of `tests/fixtures/apps` with CORA installed and no `targets`. Its server is not started. */
export async function frameworkApp(name, { packages, node, upgrades } = name === 'next' ? NEXT : RELEASES.oldest) {
  const app = useNode(project(), node);
  cpSync(join(REPOSITORY, 'tests', 'fixtures', 'apps', name), app.root, { recursive: true });
  upgrades?.[name]?.(app);
  const modules = join(REPOSITORY, packages, 'node_modules');
  // Turbopack follows no symbolic link out of the project, so these are hard links where the disk allows.
  const flags = statSync(modules).dev === statSync(app.root).dev ? '-al' : '-a';
  execFileSync('cp', [flags, modules, app.path('node_modules')]);
  const port = await freePort();
  const url = `http://localhost:${port}`;
  app.write('cora.config.json', { baseUrl: url, server: { command: `npm run dev -- --port ${port}` } });
  Object.assign(app.env, { NEXT_TELEMETRY_DISABLED: '1', ASTRO_TELEMETRY_DISABLED: '1' });
  return Object.assign(app.installCora(), { url, port, component: COMPONENTS[name] });
}
