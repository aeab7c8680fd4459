// What the source may hold only once.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY } from '../support/package.mjs';

const TABLE = 'src/base/file_kinds.rs';
/** These spell out another program's convention, or words of a text, and say nothing of what a file is. */
const OTHER_LISTS = [
  // The files that a framework takes for routes.
  /^src\/scanner\/app\/routes\/(astro|next|nuxt|sveltekit)\.rs$/,
  // The values of `lang` in a component.
  /^src\/base\/lexer\/markup\.rs$/,
  // The words of a prompt.
  /^src\/hook\/checks\/(paths\/mentions|prompt\/topics)\.rs$/,
  // How TypeScript and Sass complete an import.
  /^npm\/(app\/scripts|sources\/styles)\.ts$/,
  // The probe's frameworks, which share their names with extensions.
  /^npm\/probe\/frameworks\/index\.ts$/,
];

const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8');
const SOURCES = ['src', 'npm']
  .flatMap((top) => readdirSync(join(REPOSITORY, top), { recursive: true }).map((name) => `${top}/${name}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.(rs|tsx?)$/.test(file));
const holding = (pattern) => SOURCES.filter((file) => pattern.test(read(file)));

const EXTENSIONS = [...read(TABLE).matchAll(/\("([\w ]+)", Some/g)].flatMap(([, names]) => names.split(' '));
const ONE = `\\b(?:${EXTENSIONS.join('|')})\\b`;
const RUN = new RegExp(`${ONE}(?:[\\s"',|.]+${ONE}){2,}`, 'g');

function listsExtensions(code) {
  const runs = code.replace(/^\s*(\/\/|\/?\*).*/gm, '').match(RUN) ?? [];
  return runs.some((run) => new Set(run.match(/\w+/g)).size > 2);
}

test('a list of extensions is found in each way of writing one', () => {
  for (const list of ['["jsx",\n "vue", "astro"]', '"js" | "mjs" | "cjs"', "'css scss less'", '/\\.(ts|tsx|vue)$/']) {
    assert.ok(listsExtensions(list), list);
  }
  assert.ok(!listsExtensions("// js, ts, vue\nfile.endsWith('.vue')"));
});

test('one table says what a file is', () => {
  const listing = SOURCES.filter((file) => listsExtensions(read(file)));
  assert.deepEqual(
    listing.filter((file) => !OTHER_LISTS.some((other) => other.test(file))),
    [TABLE],
  );
});

test('only the scanner uses the url crate, and one module takes a target apart', () => {
  assert.deepEqual(
    holding(/(?<![\w:])url::/).filter((file) => !file.startsWith('src/scanner/')),
    [],
  );
  // The second finds the secrets in any text that looks like an address.
  assert.deepEqual(
    holding(/\['\?', '#'\]|form_urlencoded/)
      .filter((file) => file.startsWith('src/scanner/'))
      .sort(),
    ['src/scanner/page/address.rs', 'src/scanner/page/route.rs'],
  );
});
