import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const NOT_SOURCE = /(^|\/)(node_modules|\.yarn|dist|\.next|\.nuxt|\.output|\.svelte-kit|\.astro|\.vite)\//;

/** The project's files as they are during one capture. */
export class Project {
  #root: string;
  #located = new Map<string, string | undefined>();
  #texts = new Map<string, string>();

  constructor(root: string) {
    this.#root = realpathSync(root);
  }

  /** The source file, from the project root, that a bundler or a dev server means by a path or an address. */
  locate(name: string): string | undefined {
    if (!this.#located.has(name)) this.#located.set(name, this.#search(name));
    return this.#located.get(name);
  }

  /** A file that another refers to. */
  beside(file: string, reference: string): string | undefined {
    return this.#sourceAt(resolve(this.#root, file, '..', reference));
  }

  /** With plain line ends and no byte order mark, as compilers count. */
  read(file: string): string {
    if (!this.#texts.has(file)) this.#texts.set(file, normalized(readFileSync(resolve(this.#root, file), 'utf8')));
    return this.#texts.get(file) as string;
  }

  #search(name: string): string | undefined {
    const path = pathOf(name);
    if (path.includes('node_modules/')) return undefined;
    if (!/^https?:/.test(name) && statOf(resolve(this.#root, path))) return this.#sourceAt(resolve(this.#root, path));
    if (name.includes('/@fs/')) return this.#sourceAt(path);
    // A base path, a container or a monorepo puts folders in front. A bare file name would match too much.
    const names = path.split('/').filter(Boolean);
    const tails = names.map((_, at) => names.slice(at).join('/')).filter((tail, at) => at === 0 || tail.includes('/'));
    return [...tails, `public/${tails[0]}`].map((tail) => this.#sourceAt(resolve(this.#root, tail))).find(Boolean);
  }

  #sourceAt(path: string): string | undefined {
    if (!statOf(path)?.isFile()) return undefined;
    const file = relative(this.#root, realpathSync(path)).replaceAll(sep, '/');
    return NOT_SOURCE.test(file) || isAbsolute(file) ? undefined : file;
  }
}

export function normalized(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

function pathOf(name: string): string {
  const [address = ''] = name.split('?');
  if (address.startsWith('file://')) return fileURLToPath(address).replaceAll(sep, '/');
  if (!/^[a-z-]{2,}:\/\//.test(address)) return address.replaceAll('\\', '/');
  // Such as `webpack://_N_E/./app/page.tsx`, `turbopack:///[project]/app/page.tsx` and Vite's `/@fs/C:/app/App.jsx`.
  const path = decoded(address.replace(/^[a-z-]+:\/\/[^/]*/, ''));
  return path.replace(/^.*?\/@fs(\/(?=[A-Za-z]:))?/, '').replace(/^\/(\[project\]|(\([\w-]+\)\/)?\.)\//, '');
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The name is a page's, so it may be anything. */
function statOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
