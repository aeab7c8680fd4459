import { output, run, succeeds } from '../run.mjs';

const isInstalled = (name) => Boolean(name && output(name, ['--version']));
const asRoot = (...command) => (process.getuid() === 0 ? [command[0], command.slice(1)] : ['sudo', command]);

/** On Linux with apt, installs Chromium where there is no browser. Elsewhere the scanner says what to install. */
export function setUpBrowser() {
  const names = [process.env.CORA_BROWSER, 'chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
  if (!isInstalled('apt-get') || names.some(isInstalled)) return;
  run(...asRoot('apt-get', 'update', '-qq'));
  run(...asRoot('apt-get', 'install', '-y', '-qq', 'chromium', 'fonts-liberation'));
}

/** Adds Chromium's headless shell where that takes no password. The tests are only slower without it. */
export function setUpTestBrowsers() {
  setUpBrowser();
  const shell = 'chromium-headless-shell';
  if (process.env.CORA_BROWSER || isInstalled(shell) || !isInstalled('apt-get') || process.getuid() !== 0) return;
  const install = ['install', '-y', '-qq', '--no-install-recommends', shell];
  if (succeeds('apt-get', ['update', '-qq']) && succeeds('apt-get', install)) return;
  console.error(`Without ${shell}, the tests take longer.`);
}
