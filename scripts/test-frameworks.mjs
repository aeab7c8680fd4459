// Runs every Node test, with the further frameworks, hosts, scopes and pages, a cold install from git, and sessions as wasm.
import { setUpBuild, testSlow } from './phases/tests.mjs';

await setUpBuild();
await testSlow();
