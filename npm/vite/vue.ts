import MagicString from 'magic-string';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { finished, type Stamped, stampOf } from './stamp.js';

interface Node {
  tag?: string;
  loc: { start: { offset: number; line: number; column: number } };
  children?: Node[];
}

interface Compiler {
  parse(code: string, options: object): { descriptor?: { template?: { lang?: string; ast?: Node } | null } };
}

const BUILT_IN = /^(template|slot|transition|transition-?group|keep-?alive|teleport|suspense)$/i;

/** A vnode hook carries the stamp. An attribute would fall through a component onto its root, or draw a warning. */
export function stampVue(code: string, file: string, root: string): Stamped | undefined {
  const compiler = createRequire(join(root, 'package.json'))('vue/compiler-sfc') as Compiler;
  const template = compiler.parse(code, { filename: `${file}?stamps`, sourceMap: false }).descriptor?.template;
  if (!template?.ast || (template.lang ?? 'html') !== 'html') return undefined;

  const text = new MagicString(code);
  const visit = ({ tag, loc: { start }, children }: Node): void => {
    if (!tag) return;
    // Vue leaves what is under `v-pre` as it is written, and drops the directive from its tree.
    if (/^<(?:"[^"]*"|'[^']*'|[^'">])*?\sv-pre[\s/>]/.test(code.slice(start.offset))) return;
    if (!BUILT_IN.test(tag)) {
      const source = `{ site: ${stampOf(file, start.line, start.column, tag)}, owner: node.ctx }`;
      // The long form cannot collide with the template's own `@vue:mounted`.
      const hook = ` v-on:vue:mounted="(node) => { (node.component || node.el).__coraSource = ${source} }"`;
      text.appendLeft(start.offset + 1 + tag.length, hook);
    }
    children?.forEach(visit);
  };
  template.ast.children?.forEach(visit);
  return finished(text);
}
