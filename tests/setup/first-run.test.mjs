import { test } from 'node:test';

import { assertFirstRunScans } from '../support/first-run.mjs';

test('a new Vite app with react is scanned with no file edited by hand', () => assertFirstRunScans('react'));
