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

const read = (...path) => readFileSync(join(import.meta.dirname, ...path), 'utf8').replaceAll('\r\n', '\n');

export const recorded = (rule) => JSON.parse(read(rule, 'recorded.json'));
export const pagesOf = (rule) =>
  readdirSync(join(import.meta.dirname, rule))
    .filter((name) => name.endsWith('.html'))
    .sort();
export const digestOf = (rule, name) => createHash('sha256').update(read(rule, name)).digest('hex').slice(0, 12);

/** Positions and colours differ a little with a machine's fonts, so it is the outcomes that are compared. */
export const essence = (pages) => Object.entries(pages).map(([name, { digest, outcomes }]) => [name, digest, outcomes]);

/** Loads a rule's pages with that rule alone, and gives what each showed by its file's name. */
export async function record(rule, capture, names = pagesOf(rule)) {
  const whole = (text) => (/<!doctype/i.test(text) ? text : page(text));
  for (const name of names) routes[`/${rule}/${name}`] = whole(read(rule, name));
  const config = { rules: { '*': 'off', [`cora/${rule}`]: 'error' } };

  const load = async (name) => {
    let gathered;
    const onFacts = (facts, placed) => (gathered = { facts, placed });
    const opens = /<!-- opens: (.*) -->/.exec(read(rule, name))?.[1];
    const state = opens && { audit: false, exploration: { page: { path: '/' }, only: [{ moves: [clickOn(opens)] }] } };
    const loaded = await capture(`${origin}/${rule}/${name}`, { config, inventory: true, onFacts, ...state });
    const { notScanned, notes, findings, passes, elements } = loaded.explored?.states[0].capture ?? loaded;
    if (notScanned || notes.length > 0) throw new Error(`${rule}/${name}: ${notScanned ?? notes.join(' ')}`);
    const outcomes = [
      ...findings.map(({ review, element }) => `${review ? 'undecided' : 'failed'} ${element}`),
      ...Object.values(passes).flatMap((passed) => passed.map((element) => `passed ${element}`)),
    ];
    const digest = digestOf(rule, name);
    return [name, { digest, outcomes: outcomes.join(', '), ...gathered, elements: elements.map(filledFields) }];
  };
  return Object.fromEntries(await Promise.all(names.map(load)));
}

/** An opener that is known by its name alone. */
function clickOn(name) {
  const flags = {
    isShared: false,
    submits: false,
    isAction: false,
    followsAction: false,
    isCovered: false,
    mayOpenNavigation: false,
    mayOpenPart: true,
  };
  return { kind: 'click', opener: { name, key: '', path: '', digest: '', selector: '', shows: 'nothing', ...flags } };
}

const filledFields = (element) =>
  Object.fromEntries(Object.entries(element).filter(([key, value]) => key !== 'html' && (value || value === 0)));
