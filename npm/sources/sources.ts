import { originalPositionFor } from '@jridgewell/trace-mapping';

import type { SourceLocation } from '#wasm/tools';

import type { Clue } from '../probe/frameworks/clue.js';
import type { Tab } from '../browser/tab.js';
import { type Mapped, sourceMapOf } from './maps.js';
import { Project } from './project.js';
import { type Declaration, placeOf, withImports } from './styles.js';
import { tagAt } from './tags.js';

/** Turns what a page tells of its sources into places in the project. It serves one load of a page. */
export class Sources {
  #project: Project;
  #maps = new Map<string, Promise<Mapped | undefined>>();
  #sites = new Map<string, Promise<SourceLocation | undefined>>();

  constructor(
    root: string,
    readonly tab: Tab,
  ) {
    this.#project = new Project(root);
  }

  /** Of a chain. A wrapper such as `memo`, or a component that renders itself, gives the same site twice in a row. */
  async sitesOf(clues: (Clue | undefined)[]): Promise<SourceLocation[]> {
    const sites = (await Promise.all(clues.map((clue) => this.#siteOf(clue)))).filter((site) => site !== undefined);
    return sites.filter((site, index) => JSON.stringify(site) !== JSON.stringify(sites[index - 1]));
  }

  async #siteOf(clue: Clue | undefined): Promise<SourceLocation | undefined> {
    const key = JSON.stringify(clue);
    if (clue && !this.#sites.has(key)) this.#sites.set(key, this.#findSite(clue));
    return clue && this.#sites.get(key);
  }

  async fileOf(clue: Clue): Promise<string | undefined> {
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
