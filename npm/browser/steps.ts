import type { Locator, Page } from 'playwright-core';

import type { Failure, Step } from '#wasm/tools';

import { core } from '../core/tools.js';
import { briefCause, problem } from './problem.js';
import type { Secrets } from './secrets.js';

const STEP = { timeout: 10_000 };

/** Throws before a browser is used, so that a missing variable is not taken for a page's fault. */
export function requireVariables(steps: Step[]): void {
  for (const step of steps) {
    if ('env' in step && !process.env[step.env]) throw problem({ kind: 'unsetVariable', name: step.env });
  }
}

export async function takeStep(page: Page, step: Step, number: number, secrets: Secrets): Promise<Failure | undefined> {
  const selector = 'click' in step ? step.click : 'fill' in step ? step.fill : 'waitFor' in step ? step.waitFor : '';
  const element = page.locator(selector).filter({ visible: true }).first();
  try {
    if ('press' in step) await page.keyboard.press(step.press);
    else if ('click' in step) await element.click(STEP);
    else if ('fill' in step) await fill(element, step, secrets);
    else await element.waitFor(STEP);
    return undefined;
  } catch (error) {
    if (page.isClosed()) throw error;
    return { kind: 'step', number, step, matches: await element.count().catch(() => 0), cause: briefCause(error) };
  }
}

async function fill(field: Locator, step: Extract<Step, { fill: string }>, secrets: Secrets): Promise<void> {
  const text = 'env' in step ? (process.env[step.env] ?? '') : step.value;
  const type = await field.evaluate((element) => (element as HTMLInputElement).type, undefined, STEP);
  if (type === 'password' || ('env' in step && core().isSecretName(step.env))) secrets.add(text);
  if (type?.startsWith('select')) await field.selectOption(text, STEP);
  else await field.fill(text, STEP);
}
