import { relative, sep } from 'node:path';

import { stampJsx } from './jsx.js';
import type { Stamped } from './stamp.js';
import { stampVue } from './vue.js';

/** The part of Vite's `Plugin` that is used here, so that the types need no particular Vite. */
export interface SourceStampsPlugin {
  name: string;
  enforce: 'pre';
  apply(config: unknown, environment: { command: string }): boolean;
  configResolved: { order: 'post'; handler(config: { root: string; command: string; plugins: readonly Peer[] }): void };
  resolveId(id: string, importer?: string): string | undefined;
  load(id: string): string | undefined;
  transform: { order: 'pre'; handler(code: string, id: string): Stamped | undefined };
}

interface Peer {
  name: string;
  api?: { options?: { compilerOptions?: { dev?: boolean } } };
}

const SVELTE_ENVIRONMENT = '\0cora:svelte-environment';

/** Lets CORA give source lines for Vue, and for builds that are made with `CORA_SOURCE_STAMPS=1`. */
export default function sourceStamps(): SourceStampsPlugin {
  let root = process.cwd();
  let buildsSvelte = false;
  return {
    name: 'cora:source-stamps',
    enforce: 'pre',
    apply: (_, { command }) => (command === 'serve' ? !process.env.VITEST : process.env.CORA_SOURCE_STAMPS === '1'),

    // Svelte notes its own sources, where its compiler and its runtime are in development mode.
    configResolved: {
      order: 'post',
      handler(config) {
        root = config.root;
        for (const { name, api } of config.command === 'build' ? config.plugins : []) {
          const options = name.startsWith('vite-plugin-svelte') && api?.options?.compilerOptions;
          if (options) buildsSvelte = options.dev = true;
        }
      },
    },
    resolveId: (id, importer = '') =>
      buildsSvelte && id === 'esm-env' && /\/svelte\/src\/(?!internal\/server)/.test(importer)
        ? SVELTE_ENVIRONMENT
        : undefined,
    load: (id) =>
      id === SVELTE_ENVIRONMENT
        ? `export const DEV = true, BROWSER = typeof window !== 'undefined', NODE = !BROWSER;`
        : undefined,

    // A server's build is stamped too, since Vue derives the ids of scoped styles from a file's text.
    transform: {
      order: 'pre',
      handler(code, id) {
        // With a query, an id is a part of a file that has been stamped as a whole.
        const [path = '', query = ''] = id.split('?');
        if (path.includes('/node_modules/') || /(^|&)(vue|raw|url|macro)\b/.test(query)) return undefined;
        const file = relative(process.cwd(), path).replaceAll(sep, '/');
        if (/\.[jt]sx$/.test(path)) return stampJsx(code, file);
        return path.endsWith('.vue') ? stampVue(code, file, root) : undefined;
      },
    },
  };
}
