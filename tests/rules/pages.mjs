// Each of CORA's own rules has a folder of pages here. docs/architecture.md says what their names mean.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { page, serve } from '../support/site.mjs';

export const RULES = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const routes = {};
const origin = await serve(routes);

export const recordingOf = (rule) => join(import.meta.dirname, rule, 'recorded.json');

/** Loads a rule's pages with that rule alone, and gives what each showed by its file's name. */
export async function record(rule, capture) {
  const folder = join(import.meta.dirname, rule);
  const names = readdirSync(folder).filter((name) => name.endsWith('.html'));
  const texts = names.sort().map((name) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n'));
  const whole = (text) => (/<!doctype/i.test(text) ? text : page(text));
  for (const [at, name] of names.entries()) routes[`/${rule}/${name}`] = whole(texts[at]);
  const config = { rules: { '*': 'off', [`cora/${rule}`]: 'error' } };

  const load = async (name, at) => {
    let gathered;
    const onFacts = (facts, placed) => (gathered = { facts, placed });
    const { notScanned, notes, findings, passes, elements } = await capture(`${origin}/${rule}/${name}`, {
      config,
      inventory: true,
      onFacts,
    });
    if (notScanned || notes.length > 0) throw new Error(`${rule}/${name}: ${notScanned ?? notes.join(' ')}`);
    const outcomes = [
      ...findings.map(({ review, element }) => `${review ? 'undecided' : 'failed'} ${element}`),
      ...Object.values(passes).flatMap((passed) => passed.map((element) => `passed ${element}`)),
    ];
    const digest = createHash('sha256').update(texts[at]).digest('hex').slice(0, 12);
    return [name, { digest, outcomes: outcomes.join(', '), ...gathered, elements: elements.map(filledFields) }];
  };
  return Object.fromEntries(await Promise.all(names.map(load)));
}

const filledFields = (element) =>
  Object.fromEntries(Object.entries(element).filter(([key, value]) => key !== 'html' && (value || value === 0)));
