import { test } from 'node:test';

import { assertFirstRunScans } from '../support/first-run.mjs';

for (const template of ['vue', 'svelte']) {
  test(`a new Vite app with ${template} is scanned with no file edited by hand`, () => assertFirstRunScans(template));
}
