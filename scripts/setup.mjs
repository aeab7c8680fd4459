// Installs one thing that the tests need: `browser`, `programs`, or a folder's packages.
import { setUpTestBrowsers } from './setup/browser.mjs';
import { setUpPackages } from './setup/packages.mjs';
import { setUpPrograms } from './setup/programs.mjs';

const [what] = process.argv.slice(2);
if (what === 'browser') setUpTestBrowsers();
else if (what === 'programs') setUpPrograms();
else setUpPackages(what);
