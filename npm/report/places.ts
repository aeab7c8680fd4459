// A result's paths are from the project's root, and a code host wants them from the repository's.
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

import type { ProjectConfig } from '#wasm/tools';

import { machine } from '../core/machine.js';
import { core } from '../core/tools.js';

export interface Place {
  /** With forward slashes. */
  path: string;
  line: number;
}

export function locator({ root, file: topConfig }: ProjectConfig) {
  const repository = core().checkoutTop(machine, resolve(root)) ?? root;
  const at = (file: string, line = 1): Place => ({ path: relative(repository, file).replaceAll(sep, '/'), line });
  return {
    /** Nothing for a place that is unknown, or outside the repository. */
    source(place?: string): Place | undefined {
      const [, file, line] = /^(.+?)(?::(\d+))?$/.exec(place ?? '') ?? [];
      const found = file ? at(resolve(root, file), Number(line ?? 1)) : undefined;
      return found && !found.path.startsWith('../') && !isAbsolute(found.path) ? found : undefined;
    },
    /** For a format that needs a place where there is none. */
    config(project = ''): Place {
      const own = ['cora.config.ts', 'cora.config.json'].map((name) => join(root, project, name)).find(existsSync);
      return at(own ?? topConfig ?? join(root, 'package.json'));
    },
  };
}
