import type { Expect, HostName, Scenario, ScenarioFrame } from '#wasm/hook';

import { withAttemptsCounted } from './session/settings.js';

/** The user's config takes the place of the scenario's own. */
export function withConfig(scenario: Scenario, config: string): Scenario {
  if (!config) return scenario;
  const configured = { ...withoutExpectations(scenario), files: { ...scenario.files, 'cora.config.json': config } };
  return Array.isArray(scenario.steps) ? { ...configured, steps: withAttemptsCounted(configured) } : configured;
}

/** For a scenario that has been changed so that they no longer speak of it. */
export function withoutExpectations(scenario: Scenario): Scenario {
  if (!Array.isArray(scenario.steps)) return scenario;
  return { ...scenario, steps: scenario.steps.map((step) => ({ ...step, expect: undefined })) };
}

/** The scenario as a test: each step that expects nothing yet expects what the hook did. */
export function asTest(scenario: Scenario, host: HostName, frames: ScenarioFrame[] = []): Scenario {
  const { title, steps = [], ...rest } = scenario;
  const expecting = steps.map((step, index) => ({ ...step, expect: step.expect ?? expectationOf(frames[index]) }));
  return { title, ...rest, hosts: [host], steps: expecting };
}

function expectationOf(frame: ScenarioFrame | undefined): Expect | undefined {
  if (!frame) return undefined;
  const { heard, state } = frame;
  const holders = state?.fixers.filter(({ holds }) => holds.length > 0) ?? [];
  return {
    reaction: heard.reaction,
    says: piecesOf(heard.agent),
    warns: piecesOf(heard.user),
    recorded: state?.recorded ?? [],
    held: Object.fromEntries(holders.map(({ id, holds }) => [id, holds])),
    unchecked: Object.keys(state?.unchecked ?? {}),
  };
}

// A first line lets the rest be reworded. Several texts in one step pass only where each is given whole.
function piecesOf(texts: string[]): string[] | undefined {
  if (texts.length > 1) return texts;
  return texts[0]?.split('\n', 1);
}
