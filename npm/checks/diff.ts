import { callCore } from '../core/tools.js';

export async function checkDiff(base?: string): Promise<void> {
  const { text, passed } = await callCore((core, system) => core.checkDiff(system, base));
  console.log(text);
  if (!passed) process.exitCode = 1;
}
