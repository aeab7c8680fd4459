// The generated tests with many more seeds: `node scripts/fuzz.mjs [FACTOR]`, 200 times as many by default.
import { run } from './run.mjs';
import { setUpPackages } from './setup/packages.mjs';

const factor = process.argv[2] ?? '200';
if (!/^[1-9]\d{0,5}$/.test(factor)) {
  console.error('Give a whole number by which to multiply the seeds, such as 200.');
  process.exit(2);
}

// Every round of the last one starts Codex, so it gets a twentieth of the factor.
setUpPackages('tests/packages/hosts');
for (const [filter, share] of [
  ['guard::fuzz', 1],
  ['guard::properties', 1 / 5],
  ['issues::fuzz', 1],
  ['edit::codex', 1 / 20],
]) {
  run('cargo', ['test', '--quiet', '--test', 'core', '--', '--nocapture', filter], {
    env: { ...process.env, CORA_FUZZ_FACTOR: String(Math.ceil(factor * share)) },
  });
}
