// Runs every Node test, with the further frameworks, hosts, scopes and pages, and a cold install from git.
import { setUpBuild, testSlow } from './phases/tests.mjs';

await setUpBuild();
await testSlow();
