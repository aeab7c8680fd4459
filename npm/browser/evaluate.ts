// Runs an expression in a frame. A scan does so thousands of times, and Playwright's own way costs twice the protocol's.
import type { CDPSession, Frame, Page } from 'playwright-core';

import { isOfLostTab } from './problem.js';

const sessions = new WeakMap<Frame, CDPSession>();

/** From now on the page's main frame is reached through this session. */
export function evaluateThrough(devTools: CDPSession, page: Page): void {
  sessions.set(page.mainFrame(), devTools);
  // The session would wait for the tab's next document, and Playwright says that it has crashed.
  page.once('crash', () => sessions.delete(page.mainFrame()));
}

/** For an expression that gives a text, or a promise of one. */
export async function evaluate(frame: Frame, expression: string): Promise<string> {
  const devTools = sessions.get(frame);
  if (!devTools) return frame.evaluate<string>(expression);
  const { result, exceptionDetails } = await devTools
    .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true, userGesture: true })
    .catch((error: Error) => {
      // The protocol has many ways to say that a document has gone, and Playwright has this one.
      throw isOfLostTab(error.message) ? error : new Error('Execution context was destroyed');
    });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value as string;
}
