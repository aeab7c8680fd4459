import assert from 'node:assert/strict';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { page, serve } from '../support/site.mjs';

test('a named page is scanned in the apps that have it, and fails only where none has', async () => {
  const repo = project({
    'cora.config.json': { projects: ['apps/*'] },
    'apps/admin/cora.config.json': { baseUrl: await serve({ '/users': page('<h1>Users</h1>') }) },
    'apps/web/cora.config.json': { baseUrl: await serve({ '/orders': page('<h1>Orders</h1>') }) },
  });
  const { pages, notes } = await scanHere(repo, { pages: ['/orders', '/nowhere'] });
  assert.deepEqual(
    pages.map(({ project, route, status }) => `${project} ${route} ${status}`),
    ['apps/admin /nowhere not-scanned', 'apps/web /orders scanned', 'apps/web /nowhere not-scanned'],
  );
  assert.match(notes.join('\n'), /^apps\/admin: Passed over, as a page of another app: \/orders .*404/m);
});
