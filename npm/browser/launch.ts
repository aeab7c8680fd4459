import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type * as Playwright from 'playwright-core';
import type { Browser } from 'playwright-core';

import type { Browser as Settings } from '#wasm/tools';

import { causeOf } from '../error.js';
import { briefCause, problem } from './problem.js';

// An `import` would first search all of its CommonJS for the names that it exports.
// Loading it takes a third of a second, which a command that needs no browser is spared.
const playwright = () => createRequire(import.meta.url)('playwright-core') as typeof Playwright;

const START_MS = 60_000;

const DISABLED_FEATURES = [
  // A headless browser still builds its toolbar from web pages and keeps spare processes: a third of its start.
  'InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
  'SpareRendererForSitePerProcess,RenderDocument,Translate',
  // This switch replaces Playwright's own, so here are the features that it needs off.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,ThirdPartyStoragePartitioning',
  'HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion',
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  'TcpPortRandomizationWin,SuppressFullscreenFromUnfocusedView,AvoidCorsURLLoaderRestartOnRedirect',
];

const SWITCHES = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  '--disable-gpu',
  // Optimised code ends with its page, so only what runs very often repays the compiler.
  '--js-flags=--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000',
];

/** A launched browser talks through a pipe, so it ends with this process however that ends. */
export async function launch(root: string, { endpoint, executablePath }: Settings): Promise<Browser> {
  if (endpoint) return connect(endpoint, executablePath ?? undefined);
  const path = executablePath ? findNamed(root, executablePath) : findInstalled();
  try {
    const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
    return await playwright().chromium.launch({ executablePath: path, args: SWITCHES, timeout: START_MS, ...signals });
  } catch (error) {
    const complaint = /\[err\] (.*(?:error|fatal).*)/i.exec(causeOf(error))?.[1];
    throw problem({ kind: 'notLaunched', path, cause: complaint ?? briefCause(error) });
  }
}

async function connect(endpoint: string, executablePath: string | undefined): Promise<Browser> {
  try {
    if (endpoint.includes('/devtools/browser/'))
      return await playwright().chromium.connectOverCDP(endpoint, { timeout: START_MS });
    const headers = executablePath ? { 'x-playwright-launch-options': JSON.stringify({ executablePath }) } : undefined;
    // The app's dev server listens on this machine's loopback, not on the grid's.
    return await playwright().chromium.connect(endpoint, { exposeNetwork: '<loopback>', timeout: START_MS, headers });
  } catch (error) {
    // A grid's token is part of its address.
    const shown = URL.parse(endpoint)?.origin.replace(/^null$/, endpoint) ?? endpoint;
    throw problem({ kind: 'notConnected', endpoint: shown, cause: briefCause(error).replace(/wss?:\S+/g, shown) });
  }
}

function findNamed(root: string, name: string): string {
  const path = [resolve(root, name), ...onPath(name)].find(existsSync);
  if (!path) throw problem({ kind: 'noSuchProgram', path: name });
  return path;
}

function findInstalled(): string {
  const path = [...usualPlaces(), playwright().chromium.executablePath()].find(existsSync);
  if (!path) throw problem({ kind: 'noBrowser' });
  return path;
}

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Microsoft Edge', 'Chromium'].flatMap((name) =>
      ['/', homedir()].map((home) => join(home, 'Applications', `${name}.app`, 'Contents', 'MacOS', name)),
    );
  }
  if (process.platform === 'win32') {
    const { LOCALAPPDATA, PROGRAMFILES = 'C:\\Program Files' } = process.env;
    const folders = [PROGRAMFILES, `${PROGRAMFILES} (x86)`, LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local')];
    const programs = [
      ['Google/Chrome', 'chrome'],
      ['Microsoft/Edge', 'msedge'],
      ['Chromium', 'chrome'],
    ] as const;
    return programs.flatMap(([maker, name]) =>
      folders.map((folder) => join(folder, maker, 'Application', `${name}.exe`)),
    );
  }
  const names = ['google-chrome', 'google-chrome-stable', 'microsoft-edge', 'chromium', 'chromium-browser'];
  return [...names.flatMap(onPath), '/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'];
}

function onPath(name: string): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, name));
}
