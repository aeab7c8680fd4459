// Installs what the tests need, and runs the core's tests, and the rest on the packed package.
import { setUpBuild, startTests } from './phases/tests.mjs';

await setUpBuild();
await Promise.all(Object.values(startTests()));
