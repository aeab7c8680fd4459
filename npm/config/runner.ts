// The process that runs a `cora.config.ts`, and notes the files and variables that its value depends on.
import { createJiti } from 'jiti';
import { Session } from 'node:inspector';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import type { Outcome } from '../core/answers/evaluate.js';
import { causeOf } from '../error.js';
import { PKG } from '../package.js';
import { watchReads } from './reads.js';

async function evaluate(path: string): Promise<Outcome> {
  // The alias serves a project that has no copy of CORA of its own.
  const jiti = createJiti(path, { fsCache: false, alias: { '@vispero/cora/config': join(PKG, 'config.js') } });
  // Loads the compiler now, so that the variables which it reads are not taken for the config's.
  jiti.transform({ source: 'export default 0 as number', filename: path, ts: true });

  const variables = new Set<string>();
  let usesEnvironment = false;
  process.env = new Proxy(process.env, {
    get(env, name: string) {
      if (typeof name === 'string') variables.add(name);
      usesEnvironment ||= typeof env[name] === 'string';
      return env[name];
    },
  });
  const paths = watchReads();

  try {
    const module = await jiti.import<{ default?: unknown }>(path);
    if (!Object.hasOwn(module, 'default')) return { failure: 'it has no default export' };
    const value: unknown = JSON.parse(JSON.stringify(await module.default) ?? 'null');
    const isOwn = (file: string) => !/[\\/]node_modules[\\/]/.test(file) && !file.startsWith(PKG);
    const files = [...new Set([...Object.keys(jiti.cache), ...scriptFiles()])].filter(isOwn);
    return { evaluated: { value, files, reads: [...paths].filter(isOwn), variables: [...variables], usesEnvironment } };
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

/** jiti leaves plain ES modules to Node, and only the debugger lists those. */
function scriptFiles(): string[] {
  const addresses: string[] = [];
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => addresses.push(params.url));
  session.post('Debugger.enable');
  session.disconnect();
  return addresses.filter((address) => address.startsWith('file:')).map((address) => fileURLToPath(address));
}

process.send?.(await evaluate(process.argv[2] ?? ''));
