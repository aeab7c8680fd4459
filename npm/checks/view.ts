import type { Listed } from '#wasm/tools';

import { listChecks, toggle } from './toggle.js';

/** In a terminal the list can be changed. Elsewhere it is printed. */
export async function view(): Promise<void> {
  const checks = await listChecks();
  if (process.stdin.isTTY && process.stdout.isTTY) return pick(checks);
  const row = rowsOf(checks);
  for (const check of checks) console.log(`${check.isOn ? 'on ' : 'off'}  ${row(check)}`);
  console.log('\nUse `cora checks add NAME` and `cora checks remove NAME`, with a check or a preset (calor, cortex).');
}

async function pick(checks: Listed[]): Promise<void> {
  const { groupMultiselect, cancel, isCancel, log, outro } = await import('@clack/prompts');
  const row = rowsOf(checks);
  const groups = new Map<string, Listed[]>();
  for (const check of checks) groups.set(check.group, [...(groups.get(check.group) ?? []), check]);

  const picked = await groupMultiselect({
    message: 'Space turns a check or a whole group on or off. Enter saves.',
    options: Object.fromEntries(
      [...groups].map(([group, members]) => [
        group,
        members.map((check) => ({ value: check.name, label: row(check) })),
      ]),
    ),
    initialValues: checks.filter((check) => check.isOn).map((check) => check.name),
    required: false,
  });
  if (isCancel(picked)) return cancel('Nothing was changed.');

  for (const [group, members] of groups) {
    const isPreset = members.every((check) => check.name.startsWith(`${group}/`));
    const [first, ...rest] = members.map((check) => picked.includes(check.name));
    const isChanged = members.some((check) => check.isOn !== picked.includes(check.name));
    if (isPreset && isChanged && rest.every((on) => on === first)) log.step(await toggle(group, first === true));
  }
  for (const { name, isOn } of await listChecks()) {
    if (isOn !== picked.includes(name)) log.step(await toggle(name, !isOn));
  }
  outro(`Checks that are on: ${picked.length}.`);
}

function rowsOf(checks: Listed[]): (check: Listed) => string {
  const width = (key: 'name' | 'event') => Math.max(...checks.map((check) => check[key].length));
  return ({ name, event, does }) => `${name.padEnd(width('name'))}  ${event.padEnd(width('event'))}  ${does}`;
}
