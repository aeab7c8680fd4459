// Needs a build, since TypeScript's view of the core is generated. `--fix` formats.
import { checkFormat, lintRust, lintScripts } from './phases/linters.mjs';

await checkFormat({ fix: process.argv.includes('--fix') });
await Promise.all([lintRust(), lintScripts()]);
