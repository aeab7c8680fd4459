import assert from 'node:assert/strict';
import { test } from 'node:test';

import { scan } from '../apps/support.mjs';
import { needs } from '../setup/support.mjs';
import { RELEASES, useNode } from '../support/frameworks.mjs';
import { project } from '../support/project.mjs';
import { freePort } from '../support/shop.mjs';
import { page } from '../support/site.mjs';

for (const [age, { packages, node }] of Object.entries(RELEASES)) {
  test(`the ${age} webpack's error overlay is not scanned`, needs(node), async () => {
    const port = await freePort();
    const app = project({
      'cora.config.json': {
        baseUrl: `http://127.0.0.1:${port}`,
        targets: ['/'],
        server: { command: `webpack serve --mode development --host 127.0.0.1 --port ${port}` },
      },
      // The page has content of its own, so only the overlay tells that the app is broken.
      'public/index.html': page('<h1>Teas</h1><script src="/main.js"></script>'),
      'src/index.js': `document.body.append('Sencha');\n`,
    }).usePackagesOf(packages);
    useNode(app, node);
    assert.deepEqual((await scan(app)).pages, [{ route: '/', status: 'scanned' }]);

    app.write('src/index.js', `import('./orders.js').catch(() => {});\n`);
    const [broken] = (await scan(app)).pages;
    assert.match(broken.reason ?? broken.status, /^the dev server shows an error: .*orders\.js/);
  });
}
