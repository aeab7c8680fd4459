import type { SourceLocation, TemplateLibrary } from '#wasm/tools';

import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import type { WrittenTree } from '../probe/frameworks/clue.js';

/** What is known of a written tree's elements, by their indexes. */
export interface LocatedTree {
  /** Its own, and then those of the elements in which its template was rendered. */
  sitesOf(element: number, name: string): SourceLocation[];
  filesOf(element: number): string[];
  styles: string[];
}

/** A project's HTML files and server templates, as they are during one scan. They are read when first needed. */
export class ProjectTemplates {
  #library: Promise<TemplateLibrary> | undefined;

  constructor(readonly root: string) {}

  async locate({ path = '/', elements }: WrittenTree): Promise<LocatedTree> {
    const placements = (await (this.#library ??= this.#read())).locate(path, elements);
    const sitesOf = (element = -1): SourceLocation[] => {
      const placement = placements[element];
      return placement ? [placement.site, ...sitesOf(placement.caller)] : [];
    };
    return { sitesOf, filesOf: (element) => sitesOf(element).map(({ file }) => file), styles: [] };
  }

  /** The core's memory is not collected by itself. */
  async close(): Promise<void> {
    const library = await this.#library?.catch(() => undefined);
    this.#library = undefined;
    library?.free();
  }

  async #read(): Promise<TemplateLibrary> {
    const files = await callCore((core, system) => core.templateFiles(system, this.root));
    return new (core().TemplateLibrary)(machine, this.root, files);
  }
}
