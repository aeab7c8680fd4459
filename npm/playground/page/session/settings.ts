// The scanner's answers are scripted here, as in a test, so the page has to make them fit the config.
import { parse } from 'jsonc-parser';

import type { Scenario, ScenarioStep } from '#wasm/hook';

/** The default of `fixer.attempts`. */
const ATTEMPTS = 3;

/** The hook itself says what is wrong with a config, so here a bad one counts as none. */
export function fixerSettingsOf({ files }: Scenario): { attempts: number; scansAtStop: boolean } {
  try {
    const file = files?.['cora.config.json'];
    const config = (typeof file === 'string' ? parse(file) : file) as { fixer: { attempts?: number; when?: string } };
    const { attempts = 0, when } = config.fixer;
    return {
      attempts: Number.isInteger(attempts) && attempts > 0 ? attempts : ATTEMPTS,
      scansAtStop: when === 'issues',
    };
  } catch {
    return { attempts: ATTEMPTS, scansAtStop: false };
  }
}

/** The steps, with each verification answered as the scanner would under the scenario's `fixer.attempts`. */
export function withAttemptsCounted(scenario: Scenario): ScenarioStep[] {
  const { attempts } = fixerSettingsOf(scenario);
  const issues = new Map<string, { made: number; isFixed: boolean }>();
  return (scenario.steps ?? []).map((step) => {
    if (step.verify == null || !['fixed', 'not-fixed', 'handed-over'].includes(step.outcome!)) return step;
    const [key, isFixed] = [JSON.stringify([step.by, step.verify]), step.outcome === 'fixed'];
    const before = issues.get(key);
    // Confirming a fix is no attempt.
    const made = (before?.made ?? 0) + (isFixed && before?.isFixed ? 0 : 1);
    issues.set(key, { made, isFixed });
    const attemptsLeft = Math.max(attempts - made, 0);
    return { ...step, attemptsLeft, outcome: isFixed ? 'fixed' : attemptsLeft > 0 ? 'not-fixed' : 'handed-over' };
  });
}
