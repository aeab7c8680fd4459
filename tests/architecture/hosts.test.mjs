// A host is one folder. Other code asks what a host can do, never which one it is.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY } from '../support/package.mjs';

const LIST = 'src/hosts/lib.rs';

const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8');
const hosts = [.../hosts!\[(.*?)\]/s.exec(read(LIST))[1].matchAll(/(\w+)::/g)].map(([, name]) => name);

function filesIn(folder) {
  const paths = readdirSync(join(REPOSITORY, folder), { recursive: true }).map((name) => `${folder}/${name}`);
  return paths.map((path) => path.replaceAll('\\', '/')).filter((path) => statSync(join(REPOSITORY, path)).isFile());
}

/** A comment may give a host as its reason. Strings and characters are matched so that a `//` in one starts none. */
function withoutComments(source) {
  const pieces = /\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|(\/\/[^\n]*|\/\*.*?\*\/)/gs;
  return source.replace(pieces, (piece, _, comment) => (comment ? '' : piece));
}

function strayNames(file, text) {
  const code = `${file}\n${file.endsWith('.rs') ? withoutComments(text) : text}`.toLowerCase();
  const strays = hosts.filter((host) => file !== LIST && !file.startsWith(`src/hosts/${host}/`) && code.includes(host));
  return strays.map((host) => `${file} names ${host}`);
}

test('a name is found in an identifier, a variant, a string and a path, but not in a comment', () => {
  const named = [
    'const CODEX_FIXER: u8 = 0;',
    'if host == HostName::Codex {}',
    'let url = "https://example.com/.codex";',
    'let quote = \'"\'; let text = "// codex";',
    'let text = r#"a " // codex"#;',
  ];
  for (const code of named) assert.deepEqual(strayNames('src/hook/a.rs', code), ['src/hook/a.rs names codex'], code);
  assert.equal(strayNames('src/hook/codex.rs', '').length, 1);
  assert.equal(strayNames('src/hosts/gemini/mod.rs', named[0]).length, 1);
  assert.deepEqual(strayNames('src/hosts/codex/mod.rs', named[0]), []);
  assert.deepEqual(strayNames('src/hook/a.rs', "fn a<'a>() {} // As in Codex.\n/* Codex */"), []);
});

test("no host's name stands in src/ outside its folder and the list", () => {
  assert.deepEqual(
    filesIn('src').flatMap((file) => strayNames(file, read(file))),
    [],
  );
});

test('each folder with an adapter is in the list', () => {
  const adapters = filesIn('src/hosts').filter((file) => /^impl Host for/m.test(read(file)));
  assert.deepEqual(adapters.map((file) => file.split('/')[2]).sort(), hosts.toSorted());
});

test('npm/ takes the hosts from the list', () => {
  const spelled = new RegExp(`(['"])(${hosts.join('|')})\\1|\\b(${hosts.join('|')}):`);
  assert.deepEqual(
    filesIn('npm').filter((file) => spelled.test(read(file))),
    [],
  );
});
