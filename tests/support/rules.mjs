import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { REPOSITORY } from './package.mjs';

const idsIn = (file) => readFileSync(join(REPOSITORY, 'src/scanner/rules', file), 'utf8').match(/\baxe\/[a-z][\w-]*/g);
const standard = idsIn('first-release.txt');
const others = ['cora/*', ...idsIn('axe/table.rs').filter((rule) => !standard.includes(rule))];

/**
 * For tests that are about something other than a rule: all is off but the rules of the first release. A new rule then
 * changes none of their results, and no page is loaded a second time to be operated.
 */
export const PLAIN_RULES = Object.fromEntries(others.map((rule) => [rule, 'off']));
