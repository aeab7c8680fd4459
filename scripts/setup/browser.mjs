import { output, run } from '../run.mjs';

/** On Linux with apt, installs Chromium where there is no browser. Elsewhere the scanner says what to install. */
export function setUpBrowser() {
  const names = [process.env.CORA_BROWSER, 'chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
  if (!output('apt-get', ['--version']) || names.some((name) => name && output(name, ['--version']))) return;
  const apt = (...args) => (process.getuid() === 0 ? run('apt-get', args) : run('sudo', ['apt-get', ...args]));
  apt('update', '-qq');
  apt('install', '-y', '-qq', 'chromium', 'fonts-liberation');
}
