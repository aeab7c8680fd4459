// Edits of `presets` and `checks`. Each undoes its opposite byte for byte.
import type { ConfigStep } from '#wasm/tools';

import { append, type Item, type List, remove, replaceValue } from './list.js';
import { quote, readConfig, type Source } from './source.js';

type Key = 'presets' | 'checks';

/** Gives the config's new text. `onDrop` gets the text of an entry whose settings go with it. */
export function applyStep(source: Source, step: ConfigStep, onDrop: (settings: string) => void): string {
  const { text } = source;
  const key = keyOf(step);
  const list = readConfig(source).listAt(key);
  const item = list?.items.findLast(({ name }) => name === step.name);
  if (!list || !item) {
    if (step.step === 'addPreset' || step.step === 'setCheck') return add(source, key, itemText(source, step));
    throw new Error(`\`${key}\` does not hold ${step.name} as plain text`);
  }
  const written = text.slice(item.start, item.end);
  if (/[,/*]|:.*:.*:/s.test(text.slice(item.valueStart - 1, item.end)) && key === 'checks') onDrop(written);

  if (step.step === 'setCheck') return replaceValue(text, item, valueText(source, step));
  const without = take(source, key, list, item);
  if (step.step !== 'restoreCheck') return without;
  // An entry that was written by hand stays where it is, with its comments.
  return add({ ...source, text: without }, key, written) === text ? without : replaceValue(text, item, '{}');
}

/** The step as a person would do it. */
export function instruction(step: ConfigStep): string {
  const source = { text: '', isScript: true };
  if (step.step === 'addPreset') return `Add:\n  presets: [${itemText(source, step)}],`;
  if (step.step === 'setCheck') return `Add:\n  checks: { ${itemText(source, step)} },`;
  return `Remove ${quote(source, step.name)} from \`${keyOf(step)}\`.`;
}

function add(source: Source, key: Key, item: string): string {
  const config = readConfig(source);
  const list = config.listAt(key);
  if (!list) return append(source.text, config, newList(source, key, item, config));
  // On lines of its own, the item would make a blank list look like a new one, which goes when its item does.
  const isBlank = source.text.slice(list.open + 1, list.close).trim() === '';
  return append(source.text, isBlank ? { ...list, lineStart: '' } : list, item);
}

/** A list goes with its last item only where it looks as `add` makes one. Otherwise it was there before. */
function take(source: Source, key: Key, list: List, item: Item): string {
  const { text } = source;
  const config = readConfig(source);
  const holder = config.items.findLast(({ name }) => name === key);
  const asAdded = newList(source, key, text.slice(item.start, item.end), config);
  const isAsAdded = holder && text.slice(holder.start, holder.end) === asAdded;
  return isAsAdded ? remove(text, config, holder) : remove(text, list, item);
}

function newList(source: Source, key: Key, item: string, { lineStart, indent }: List): string {
  const name = source.isScript ? key : `"${key}"`;
  if (key === 'presets') return `${name}: [${item}]`;
  if (!lineStart) return `${name}: {${item}}`;
  return `${name}: {${lineStart}${indent}${item}${source.isScript ? ',' : ''}${lineStart}}`;
}

function keyOf({ step }: ConfigStep): Key {
  return step === 'addPreset' || step === 'removePreset' ? 'presets' : 'checks';
}

function itemText(source: Source, step: ConfigStep): string {
  if (step.step !== 'setCheck') return quote(source, step.name);
  const name = source.isScript && /^[a-z]+$/.test(step.name) ? step.name : quote(source, step.name);
  return `${name}: ${valueText(source, step)}`;
}

function valueText(source: Source, { on, kind }: ConfigStep & { step: 'setCheck' }): string {
  if (!on) return 'false';
  return kind ? `{ ${source.isScript ? 'kind' : '"kind"'}: ${quote(source, kind)} }` : '{}';
}
