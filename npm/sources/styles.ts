// Dev servers give CSS no source map that reaches a declaration, so it is looked for in the files themselves.
import { createRequire } from 'node:module';
import type { Node, Root, Rule } from 'postcss';

import type { StyleLocation } from '#wasm/tools';

import { normalized, type Project } from './project.js';

export interface Declaration {
  property: string;
  value: string;
  selector: string;
  /** In the style sheet as the browser has it. */
  line?: number;
}

type Place = Pick<StyleLocation, 'file' | 'line'>;

/** These files, and all that they import. */
export function withImports(files: string[], project: Project): string[] {
  const found = new Set(files);
  for (const file of found) {
    for (const [, name = ''] of project.read(file).matchAll(/@(?:import|use|forward)\s+(?:url\(\s*)?["']([^"']+)/g)) {
      const partial = name.replace(/[^/]+$/, '_$&');
      const names = [
        name,
        ...['.css', '.scss', '.less'].map((end) => name + end),
        `${partial}.scss`,
        `${name}/_index.scss`,
      ];
      const imported = names.map((each) => project.beside(file, each)).find(Boolean);
      if (imported) found.add(imported);
    }
  }
  return [...found];
}

/** Gives a line only where one declaration in the sheet's files fits. */
export function placeOf(wanted: Declaration, sheetText: string, files: string[], project: Project): Place {
  const unchanged = files.find((file) => project.read(file) === normalized(sheetText));
  if (unchanged && wanted.line) return { file: unchanged, line: wanted.line };

  const all = files.flatMap((file) =>
    declarationsOf(wanted.property, project.read(file)).map((each) => ({ file, ...each })),
  );
  const tests = [
    (each: Declaration) => squeezed(each.value) === squeezed(wanted.value),
    (each: Declaration) => namesIn(wanted.selector).endsWith(namesIn(each.selector)),
  ];
  let fitting = all.filter((each) => wanted.property.startsWith('--') || selects(each.selector, wanted.selector));
  for (const test of tests) if (fitting.some(test)) fitting = fitting.filter(test);
  const [first] = fitting;
  if (!first || fitting.some(({ file }) => file !== first.file)) return {};
  return { file: first.file, line: fitting.length === 1 ? first.line : undefined };
}

function declarationsOf(property: string, source: string): Declaration[] {
  const found: Declaration[] = [];
  sheetOf(source)?.walkDecls(property, ({ value, parent, source }) => {
    let rule: Node | undefined = parent;
    while (rule && rule.type !== 'rule') rule = rule.parent;
    found.push({ property, value, selector: (rule as Rule | undefined)?.selector ?? '', line: source?.start?.line });
  });
  return found;
}

/** A style sheet, or a component's `style` blocks on their own lines. Sass's syntax takes in CSS and most of Less. */
function sheetOf(source: string): Root | undefined {
  const outsideBlocks = /^[^]*?<style[^>]*>|<\/style>[^]*?(<style[^>]*>|$)/g;
  const css = source.includes('</style>')
    ? source.replace(outsideBlocks, (text) => text.replace(/[^\n]/g, ''))
    : source;
  try {
    // Few pages need it, and it takes a while to load.
    return (createRequire(import.meta.url)('postcss-scss') as { parse(css: string): Root }).parse(css);
  } catch {
    return undefined;
  }
}

/** Compilers add to a selector's names, as in `._price_1x2y3` or `.price.svelte-1x2y3`, but keep them. */
function selects(written: string, compiled: string): boolean {
  const parts = (selector: string): string[] => selector.replace(/:(global|deep)/g, '').match(/[a-z\d]+/gi) ?? [];
  return parts(written).length > 0 && parts(written).every((part) => parts(compiled).includes(part));
}

function namesIn(selector: string): string {
  return selector.replace(/\[data-(v|astro-cid)-\w+\]|(:where\()?\.(svelte|s)-[\w-]+\)?|[\s&]/g, '');
}

function squeezed(value: string): string {
  return value
    .toLowerCase()
    .replace(/!important|\s/g, '')
    .replace(/#(.)\1(.)\2(.)\3\b/, '#$1$2$3');
}
