import { test } from 'node:test';

import { checkRouter, reactData } from '../support/routers.mjs';

test('an app of React Router is scanned whole with no targets', () =>
  checkRouter('sources', reactData('react-router-dom')));
