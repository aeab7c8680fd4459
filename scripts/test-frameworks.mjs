// Tests the packed package on SvelteKit, Nuxt, Astro and webpack's dev server, which are too slow for every `npm test`.
import { run } from './run.mjs';
import { setUpBrowser } from './setup/browser.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { testPacked } from './test-packed.mjs';

setUpPackages('.');
setUpPackages('tests/packages/frameworks');
setUpBrowser();
run(process.execPath, ['scripts/build.mjs']);
testPacked(['tests/frameworks']);
