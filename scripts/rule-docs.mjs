// Writes each rule's section of docs/rules.md from its declaration and the comment that opens its source file.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT } from './run.mjs';

const START = '<!-- `node scripts/rule-docs.mjs` writes the rest from src/scanner/rules/. -->';
const LEVELS = { Error: 'an error', Warn: 'a warning', Off: 'off' };

export const FILE = join(ROOT, 'docs/rules.md');

const read = (file) => readFileSync(file, 'utf8').replaceAll('\r\n', '\n');

function section(module) {
  const source = read(join(ROOT, 'src/scanner/rules', `${module.replace('::', '/')}.rs`));
  const field = (name) => new RegExp(`^    ${name}: ((?:.*\\\\\n)*.*),$`, 'm').exec(source)[1];
  const text = (name) =>
    field(name)
      .slice(1, -1)
      .replace(/ \\\n */g, '\n')
      .replaceAll('\\"', '"');
  const criteria = JSON.parse(field('wcag').slice(1)).join(', ');
  const level = `${LEVELS[field('level').replace('Level::', '')]} by default`;
  const advice = `**Whom it affects.** ${text('affects')}\n\n**How to fix it.** ${text('remedy')}\n\n`;
  const comment = /^(\/\/!.*\n)+/
    .exec(source)[0]
    .replace(/^\/\/! ?/gm, '')
    .replace('**What it cannot see.**', (limits) => advice + limits);
  const facts = `${criteria ? `WCAG ${criteria}` : 'Best practice'}; ${level}.`;
  return `### ${JSON.parse(field('id'))}\n\n${JSON.parse(field('help'))}. ${facts}\n\n${comment}`;
}

export function manual() {
  const modules = [...read(join(ROOT, 'src/scanner/rules.rs')).matchAll(/([\w:]+)::RULE\b/g)].map(([, name]) => name);
  return [read(FILE).split(START)[0] + START + '\n', ...[...new Set(modules)].map(section)].join('\n');
}

if (process.argv[1] === import.meta.filename) writeFileSync(FILE, manual());
