import { core } from '../core/tools.js';
import type { Tab } from './tab.js';

const STAND_IN = {
  responseCode: 409,
  responseHeaders: [{ name: 'content-type', value: 'text/html' }],
  body: Buffer.from('<p>Not loaded</p>').toString('base64'),
};

const fences = new WeakMap<Tab, { isUp: boolean }>();

/**
 * While it is up, no redirect takes the tab to an address that signs out or changes data. The tab gets a stand-in
 * there, so its address still tells where it was led. Playwright's own routes see only the first hop of a redirect.
 */
export async function setFence(tab: Tab, isUp: boolean): Promise<void> {
  const known = fences.get(tab);
  if (known) known.isUp = isUp;
  if (known || !isUp) return;

  const fence = { isUp };
  fences.set(tab, fence);
  const devTools = await tab.devTools();
  const { frameTree } = await devTools.send('Page.getFrameTree');
  devTools.on('Fetch.requestPaused', ({ requestId, request, frameId }) => {
    const isStopped = fence.isUp && frameId === frameTree.frame.id && core().isActionAt(request.url);
    const answer = isStopped
      ? devTools.send('Fetch.fulfillRequest', { requestId, ...STAND_IN })
      : devTools.send('Fetch.continueRequest', { requestId });
    // The tab may have moved on, or closed.
    answer.catch(() => {});
  });
  await devTools.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}
