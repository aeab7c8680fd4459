// Wired projects for `cora doctor`, and what it must say of them.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';

import { codexHookTrust, init } from '../setup/support.mjs';
import { acknowledgeFixer, FIXER } from './hosts/gemini.mjs';
import { project } from './project.mjs';

export const CODEX_CONFIG = '../home/.codex/config.toml';

const templates = new Map();
let hookTrust;

/** A copy of a project that `cora init` has wired with these flags. */
export async function wired(flags, config = {}) {
  if (!templates.has(flags.join())) {
    const template = project({ 'package.json': { devDependencies: { '@vispero/cora': '*' } }, 'cora.config.json': {} });
    await template.installCora().run('git', ['init', '--quiet']);
    await init(template, flags);
    templates.set(flags.join(), template);
  }
  const app = project();
  fs.cpSync(templates.get(flags.join()).root, app.root, { recursive: true });
  app.write('cora.config.json', config);
  return app;
}

/** Each project has the same hooks, so the real Codex is asked for their digests once. */
export async function trust(app) {
  app.write('../home/.gemini/trustedFolders.json', { [app.root]: 'TRUST_FOLDER' });
  if (app.exists(`.gemini/agents/${FIXER}.md`)) acknowledgeFixer(app);
  app.write(CODEX_CONFIG, `[projects."${app.root}"]\ntrust_level = "trusted"\n`);
  hookTrust ??= { root: app.root, text: await codexHookTrust(app, app.root) };
  append(app, CODEX_CONFIG, hookTrust.text.replaceAll(hookTrust.root, app.root));
}

export const append = (app, file, text) => app.write(file, app.read(file) + text);

/** Each pattern must match a failure, with the lines of its remedy. */
export async function assertNames(app, patterns, options) {
  const { code, stdout, stderr } = await app.coraWarm(['doctor'], options);
  assert.deepEqual({ code, stderr }, { code: 1, stderr: '' }, stdout);
  const failures = (stdout.match(/^ {2}FAIL .*(\n {8}.+)+/gm) ?? []).map((lines) => lines.replace(/\s+/g, ' '));
  assert.equal(failures.length, stdout.match(/FAIL/g).length, `Each failure has a remedy:\n${stdout}`);
  for (const pattern of patterns) {
    assert.ok(
      failures.some((failure) => pattern.test(failure)),
      `${pattern} in:\n${stdout}`,
    );
  }
}
