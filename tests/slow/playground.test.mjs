import { test } from 'node:test';

import { startServer } from '../playground/support.mjs';
import { assertClean, STATES, VIEWS } from '../support/playground-states.mjs';
import { project } from '../support/project.mjs';

const address = await startServer();
const getsAllRules = ({ name }) => Object.entries(VIEWS).some(([view, [, , look]]) => name === `${view}, ${look}`);

test('`cora scan` runs all its default rules on each view and its states, and finds no issue', () =>
  assertClean(project().useDefaultRules(), address, STATES.filter(getsAllRules)));

test("axe's standard rules find none in the other themes and widths", () =>
  assertClean(
    project(),
    address,
    STATES.filter((state) => !getsAllRules(state)),
  ));
