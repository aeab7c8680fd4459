import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const READERS = ['access', 'createReadStream', 'exists', 'lstat', 'opendir', 'readdir', 'readFile', 'stat'];
/** What the loaders read are modules, and the many names that they try for each. */
const LOADER = /node:internal\/modules|[\\/]jiti[\\/](dist|lib)[\\/]/;

/** Gives a set that fills with each path that this process goes on to read with `fs`. */
export function watchReads(): Set<string> {
  const paths = new Set<string>();
  const watch = (owner: object, name: string, usualPath?: string) => {
    const original: unknown = Reflect.get(owner, name);
    if (typeof original !== 'function') return;
    const watched = new Proxy(original, {
      apply(target, self, args: unknown[]): unknown {
        const [path = usualPath] = args;
        const caller = new Error().stack?.split('\n')[2] ?? '';
        if (!LOADER.test(caller)) {
          if (typeof path === 'string') paths.add(resolve(path));
          else if (path instanceof URL && path.protocol === 'file:') paths.add(fileURLToPath(path));
        }
        return Reflect.apply(target, self, args);
      },
    });
    Reflect.set(owner, name, watched);
  };
  for (const name of READERS) {
    watch(fs, name);
    watch(fs, `${name}Sync`);
    watch(fs.promises, name);
  }
  watch(process, 'loadEnvFile', '.env');
  syncBuiltinESMExports();
  return paths;
}
