// Runs the manual's commands as a reader would type them.
import { join } from 'node:path';

import { execute } from '../support/package.mjs';
import { project } from '../support/project.mjs';

/** A shell that keeps its folder and its last exit code from one command to the next. */
export function terminal(cwd, env) {
  const notes = project();
  let last = 0;
  return async (command, more) => {
    const script = `(exit ${last}); ${command}\ncode=$?; pwd > "$0"; exit $code`;
    const result = await execute('sh', ['-c', script, join(notes.root, 'folder')], { cwd, env: { ...env, ...more } });
    [cwd, last] = [notes.read('folder').trimEnd(), result.code];
    return result;
  };
}

/** An install needs the user's own registry settings, and none of those that `npm test` adds for its scripts. */
export const INSTALL_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_)|_prefix$/.test(name))),
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_update_notifier: 'false',
};
