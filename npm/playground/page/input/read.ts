import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';

import type { Scenario } from '#wasm/hook';

import { MOST_CHARACTERS } from '../link.js';

export type Reading =
  | { kind: 'nothing' }
  | { kind: 'fault'; title: string; text: string }
  | { kind: 'events'; payloads: unknown[] }
  | { kind: 'scenario'; scenario: Scenario }
  | { kind: 'config' };

export const TOO_LONG = `The limit is ${MOST_CHARACTERS.toLocaleString('en')} characters. Take a part of it.`;

/** Tells what kind of thing a text is. Whether it is a good one of its kind is for the core to say. */
export function read(pasted: string): Reading {
  const text = pasted.replace(/^\ufeff/, '');
  if (text.trim() === '') return { kind: 'nothing' };
  if (text.length > MOST_CHARACTERS) return { kind: 'fault', title: 'This is too long', text: TOO_LONG };
  if (/^(export default|import )/m.test(text)) {
    const advice = 'The page runs no code of yours. Paste the same settings as JSON, as in `cora.config.json`.';
    return { kind: 'fault', title: 'A TypeScript config cannot run here', text: advice };
  }
  try {
    return kindOf(valuesIn(text));
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message : 'It is nested too deeply.';
    return { kind: 'fault', title: 'This is not valid JSON', text: cause };
  }
}

function kindOf(values: unknown[]): Reading {
  const [first] = values;
  if (values.length === 1 && isObject(first)) {
    if ('steps' in first) return { kind: 'scenario', scenario: first as Scenario };
    if (!['hook_event_name', 'session_id', 'tool_name', 'stdin'].some((key) => key in first)) return { kind: 'config' };
  }
  const payloads = values.flat();
  const odd = payloads.findIndex((payload) => !isObject(payload));
  if (odd < 0 && payloads.length > 0) return { kind: 'events', payloads };
  const which = payloads.length > 1 ? `Entry ${odd + 1} is not a JSON object. ` : '';
  return { kind: 'fault', title: 'This is no payload, recording or config', text: `${which}Each starts with \`{\`.` };
}

/** One JSON value, or one on each line. */
function valuesIn(text: string): unknown[] {
  const lines = text.split(/\r?\n/);
  const filled = lines.flatMap((line, index) => (line.trim() ? [{ line, index }] : []));
  const isRecording = filled.length > 1 && /^\{.*\}\s*$/.test(filled[0]!.line);
  return isRecording ? filled.map(({ line, index }) => valueIn(line, index)) : [valueIn(text, 0)];
}

function valueIn(text: string, linesAbove: number): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return value;
  const before = text.slice(0, errors[0].offset).split('\n');
  const cause = printParseErrorCode(errors[0].error).replace(/(?<=[a-z])[A-Z]/g, ' $&');
  const place = `Line ${linesAbove + before.length}, column ${before.at(-1)!.length + 1}`;
  throw new SyntaxError(`${place}: ${cause.toLowerCase()}.`);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
