// The packed plugin, and the real Claude Code that loads it.
import * as fs from 'node:fs';
import { join } from 'node:path';

import { packaged } from '../setup/support.mjs';
import { runClaude } from './hosts/claude.mjs';
import { PACKAGE } from './package.mjs';

export const [CLAUDE, CODEX] = ['claude', 'codex'].map((name) => packaged('hosts', `.bin/${name}`));
export const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
// A scripted model is quicker than a server's start, which Claude Code otherwise waits for only briefly.
const PATIENT = { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '120000', MCP_TIMEOUT: '120000' };

export const readPackaged = (file) => JSON.parse(fs.readFileSync(join(PACKAGE, file), 'utf8'));

export function claude(app, { folder = '.', args = [], ...options }) {
  const flags = ['--permission-mode', 'acceptEdits', '--allowedTools', 'mcp__cora,mcp__plugin_cora_cora', ...args];
  return runClaude({
    project: app.path(folder),
    home: app.home,
    env: { ...app.env, ...PATIENT },
    args: flags,
    ...options,
  });
}

/** The plugin's own files, without the checkout that they may lie in. */
export function pluginCopy(app) {
  for (const name of ['.claude-plugin', '.codex-plugin', 'plugin']) {
    fs.cpSync(join(PACKAGE, name), app.path(`../plugin/${name}`), { recursive: true });
  }
  return app.path('../plugin');
}
