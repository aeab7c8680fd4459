import { parse } from '@babel/parser';
import MagicString from 'magic-string';

import { finished, type Stamped, stampOf } from './stamp.js';

interface Node {
  type: string;
  start: number;
  end: number;
  loc: { start: { line: number; column: number } };
  openingElement?: { name: Node };
}

/** Only CORA's browser has `__coraStamp`. In any other, an element passes through untouched. */
const HELPER = `\nfunction __coraStamped(element, site) { return globalThis.__coraStamp?.(element, site) ?? element; }\n`;
const WITHIN_JSX = ['JSXElement', 'JSXFragment', 'JSXAttribute'];

/** Wraps each element in a call, since a prop would be seen by the component and spread onto the DOM. */
export function stampJsx(code: string, file: string): Stamped | undefined {
  const text = new MagicString(code);
  const visit = (value: unknown, parent?: Node): void => {
    if (Array.isArray(value)) return value.forEach((each) => visit(each, parent));
    if (typeof value !== 'object' || !value || !('type' in value)) return;
    const node = value as Node;
    const name = node.openingElement?.name;
    const [open, close] = WITHIN_JSX.includes(parent?.type ?? '') ? '{}' : [' ', ''];
    if (name) text.appendRight(node.start, `${open}__coraStamped(`);
    Object.values(node).forEach((child) => visit(child, node));
    if (!name) return;
    const { line, column } = node.loc.start;
    text.appendLeft(node.end, `, ${stampOf(file, line, column + 1, code.slice(name.start, name.end))})${close}`);
  };
  visit(programOf(code, file));
  return finished(text.hasChanged() ? text.append(HELPER) : text);
}

function programOf(code: string, file: string): unknown {
  try {
    const plugins = ['jsx', 'decorators', ...(file.endsWith('.tsx') ? (['typescript'] as const) : [])] as const;
    return parse(code, { sourceType: 'module', plugins: [...plugins], attachComment: false, errorRecovery: true })
      .program;
  } catch {
    // The app's own compiler reports a syntax error better.
    return undefined;
  }
}
