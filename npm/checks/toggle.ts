import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

import type { ConfigStep, Listed } from '#wasm/tools';

import { loadConfig } from '../config/load.js';
import { write } from '../core/files.js';
import { callCore } from '../core/tools.js';
import { causeOf, CoraError } from '../error.js';
import { applyStep, instruction } from './steps.js';

export function listChecks(): Promise<Listed[]> {
  return callCore((core, system) => core.listChecks(system));
}

/** Turns a check or a preset on or off in the project's config, and says what was done. */
export async function toggle(name: string, on: boolean): Promise<string> {
  const steps = await callCore((core, system) => core.checkSteps(system, name, on));
  const state = on ? 'on' : 'off';
  const lines = steps.length > 0 ? await save(steps, `Turned ${name} ${state}`) : [`${name} is already ${state}.`];
  const others = (await listChecks()).filter((check) => check.group === name && check.isOn !== on);
  if (others.length > 0) {
    lines.push(
      `Entries under \`checks\` keep these ${on ? 'off' : 'on'}: ${others.map(({ name }) => name).join(', ')}.`,
    );
  }
  return lines.join('\n');
}

async function save(steps: ConfigStep[], done: string): Promise<string[]> {
  const { root, file } = await loadConfig();
  const path = file ?? join(root, 'cora.config.json');
  const isScript = path.endsWith('.ts');
  const dropped: string[] = [];
  try {
    const bytes = file ? readFileSync(file) : Buffer.from('{\n}\n');
    let text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    for (const step of steps) text = applyStep({ text, isScript }, step, (settings) => dropped.push(settings));
    write(path, text);
  } catch (error) {
    const instructions = steps.map(instruction).join('\n');
    throw new CoraError(`${basename(path)} was not changed: ${causeOf(error)}. Edit it yourself.\n${instructions}`);
  }
  return [`${done} in ${basename(path)}.`, ...dropped.map((settings) => `Its settings were:\n${settings}`)];
}
