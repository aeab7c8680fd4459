// Sets up and builds what is missing, then plays the main job on a copy of the example shop.
import { run } from './run.mjs';
import { setUpBrowser } from './setup/browser.mjs';
import { setUpPackages } from './setup/packages.mjs';

setUpPackages('.');
setUpPackages('examples/shop');
setUpBrowser();
run(process.execPath, ['scripts/build.mjs']);
run(process.execPath, ['scripts/demo/play.mjs']);
