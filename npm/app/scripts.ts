import * as fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';

import type * as Enhanced from 'enhanced-resolve';
import type * as Tsconfig from 'get-tsconfig';

import type { ScriptReader } from '#wasm/tools';

import { core } from '../core/tools.js';
import { settingsIn } from './settings.js';

// Most scans need neither library, and the core's calls cannot wait for an `import()`.
const require = createRequire(import.meta.url);

const CACHE_MS = 60_000;

/** It remembers the files as they were, so each scan takes a new one. */
export function scriptReader(): ScriptReader {
  let resolver: Enhanced.Resolver | undefined;
  const matchers = new Map<string, Tsconfig.PathsMatcher[]>();
  const matchersAt = (folder: string): Tsconfig.PathsMatcher[] => {
    const found =
      matchers.get(folder) ?? pathMatchers(folder) ?? (dirname(folder) === folder ? [] : matchersAt(dirname(folder)));
    matchers.set(folder, found);
    return found;
  };
  return {
    resolve(from, specifier) {
      const aliased = matchersAt(dirname(from)).flatMap((match) => match(specifier));
      for (const request of [...aliased, specifier]) {
        const file = attempt(() => (resolver ??= newResolver()).resolveSync({}, dirname(from), request));
        if (file) return file;
      }
      return undefined;
    },
    isBuiltIn: isBuiltin,
    settings: (file, call) => JSON.stringify(attempt(() => settingsIn(file, call)) ?? null),
  };
}

function newResolver(): Enhanced.Resolver {
  const { CachedInputFileSystem, ResolverFactory } = require('enhanced-resolve') as typeof Enhanced;
  return ResolverFactory.createResolver({
    fileSystem: new CachedInputFileSystem(fs, CACHE_MS),
    useSyncFileSystemCalls: true,
    extensions: core()
      .impliedExtensions()
      .map((extension) => `.${extension}`),
    // TypeScript imports `./a.tsx` as `./a.js`.
    extensionAlias: { '.js': ['.js', '.ts', '.tsx', '.jsx'], '.jsx': ['.jsx', '.tsx'], '.mjs': ['.mjs', '.mts'] },
    conditionNames: ['source', 'development', 'svelte', 'browser', 'module', 'import', 'require', 'style', 'sass'],
    mainFields: ['source', 'svelte', 'module', 'main'],
  });
}

/** The aliases of a folder's own config and of those that it refers to, as Vite's template has them. */
function pathMatchers(folder: string): Tsconfig.PathsMatcher[] | undefined {
  const own = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find((file) => fs.existsSync(file));
  if (!own) return undefined;
  const { createPathsMatcher, parseTsconfig } = require('get-tsconfig') as typeof Tsconfig;
  const referred = (attempt(() => parseTsconfig(own).references?.map(({ path }) => resolve(folder, path))) ?? []).map(
    (path) => (path.endsWith('.json') ? path : join(path, 'tsconfig.json')),
  );
  return [own, ...referred].flatMap(
    (path) => attempt(() => createPathsMatcher({ path, config: parseTsconfig(path) })) ?? [],
  );
}

/** A file that is missing or broken says nothing: the app's own tools report that better. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
