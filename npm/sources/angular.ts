// From an Angular component's class to its template and its styles.
import { parse } from '@babel/parser';
import type { ClassDeclaration, Node, ObjectExpression } from '@babel/types';

import type { ServedElement, SourceLocation } from '#wasm/tools';

import { core } from '../core/tools.js';
import type { Project } from './project.js';
import type { LocatedTree } from './templates.js';

export function locateInComponent(
  component: { file: string; name?: string },
  elements: ServedElement[],
  project: Project,
): LocatedTree | undefined {
  const file = project.locate(component.file);
  const settings = file && settingsOf(project.read(file), component.name);
  if (!file || !settings) return undefined;
  const filesAt = (...keys: string[]) =>
    keys.flatMap((key) => textsOf(settings.get(key))).flatMap((reference) => project.beside(file, reference) ?? []);
  const [templateFile = file] = filesAt('templateUrl');
  const text =
    templateFile === file ? inlineTemplate(project.read(file), settings.get('template')) : project.read(templateFile);
  const placements = core().locateInComponent(templateFile, text, elements);
  const sitesOf = (element: number): SourceLocation[] => {
    const name = elements[element]?.tag;
    return name ? [placements[element]?.site ?? { file: templateFile, name, isMatched: true }] : [];
  };
  return { sitesOf, filesOf: () => [file, templateFile], styles: filesAt('styleUrl', 'styleUrls') };
}

/** Of the class's `@Component`. Nothing where the file does not parse, as in the middle of an edit. */
function settingsOf(text: string, name?: string): Map<string, Node> | undefined {
  try {
    const { body } = parse(text, { sourceType: 'module', plugins: ['typescript', 'decorators-legacy'] }).program;
    const classes = body.map((each) => ('declaration' in each ? each.declaration : each));
    const own = classes.find(
      (each): each is ClassDeclaration => each?.type === 'ClassDeclaration' && each.id?.name === name,
    );
    const given = (own?.decorators ?? []).flatMap(({ expression }) =>
      expression.type === 'CallExpression' ? expression.arguments : [],
    );
    const { properties } = given.find((each): each is ObjectExpression => each.type === 'ObjectExpression') ?? {};
    const entries = properties?.flatMap((each) =>
      each.type === 'ObjectProperty' && each.key.type === 'Identifier' ? [[each.key.name, each.value] as const] : [],
    );
    return entries && new Map(entries);
  } catch {
    return undefined;
  }
}

function textsOf(node: Node | null | undefined): string[] {
  if (node?.type === 'ArrayExpression') return node.elements.flatMap(textsOf);
  if (node?.type === 'TemplateLiteral') return node.quasis.slice(0, 1).map(({ value }) => value.raw);
  return node?.type === 'StringLiteral' ? [node.value] : [];
}

/** With spaces for all that comes before it, so that its lines and columns are the file's. */
function inlineTemplate(text: string, node: Node | undefined): string {
  const [start, end] = textsOf(node).length > 0 ? [(node?.start ?? 0) + 1, (node?.end ?? 0) - 1] : [0, 0];
  return text.slice(0, start).replace(/[^\n]/g, ' ') + text.slice(start, end);
}
