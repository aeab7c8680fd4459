import { test } from 'node:test';

import { gitUrl, installAndUse } from '../support/install.mjs';
import { project } from '../support/project.mjs';

test("installed from a git URL with nothing compiled before, it does the demo's job", async () => {
  await installAndUse(await gitUrl(), { CARGO_TARGET_DIR: project().root });
});
