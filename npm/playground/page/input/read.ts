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

const CODE = /^[ \t]*(?:(?:import|export|const|let|function|class) |module\.exports|<[a-z!])/im;
const SCRIPT_CONFIG = /@vispero\/cora|^(?:export default|module\.exports =) (?:defineConfig\(|\{)/m;
const PAYLOAD_KEY = /^(?:hook_?event|session_?id|tool_?(?:name|input)|stdin$)/i;

/** Tells what kind of thing a text is. Whether it is a good one of its kind is for the core to say. */
export function read(pasted: string): Reading {
  const text = pasted.replace(/^\ufeff/, '');
  if (text.trim() === '') return { kind: 'nothing' };
  if (text.length > MOST_CHARACTERS) return { kind: 'fault', title: 'This is too long', text: TOO_LONG };
  try {
    return kindOf(valuesIn(text));
  } catch (error) {
    if (CODE.test(text)) return faultOfCode(text);
    const cause = error instanceof SyntaxError ? error.message : 'It is nested too deeply.';
    return { kind: 'fault', title: 'This is not valid JSON', text: cause };
  }
}

function faultOfCode(text: string): Reading {
  if (SCRIPT_CONFIG.test(text) && !/^\s*</.test(text)) {
    const advice = 'The page runs no code of yours. Paste the same settings as JSON, as in `cora.config.json`.';
    return { kind: 'fault', title: 'A TypeScript config cannot run here', text: advice };
  }
  const advice = 'To see what the guard makes of it, open Guard and paste it under After. This view reads JSON.';
  return { kind: 'fault', title: 'This is source code', text: advice };
}

function kindOf(values: unknown[]): Reading {
  const [first] = values;
  if (values.length === 1 && isObject(first)) {
    if ('steps' in first) return { kind: 'scenario', scenario: first as Scenario };
    if (!Object.keys(first).some((key) => PAYLOAD_KEY.test(key))) return { kind: 'config' };
  }
  const payloads = values.flat();
  const odd = payloads.findIndex((payload) => !isObject(payload));
  if (odd < 0 && payloads.length > 0) return { kind: 'events', payloads };
  const which = payloads.length > 1 ? `Entry ${odd + 1} is not a JSON object. ` : '';
  return { kind: 'fault', title: 'This is no payload, recording or config', text: `${which}Each starts with \`{\`.` };
}

/** JSON values one after another, however they are laid out, with or without commas between them. */
function valuesIn(text: string): unknown[] {
  const values = [];
  for (let at = 0; ;) {
    const errors: ParseError[] = [];
    const value: unknown = parse(text.slice(at), errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (value !== undefined) values.push(value);
    if (!errors[0]) return values;
    at += errors[0].offset;
    const code = printParseErrorCode(errors[0].error);
    if (code !== 'EndOfFileExpected') {
      const before = text.slice(0, at).split('\n');
      const cause = code.replace(/(?<=[a-z])[A-Z]/g, ' $&').toLowerCase();
      throw new SyntaxError(`Line ${before.length}, column ${before.at(-1)!.length + 1}: ${cause}.`);
    }
    if (text[at] === ',') at++;
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
