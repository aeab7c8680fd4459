import { originalPositionFor } from '@jridgewell/trace-mapping';

import type { Placements, ServedElement, SourceLocation } from '#wasm/tools';

import { core } from '../core/tools.js';
import type { Traces } from '../probe/chains.js';
import type { Clue, WrittenTree } from '../probe/frameworks/clue.js';
import { type Mapped, type MapSource, sourceMapOf } from './maps.js';
import { Project } from './project.js';
import { type Declaration, placeOf, withImports } from './styles.js';
import { tagAt } from './tags.js';
import type { LocatedTree, ProjectTemplates } from './templates.js';

/** Turns what a page tells of its sources into places in the project. It serves one load of a page. */
export class Sources {
  #project: Project;
  #templates: ProjectTemplates | undefined;
  #maps = new Map<string, Promise<Mapped | undefined>>();
  #sites = new Map<string, Promise<SourceLocation | undefined>>();

  constructor(
    { root, templates }: { root: string; templates?: ProjectTemplates },
    readonly tab: MapSource,
  ) {
    this.#project = new Project(root);
    this.#templates = templates;
  }

  /** Gives what the clues of one reading stand for, by their indexes. */
  async trace({ clues, trees }: Traces) {
    const located = await Promise.all(trees.map((tree) => this.#locate(tree)));
    const treeOf = (clue: Clue) => located[clue.inTree?.[0] ?? -1];
    const sitesOf = async (clue: Clue | undefined) =>
      clue?.inTree
        ? (treeOf(clue)?.sitesOf(clue.inTree[1], clue.name) ?? [])
        : ((clue && (await this.#siteOf(clue))) ?? []);
    return {
      styles: withImports(
        located.flatMap((tree) => tree?.styles ?? []),
        this.#project,
      ),
      /** Of a chain. A wrapper such as `memo`, or a component that renders itself, gives the same site twice in a row. */
      sitesOf: async (chain: number[]): Promise<SourceLocation[]> => {
        const sites = (await Promise.all(chain.map((at) => sitesOf(clues[at])))).flat();
        return sites.filter((site, index) => JSON.stringify(site) !== JSON.stringify(sites[index - 1]));
      },
      filesOf: async (at: number): Promise<string[]> => {
        const clue = clues[at] as Clue;
        return clue.inTree ? (treeOf(clue)?.filesOf(clue.inTree[1]) ?? []) : [(await this.#fileOf(clue)) ?? []].flat();
      },
    };
  }

  async #locate(tree: WrittenTree): Promise<LocatedTree | undefined> {
    if (!tree.component) return this.#templates?.locate(tree);
    if (tree.component.name === undefined) return this.#locateInVue(tree.component.file, tree.elements);
    // It needs a parser, which takes a while to load.
    return (await import('./angular.js')).locateInComponent(tree.component, tree.elements, this.#project);
  }

  #locateInVue(given: string, elements: ServedElement[]): LocatedTree | undefined {
    const file = this.#project.locate(given);
    if (!file) return undefined;
    let placements: Placements | undefined;
    const sitesOf = (element: number, name: string) => {
      placements ??= core().locateInComponent(file, file.endsWith('.vue') ? this.#project.read(file) : '', elements);
      return [{ file, ...placements[element]?.site, name: asVueComponent(name) }];
    };
    return { sitesOf, filesOf: () => [file], styles: [] };
  }

  async #siteOf(clue: Clue): Promise<SourceLocation | undefined> {
    const key = JSON.stringify(clue);
    if (!this.#sites.has(key)) this.#sites.set(key, this.#findSite(clue));
    return this.#sites.get(key);
  }

  async #fileOf(clue: Clue): Promise<string | undefined> {
    // A dev server that serves each file as a module needs no map for this.
    const direct = clue.script && /\.[jt]sx(\?|$)/.test(clue.script) && this.#project.locate(clue.script);
    return direct || (await this.#original(clue))?.file;
  }

  async styleFilesOf(sheet: string): Promise<string[]> {
    const file = this.#project.locate(sheet);
    const mapped = file ? undefined : await this.#mapOf(sheet);
    const files = file
      ? [file]
      : (mapped?.map.resolvedSources ?? []).flatMap((source) => this.#project.locate(source) ?? []);
    return withImports(files, this.#project);
  }

  async findDeclaration(declaration: Declaration, sheet: { id: string; text: string }) {
    return placeOf(declaration, sheet.text, await this.styleFilesOf(sheet.id), this.#project);
  }

  async #findSite(clue: Clue): Promise<SourceLocation | undefined> {
    const original = await this.#original(clue);
    if (!original) return undefined;
    const { file, name } = original;
    const tag = tagAt(this.#project.read(file), original) ?? { name };
    return { file, ...tag, name: file.endsWith('.vue') ? asVueComponent(tag.name) : tag.name };
  }

  async #original(clue: Clue): Promise<(Clue & { file: string }) | undefined> {
    const { script, line = 1, column = 1 } = clue;
    if (!script) {
      const file = clue.file && this.#project.locate(clue.file);
      return file ? { ...clue, file } : undefined;
    }
    // Turbopack names a chunk of libraries with underscores.
    const mapped = /[/_]node_modules[/_]/.test(script) ? undefined : await this.#mapOf(script);
    const place = mapped && originalPositionFor(mapped.map, { line, column: column - 1 });
    if (!place?.source) return clue.otherwise && this.#original(clue.otherwise);
    const isOneFile =
      mapped?.map.sources.length === 1 && mapped.fileName?.endsWith(place.source.replace(/^.*\/|\?.*/g, ''));
    const file = (isOneFile && this.#project.locate(mapped?.fileName ?? '')) || this.#project.locate(place.source);
    return file ? { name: clue.name, file, line: place.line, column: place.column + 1 } : undefined;
  }

  #mapOf(url: string): Promise<Mapped | undefined> {
    // Each stack frame of a server component has a number of its own.
    const key = url.replace(/\?\d+$/, '');
    if (!this.#maps.has(key)) this.#maps.set(key, sourceMapOf(url, this.tab));
    return this.#maps.get(key) as Promise<Mapped | undefined>;
  }
}

/** Vue takes `<icon-button>` for `<IconButton>`. */
function asVueComponent(name: string): string {
  return name.includes('-') ? name.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase()) : name;
}
