import { execFileSync } from 'node:child_process';

/** The browser's path, for the programs that CORA is tested with or compared to. */
export function installedBrowser() {
  const search = ['google-chrome', 'microsoft-edge', 'chromium', 'chromium-browser'].map(
    (name) => `command -v ${name}`,
  );
  return process.env.CORA_BROWSER ?? execFileSync('sh', ['-c', search.join(' || ')], { encoding: 'utf8' }).trim();
}
