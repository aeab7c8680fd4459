import type { CDPSession, Frame, Page } from 'playwright-core';

/** What reading needs of a tab. A test's own page has this much too. */
export interface ReadableTab {
  page: Page;
  crashed?: boolean;
  traffic?: { failures: { hasFailed(frame: Frame): boolean } };
  devTools(): Promise<CDPSession>;
}
