import type { HostName, Scenario } from '#wasm/hook';

import { HOSTS } from '../../../core/hosts.js';
import type { Exhibit } from '../parts/gallery.js';
import type { Collection } from '../versions.js';

/** The files of tests/scenarios, by name. Filled in by the build. */
declare const TEST_SCENARIOS: Record<string, Scenario>;

export interface SessionWork {
  scenario: Scenario;
  host: HostName;
  /** The step on show, counted from 0. */
  step: number;
}

const { 'an-edit-is-scanned-fixed-and-verified.json': usual, ...others } = TEST_SCENARIOS;
const empty: Scenario = { title: 'An empty session', steps: [] };

/** It opens where the hook first speaks. */
export const OPENING: SessionWork = { ...workOf(usual!), step: usual!.steps!.findIndex((step) => step.stop) };

export const SESSION_WORKS: Collection<SessionWork> = {
  examples: [
    ...[usual!, empty].map((scenario) => exhibit('Start here', scenario)),
    ...Object.values(others).map((scenario) => exhibit('From the test suite', scenario)),
  ],
  keyOf: ({ scenario }) => JSON.stringify(scenario),
};

/** Keeps the user's host where the scenario is written for it. */
export function workOf(scenario: Scenario, host: HostName = HOSTS[0].name): SessionWork {
  const hosts = hostsOf(scenario);
  return { scenario, host: hosts.includes(host) ? host : (hosts[0] ?? host), step: 0 };
}

export function hostsOf(scenario: Scenario): HostName[] {
  // A pasted scenario may hold anything here, until the core has checked it.
  return Array.isArray(scenario.hosts) ? scenario.hosts : HOSTS.filter((host) => host.hasFixer).map(({ name }) => name);
}

function exhibit(group: string, scenario: Scenario): Exhibit<SessionWork> {
  return { group, title: scenario.title ?? '', work: workOf(scenario) };
}
