// Finding a config's lists in its text. JSON with comments is a JavaScript expression, so one parser reads both forms.
import { parse, parseExpression } from '@babel/parser';
import type { Node } from '@babel/types';

import type { Item, List } from './list.js';

export interface Source {
  text: string;
  /** It is a `cora.config.ts`. */
  isScript: boolean;
}

interface ConfigList extends List {
  listAt(key: string): List | undefined;
}

/** Throws where code decides what the config holds, since an edit of its text might then not count. */
export function readConfig({ text, isScript }: Source): ConfigList {
  const object = unwrap(isScript ? exported(text) : parseExpression(text));
  if (object?.type !== 'ObjectExpression') throw new Error('its default export is not a plain object');
  const config = readList(text, object, 'it');
  const listAt = (key: string) => {
    const property = object.properties.findLast((property) => nameOf(property) === key);
    return property?.type === 'ObjectProperty' ? readList(text, unwrap(property.value), `\`${key}\``) : undefined;
  };
  return { ...config, listAt };
}

/** A string in the quotes that the file uses. */
export function quote({ text, isScript }: Source, value: string): string {
  const json = JSON.stringify(value);
  return isScript && !/from "/.test(text) && !value.includes("'") ? `'${json.slice(1, -1)}'` : json;
}

function exported(text: string): Node | undefined {
  const { body } = parse(text, { sourceType: 'module', plugins: ['typescript'] }).program;
  return body.find((statement) => statement.type === 'ExportDefaultDeclaration')?.declaration;
}

function unwrap(node: Node | undefined): Node | undefined {
  if (node?.type === 'TSSatisfiesExpression' || node?.type === 'TSAsExpression') return unwrap(node.expression);
  const isDefined =
    node?.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'defineConfig';
  return isDefined ? unwrap(node.arguments[0]) : node;
}

function readList(text: string, node: Node | undefined, what: string): List {
  const members =
    node?.type === 'ObjectExpression' ? node.properties : node?.type === 'ArrayExpression' && node.elements;
  if (!node || !members) throw new Error(`${what} is computed`);
  const items = members.map((member): Item => {
    const name = member ? nameOf(member) : undefined;
    if (!member || name === undefined) throw new Error(`${what} has a part that is spread or computed`);
    const [start, end] = span(member);
    const [valueStart] = span(member.type === 'ObjectProperty' ? member.value : member);
    const gap = /^(?:\s|\/\/.*\n|\/\/.*\r|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/.exec(text.slice(end));
    return { name, start, valueStart, end, comma: gap ? end + gap[0].length - 1 : undefined };
  });
  const [open, end] = span(node);
  return { open, close: end - 1, items, ...layout(text, open, end - 1, items.at(-1)) };
}

function layout(text: string, open: number, close: number, last?: Item): Pick<List, 'lineStart' | 'indent'> {
  const indent = /^[ \t]+(?=[^\s*])/m.exec(text)?.[0] ?? '  ';
  const indentAt = (at: number) => /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1))?.[0] ?? '';
  const inside = text.slice(open + 1, close);
  if (!inside.includes('\n')) return { lineStart: '', indent };
  const own = last && text.slice(open, last.start).includes('\n') ? indentAt(last.start) : indentAt(open) + indent;
  return { lineStart: (text.includes('\r\n') ? '\r\n' : '\n') + own, indent };
}

function nameOf(node: Node): string | undefined {
  if (node.type === 'StringLiteral') return node.value;
  if (node.type !== 'ObjectProperty' || node.computed) return undefined;
  return node.key.type === 'Identifier' ? node.key.name : nameOf(node.key);
}

function span({ start, end }: Node): [number, number] {
  return [start ?? 0, end ?? 0];
}
