// The playground's views in each theme and width, as targets of a scan.
import assert from 'node:assert/strict';

import { fragmentOf } from '../playground/support.mjs';

const config = '{ "presets": ["cortex"] }';
/** Each with what shows that it is ready, and the theme and width in which all the default rules are run on it. */
export const VIEWS = {
  guard: ['#guard', '#outcome', 'light, 1280'],
  session: ['#session', '#outcome', 'dark, 1280'],
  input: ['#input', '.guide', 'light, 320'],
  'input with a config': [fragmentOf('input', { input: config, config }), '.notice.green', 'light, 1280'],
  'input with a fault': [fragmentOf('input', { input: '{' }), '.notice.red', 'dark, 320'],
};
export const STATES = Object.entries(VIEWS).flatMap(([view, [fragment, waitFor]]) =>
  [320, 1280].flatMap((width) =>
    ['light', 'dark'].map((theme) => ({
      path: `/${fragment}`,
      name: `${view}, ${theme}, ${width}`,
      viewport: { width, height: 900 },
      steps: [
        ...(theme === 'dark' ? [{ click: '#theme' }] : []),
        { waitFor: `body:has(#theme[aria-pressed=${theme === 'dark'}]) ${waitFor}` },
      ],
    })),
  ),
);

export async function assertClean(app, address, targets, config) {
  app.write('cora.config.json', { baseUrl: address, targets, ...config });
  const { code, stdout, stderr } = await app.cora(['scan', '--format', 'json']);
  const { pages, issues } = JSON.parse(stdout || assert.fail(stderr));
  assert.deepEqual(issues, []);
  assert.deepEqual(
    pages.map((page) => page.reason ?? (page.incomplete ? page.notes : page.status)),
    targets.map(() => 'scanned'),
  );
  assert.equal(code, 0);
}

export const isFirstSight = ({ name }) => name === 'guard, light, 1280';
