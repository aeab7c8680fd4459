import { test } from 'node:test';

import { checkLoop, checkRoutes, checkSources, connectFor } from '../apps/framework.mjs';
import { needs } from '../setup/support.mjs';
import { frameworkApp, RELEASES } from '../support/frameworks.mjs';
import { sharedBrowser } from '../support/site.mjs';

const FRAMEWORKS = {
  sveltekit: {
    button: ['src/lib/RemoveButton.svelte:1 button', 'src/lib/OrderList.svelte:7 RemoveButton'],
    photo: 'src/lib/TeaPhoto.svelte:1 img',
    styles: 'src/site.css',
  },
  nuxt: {
    button: ['app/components/RemoveButton.vue:2 button', 'app/components/OrderList.vue:3 RemoveButton'],
    photo: 'app/components/TeaPhoto.vue:2 img',
    styles: 'app/site.css',
  },
  astro: {
    button: ['src/components/RemoveButton.astro:1 button'],
    photo: 'src/components/TeaPhoto.astro:1 img',
    styles: 'src/site.css',
  },
};

const capture = await sharedBrowser();

for (const [name, expected] of Object.entries(FRAMEWORKS)) {
  for (const [age, release] of Object.entries(RELEASES)) {
    test(`the ${age} ${name}`, needs(release.node), async (t) => {
      const app = await frameworkApp(name, release);
      const mcp = await connectFor(t, app);
      await checkLoop(t, app, mcp, expected);
      await checkRoutes(t, app, mcp, expected);
      await checkSources(t, app, capture, expected);
    });
  }
}
