// A framework's config, read without running it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

import type * as Babel from '@babel/parser';
import type { Node } from '@babel/types';

/** `null` stands for a value that is computed. */
type Setting = null | string | boolean | Setting[] | Settings;
interface Settings {
  [key: string]: Setting;
}

/** What a file exports by default, or passes to the function `call`. */
export function settingsIn(file: string, call?: string): Setting {
  const { parse } = createRequire(import.meta.url)('@babel/parser') as typeof Babel;
  const text = readFileSync(file, 'utf8');
  const blocks = () => [...text.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(([, block]) => block).join('\n');
  const code = file.endsWith('.vue') ? blocks() : text;
  const plugins: Babel.ParserPlugin[] = /\.[jt]sx$/.test(file) ? ['typescript', 'jsx'] : ['typescript'];
  const nodes = [...nodesIn(parse(code, { sourceType: 'module', errorRecovery: true, plugins }).program)];

  const variables = new Map<string, Node | null | undefined>();
  for (const node of nodes) {
    if (node.type === 'FunctionDeclaration' && node.id) variables.set(node.id.name, node);
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier' && !variables.has(node.id.name))
      variables.set(node.id.name, node.init);
  }
  const written = (node: Node) => code.slice(node.start ?? 0, node.end ?? 0);
  const wanted = (node: Node): Node | undefined => {
    if (call) return node.type === 'CallExpression' && written(node.callee) === call ? node.arguments[0] : undefined;
    if (node.type === 'ExportSpecifier' && written(node.exported) === 'default') return node.local;
    if (node.type === 'AssignmentExpression' && written(node.left) === 'module.exports') return node.right;
    return node.type === 'ExportDefaultDeclaration' ? node.declaration : undefined;
  };
  return evaluator(variables)(nodes.map(wanted).find(Boolean));
}

function evaluator(variables: Map<string, Node | null | undefined>) {
  const known = new Map<string, Setting>();
  const valueOf = (node: Node | null | undefined): Setting => {
    switch (node?.type) {
      case 'StringLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? null) : null;
      case 'Identifier':
        // It is unknown while it is worked out, which ends a definition that refers to itself.
        if (!known.has(node.name)) known.set(node.name, null).set(node.name, valueOf(variables.get(node.name)));
        return known.get(node.name) ?? null;
      case 'ArrayExpression':
        return node.elements.flatMap((each) =>
          each?.type === 'SpreadElement' ? valueOf(each.argument) : [valueOf(each)],
        );
      case 'ObjectExpression':
        return merged(
          node.properties.map((each) => {
            if (each.type === 'SpreadElement') return valueOf(each.argument);
            const key = each.key.type === 'Identifier' && !each.computed ? each.key.name : valueOf(each.key);
            return typeof key === 'string'
              ? { [key]: each.type === 'ObjectProperty' ? valueOf(each.value) : null }
              : null;
          }),
        );
      // `defineConfig(config)` and `withPlugin(options)(config)` give the config back.
      case 'CallExpression': {
        const configs = node.arguments.map(valueOf).filter(isSettings);
        return configs.length > 0 ? merged(configs.reverse()) : null;
      }
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
        return valueOf(node.body);
      case 'BlockStatement':
        return valueOf(node.body.findLast((statement) => statement.type === 'ReturnStatement')?.argument);
      case 'ConditionalExpression':
        return agreed(valueOf(node.consequent), valueOf(node.alternate));
      case 'AwaitExpression':
        return valueOf(node.argument);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return valueOf(node.expression);
      default:
        return null;
    }
  };
  return valueOf;
}

function agreed(one: Setting = null, other: Setting = null): Setting {
  if (!isSettings(one) || !isSettings(other)) return JSON.stringify(one) === JSON.stringify(other) ? one : null;
  return Object.fromEntries(Object.keys({ ...one, ...other }).map((key) => [key, agreed(one[key], other[key])]));
}

function merged(values: Setting[]): Settings {
  return Object.fromEntries(values.filter(isSettings).flatMap((settings) => Object.entries(settings)));
}

function isSettings(value: Setting): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function* nodesIn(value: unknown): Generator<Node> {
  if (typeof value !== 'object' || !value) return;
  if ('type' in value) yield value as Node;
  for (const child of Object.values(value)) yield* nodesIn(child);
}
