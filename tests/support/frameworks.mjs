import { execFileSync } from 'node:child_process';
import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';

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

/** A copy of one of `tests/fixtures/apps` with CORA installed and no `targets`. Its server is not started. */
export async function frameworkApp(name) {
  const app = project();
  cpSync(join(REPOSITORY, 'tests', 'fixtures', 'apps', name), app.root, { recursive: true });
  const modules = join(REPOSITORY, 'tests', 'packages', name === 'next' ? 'next' : 'frameworks', 'node_modules');
  // Turbopack follows no symbolic link out of the project, so these are hard links where the disk allows.
  const flags = statSync(modules).dev === statSync(app.root).dev ? '-al' : '-a';
  execFileSync('cp', [flags, modules, app.path('node_modules')]);
  const port = await freePort();
  const url = `http://localhost:${port}`;
  app.write('cora.config.json', { baseUrl: url, server: { command: `npm run dev -- --port ${port}` } });
  Object.assign(app.env, { NEXT_TELEMETRY_DISABLED: '1', ASTRO_TELEMETRY_DISABLED: '1' });
  return Object.assign(app.installCora(), { url, port, component: COMPONENTS[name] });
}
