// Tests what is too slow for every `npm test`: SvelteKit, Nuxt, Astro, webpack's dev server and a cold install from git.
import { run } from './run.mjs';
import { setUpTestBrowsers } from './setup/browser.mjs';
import { setUpPackages } from './setup/packages.mjs';

for (const folder of ['.', 'examples/shop', 'tests/packages/frameworks']) setUpPackages(folder);
setUpTestBrowsers();
run(process.execPath, ['scripts/build.mjs']);
run(process.execPath, ['scripts/test-packed.mjs', 'tests/frameworks']);
