import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'jsonc-parser';
import { fromJSONSchema } from 'zod';

import { PACKAGE } from '../support/package.mjs';
import { files, MANUAL, page, read, spansOf } from './manual.mjs';

const SCHEMA = JSON.parse(readFileSync(join(PACKAGE, 'pkg', 'config.schema.json'), 'utf8'));

/** The dotted path of each key under a part of the schema. */
function keysOf({ $ref, allOf, anyOf, properties = {} }) {
  if ($ref) return keysOf(SCHEMA.definitions[$ref.split('/').at(-1)]);
  const own = Object.entries(properties).flatMap(([key, part]) => [key, ...keysOf(part).map((it) => `${key}.${it}`)]);
  return [...own, ...(allOf ?? anyOf ?? []).flatMap(keysOf)];
}

const KEYS = keysOf(SCHEMA).filter((key) => key !== '$schema');

test('each JSON example in the manual is a valid config', () => {
  const config = fromJSONSchema(SCHEMA);
  const examples = MANUAL.flatMap(({ file, blocks }) =>
    blocks.filter(({ language }) => language.startsWith('json')).map(({ code }) => ({ file, code })),
  );
  assert.ok(examples.length > 0);
  for (const { file, code } of examples) {
    const faults = [];
    const { error } = config.safeParse(parse(code, faults, { allowTrailingComma: true }));
    assert.deepEqual([...faults, ...(error?.issues ?? [])], [], `${file}:\n${code}`);
  }
});

test("the table of keys has the schema's keys, and no others", () => {
  const listed = page('docs/config.md')
    .table('Key')
    .flatMap(([keys]) => spansOf(keys));
  const twoDeep = KEYS.filter((key) => key.split('.').length <= 2);
  const expected = twoDeep.filter((key) => !twoDeep.some((other) => other.startsWith(`${key}.`)));
  assert.deepEqual(listed.toSorted(), expected.toSorted());
});

test("the tables of a check's fields have the schema's fields, and no others", () => {
  const { table } = page('docs/checks.md');
  const cells = [
    ...table('Field, for every kind but `prompt`').map(([it]) => it),
    ...table('Kind').map((it) => it.at(-1)),
  ];
  assert.deepEqual(['kind', ...cells.flatMap(spansOf)].sort(), keysOf(SCHEMA.definitions.Check).sort());
});

test('each dotted key that the text names is in the schema', () => {
  const nested = KEYS.filter((key) => key.includes('.')).map((key) => key.split('.'));
  // Either half may be the misspelt one.
  const isMeantAsKey = (parts) => nested.some((key) => key[0] === parts[0] || key.at(-1) === parts.at(-1));
  const named = MANUAL.flatMap(({ file, spans }) =>
    spans.filter((span) => /^\w+(\.\w+)+$/.test(span) && isMeantAsKey(span.split('.'))).map((key) => ({ file, key })),
  );
  assert.ok(named.length > 0);
  assert.deepEqual(
    named.filter(({ key }) => !KEYS.includes(key)),
    [],
  );
});

test('each variable that the manual names is one that CORA reads, and is in the table of variables', () => {
  const variables = (texts) => [...new Set(texts.join('\n').match(/\bCORA_[A-Z_]+/g))].sort();
  const named = variables(MANUAL.map(({ text }) => text));
  const known = variables(files('src/*.rs', 'npm/*.ts').map(read));
  assert.deepEqual(
    named.filter((name) => !known.includes(name)),
    [],
  );
  assert.deepEqual(variables(page('docs/config.md').table('Variable').flat()), named);
});
