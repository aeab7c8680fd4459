// The process of `warm-cli.mjs`. It runs the package's own `main.js` anew for each command, and keeps all that it imports.
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { BIN, PACKAGE } from './package.mjs';

const MAIN = pathToFileURL(join(PACKAGE, 'pkg', 'main.js'));
let count = 0;

process.on('message', async ({ args, cwd, env }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  Object.assign(process, { argv: [process.execPath, BIN, ...args], exitCode: 0 });

  const output = { stdout: '', stderr: '' };
  for (const stream of Object.keys(output)) process[stream].write = (text) => ((output[stream] += text), true);

  // A command is over when a process of its own would end.
  process.channel.unref();
  await import(`${MAIN}?${count++}`);
  await once(process, 'beforeExit');
  process.channel.ref();
  process.send({ code: process.exitCode, ...output });
});
