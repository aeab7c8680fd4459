// `npm test` and `npm run lint` in one, ordered so that no core is idle and the quickest checks fail first.
import { checkFormat, LINT_PACKAGES, lintRust, lintScripts } from './phases/linters.mjs';
import { phase } from './phases/phase.mjs';
import { setUpBuild, startTests } from './phases/tests.mjs';
import { restoreCrates } from './setup/crates.mjs';

// Nothing is compiled a second time, so saving for it only costs.
process.env.CARGO_INCREMENTAL = '0';

await phase('All', async () => {
  await setUpBuild();
  const keepCrates = restoreCrates();
  const formatted = checkFormat();
  const { built, rust, node } = startTests({ installed: [LINT_PACKAGES] });
  const compiled = Promise.all([Promise.all([formatted, rust]).then(lintRust), built]);
  await Promise.all([
    compiled.then(() => phase('Keeping the crates', keepCrates)),
    Promise.all([formatted, built]).then(lintScripts),
    node,
  ]);
});
