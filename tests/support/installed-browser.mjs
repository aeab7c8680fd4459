import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** The browser's path, for the programs that CORA is tested with or compared to. */
export const installedBrowser = () =>
  process.env.CORA_BROWSER ?? onPath('google-chrome', 'microsoft-edge', 'chromium', 'chromium-browser');

/** The same engine without a browser's windows, so it starts for half the work. Undefined where it is not installed. */
export const QUICK_BROWSER = process.env.CORA_BROWSER ?? onPath('chromium-headless-shell');
