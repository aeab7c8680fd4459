import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

import { ROOT } from '../run.mjs';
import { cached } from './cached.mjs';

const OUT = join(ROOT, 'pkg', 'types');
const ENTRIES = {
  index: 'index.d.ts',
  config: 'config/define.d.ts',
  vite: 'vite/plugin.d.ts',
  playwright: 'playwright/index.d.ts',
};
const INPUTS = ['npm', 'pkg/wasm', 'package.json', 'tsconfig.json', 'tsconfig.types.json', 'scripts/build/types.mjs'];

export function buildTypes() {
  cpSync(cached('types', { compiler: ts.version, inputs: INPUTS }, writeTypes), OUT, { recursive: true });
}

/**
 * Gives each export one file with just the declarations that it needs. Such a file imports nothing, so it is right for
 * `import` and `require` alike, under any module resolution.
 */
function writeTypes(folder) {
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(join(ROOT, 'tsconfig.types.json'), {}, ts.sys);
  const { diagnostics } = ts.createProgram(fileNames, options).emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

  const files = Object.values(ENTRIES).map((file) => join(OUT, file));
  const program = ts.createProgram(files, { module: ts.ModuleKind.Preserve, noLib: true, types: [] });
  const texts = files.map((file) => flatten(program.getTypeChecker(), program.getSourceFile(file)));
  rmSync(OUT, { recursive: true });
  mkdirSync(folder, { recursive: true });
  Object.keys(ENTRIES).forEach((name, index) => {
    for (const ending of ['d.ts', 'd.cts']) writeFileSync(join(folder, `${name}.${ending}`), texts[index]);
  });
}

function flatten(checker, file) {
  const resolve = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const statements = new Set();
  const collect = (symbol) => {
    for (const statement of resolve(symbol)?.declarations?.filter(({ parent }) => parent && ts.isSourceFile(parent)) ??
      []) {
      if (!statements.has(statement) && statements.add(statement)) visit(statement);
    }
  };
  const visit = (node) =>
    void (ts.isIdentifier(node) ? collect(checker.getSymbolAtLocation(node)) : node.forEachChild(visit));
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(file));
  exported.forEach(collect);

  const names = exported.map((symbol) => {
    const own = resolve(symbol).declarations[0].name.text;
    return own === symbol.name ? own : `${own} as ${symbol.name}`;
  });
  return `${[...statements].map(unexported).join('\n\n')}\n\nexport { ${names.join(', ')} };\n`;
}

/** The statement with its comment. */
function unexported(statement) {
  const comment = statement.jsDoc?.at(-1).getText();
  const text = statement
    .getText()
    .replace(/^export default /, 'declare ')
    .replace(/^export /, '');
  return comment ? `${comment}\n${text}` : text;
}
