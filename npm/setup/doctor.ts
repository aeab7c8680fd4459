import type { DoctorFinding, HookProbe, ServerProbe, TrustProbe } from '#wasm/tools';

import { run } from '../core/answers/run.js';
import { callCore, core } from '../core/tools.js';
import { causeOf } from '../error.js';
import { askHost } from './trust.js';

export async function doctor(): Promise<void> {
  let failures = 0;
  const report = ({ failed, text }: DoctorFinding) => {
    if (failed) failures++;
    console.log(text);
  };
  for (const section of await callCore((core, system) => core.examine(system))) {
    console.log(section.title);
    section.findings.forEach(report);
    if (section.trust) (await probeTrust(section.trust)).forEach(report);
    for (const probe of section.hooks) report(await probeHook(probe));
    for (const probe of section.servers) report(await probeServer(probe));
    console.log();
  }
  console.log(core().doctorVerdict(failures));
  if (failures > 0) process.exitCode = 1;
}

function probeTrust(probe: TrustProbe): Promise<DoctorFinding[]> {
  return askHost(probe).then(
    (answer) => core().judgeTrust(probe, answer),
    (error: unknown) => core().judgeTrust(probe, '', causeOf(error)),
  );
}

function probeHook(probe: HookProbe): Promise<DoctorFinding> {
  return run(probe.program, { input: probe.input, env: { ...process.env, ...probe.env } }).then(
    (ran) => core().judgeHook(probe, ran),
    (error: unknown) => core().judgeHook(probe, {}, causeOf(error)),
  );
}

async function probeServer(probe: ServerProbe): Promise<DoctorFinding> {
  // The MCP client is slow to load, and not every host has a server.
  const { serve } = await import('./server.js');
  return core().judgeServer(probe, await serve(probe));
}
