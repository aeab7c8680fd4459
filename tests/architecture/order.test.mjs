// Dependencies run one way. docs/architecture.md shows the same orders.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

import { REPOSITORY } from '../support/package.mjs';

/** Each crate, and those that it may use. */
const CRATES = {
  base: [],
  model: ['base'],
  hosts: ['base', 'model'],
  hook: ['base', 'model', 'hosts'],
  scanner: ['base', 'model'],
  setup: ['base', 'model', 'hosts', 'hook', 'scanner'],
  'wasm/bridge': ['base'],
  'wasm/hook': ['base', 'model', 'hosts', 'hook', 'wasm-bridge'],
  'wasm/tools': ['base', 'model', 'hosts', 'hook', 'scanner', 'setup', 'wasm-bridge'],
};

/** A part of `npm/` may import those before it. */
const FOLDERS = `error package core config account probe browser sources gather capture app report scan hook mcp setup
  checks playground playwright vite commands main bin index`.split(/\s+/);

const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8');
const partOf = (file) => file.split(/[/.]/)[0];

function filesIn(folder, ending) {
  const names = readdirSync(join(REPOSITORY, folder), { recursive: true });
  return names.map((name) => name.replaceAll('\\', '/')).filter((name) => ending.test(name));
}

/** The names at the crate's root that a file uses. */
function rootNames(file, text) {
  const up = Array(file.split('/').length).fill('super').join('::');
  const paths = text.replace(/\/\/.*/g, '').matchAll(new RegExp(`(?<![\\w:])(?:crate|${up})::(\\w+|\\{[^;]*)`, 'g'));
  const heads = (list) =>
    list
      .slice(1)
      .replace(/::\{[^}]*\}/g, '')
      .split(',')
      .map((path) => /\w*/.exec(path.trim())[0]);
  return [...paths].flatMap(([, path]) => (path.startsWith('{') ? heads(path) : path));
}

function cycleIn(uses) {
  const cleared = new Set();
  const from = (module, way) => {
    if (way.includes(module)) return [...way.slice(way.indexOf(module)), module];
    if (cleared.has(module)) return undefined;
    const cycle = (uses.get(module) ?? []).reduce((found, next) => found ?? from(next, [...way, module]), undefined);
    cleared.add(module);
    return cycle;
  };
  return [...uses.keys()].reduce((found, module) => found ?? from(module, []), undefined);
}

function usesOf(sources) {
  const uses = new Map();
  for (const [file, text] of sources) {
    const used = rootNames(file, text).filter((name) => name !== partOf(file));
    uses.set(partOf(file), [...(uses.get(partOf(file)) ?? []), ...used]);
  }
  return uses;
}

test('a cycle is found in each way of writing a path', () => {
  const sources = [
    ['a.rs', 'use crate::{x::{One, c}, b::Two};'],
    ['b/inner.rs', 'use super::a;\nfn run() { super::super::c::run() }'],
    ['c.rs', 'use super::a::Three;'],
  ];
  assert.deepEqual(cycleIn(usesOf(sources)), ['a', 'b', 'c', 'a']);
});

test('every crate has its place in the order', () => {
  assert.deepEqual(
    filesIn('src', /Cargo\.toml$/)
      .map(posix.dirname)
      .sort(),
    Object.keys(CRATES).sort(),
  );
});

for (const [crate, allowed] of Object.entries(CRATES)) {
  test(`${crate} uses only the crates before it, and its modules form no cycle`, () => {
    const used = [...read(`src/${crate}/Cargo.toml`).matchAll(/^cora-([\w-]+)/gm)].map(([, name]) => name);
    assert.deepEqual(
      used.filter((name) => !allowed.includes(name)),
      [],
    );
    const sources = filesIn(`src/${crate}`, /(?<!^lib)\.rs$/).map((file) => [file, read(`src/${crate}/${file}`)]);
    assert.equal(cycleIn(usesOf(sources))?.join(' → '), undefined);
  });
}

test('no part of npm/ imports one that comes after it', () => {
  const upward = filesIn('npm', /\.tsx?$/).flatMap((file) => {
    assert.ok(FOLDERS.includes(partOf(file)), `${file} has no place in the order`);
    const imported = ts.preProcessFile(read(`npm/${file}`)).importedFiles.map(({ fileName }) => fileName);
    const own = imported.filter((name) => name.startsWith('.')).map((name) => posix.join(posix.dirname(file), name));
    const later = own.filter((name) => FOLDERS.indexOf(partOf(name)) > FOLDERS.indexOf(partOf(file)));
    return later.map((name) => `${file} imports ${name}`);
  });
  assert.deepEqual(upward, []);
});

test('one module tells where a checkout begins', () => {
  const looking = filesIn('src', /\.rs$/).filter((file) => /join\("\.git"\)|"gitdir:"/.test(read(`src/${file}`)));
  assert.deepEqual(looking, ['base/checkout.rs']);
});

test('only the rules name a rule', () => {
  const naming = filesIn('src', /\.rs$/).filter((file) => /\b(axe|cora)\/[a-z]+-[a-z]/.test(read(`src/${file}`)));
  assert.ok(naming.includes('scanner/rules/focus/visible.rs'));
  assert.deepEqual(
    naming.filter((file) => !file.startsWith('scanner/rules/')),
    [],
  );
});

test('no crate has two public types of one name', () => {
  for (const crate of Object.keys(CRATES)) {
    const text = filesIn(`src/${crate}`, /\.rs$/)
      .map((file) => read(`src/${crate}/${file}`))
      .join('\n');
    const names = [...text.matchAll(/^pub (?:struct|enum|trait|type) (\w+)/gm)].map(([, name]) => name);
    assert.deepEqual(
      names.filter((name, at) => names.indexOf(name) < at),
      [],
      crate,
    );
  }
});
