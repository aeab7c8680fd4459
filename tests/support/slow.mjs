// For a further case of a table, or a second real run, that stays beside its kin. `npm test` has no time for it.
import { describe, test } from 'node:test';

export const RUNS_SLOW_TESTS = !process.env.WITHOUT_SLOW_TESTS;

export const [slowTest, slowDescribe] = RUNS_SLOW_TESTS ? [test, describe] : [() => {}, () => {}];
