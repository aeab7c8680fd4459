// The process that runs a `cora.config.ts`, and notes the files and variables that its value depends on.
import { createJiti } from 'jiti';
import { join } from 'node:path';

import { causeOf } from '../error.js';
import { PKG } from '../package.js';
import type { Outcome } from './evaluate.js';

async function evaluate(path: string): Promise<Outcome> {
  // The alias serves a project that has no copy of CORA of its own.
  const jiti = createJiti(path, { fsCache: false, alias: { '@vispero/cora/config': join(PKG, 'config.js') } });
  // Loads the compiler now, so that the variables which it reads are not taken for the config's.
  jiti.transform({ source: 'export default 0 as number', filename: path, ts: true });

  const variables = new Set<string>();
  process.env = new Proxy(process.env, {
    get(env, name: string) {
      if (typeof name === 'string') variables.add(name);
      return env[name];
    },
  });

  try {
    const module = await jiti.import<{ default?: unknown }>(path);
    if (!Object.hasOwn(module, 'default')) return { failure: 'it has no default export' };
    const value: unknown = JSON.parse(JSON.stringify(await module.default) ?? 'null');
    const files = Object.keys(jiti.cache).filter(
      (file) => !/[\\/]node_modules[\\/]/.test(file) && !file.startsWith(PKG),
    );
    return { evaluated: { value, files, variables: [...variables] } };
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

process.send?.(await evaluate(process.argv[2] ?? ''));
