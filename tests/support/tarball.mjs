import { execute, REPOSITORY } from './package.mjs';
import { project } from './project.mjs';

/** The tarball that `npm test` packed; one of the last build where one test file is run by hand. */
export async function tarball() {
  if (process.env.PACKED_CORA_TARBALL) return process.env.PACKED_CORA_TARBALL;
  const folder = project();
  const args = ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder.root];
  const { stdout } = await execute('npm', args, { cwd: REPOSITORY, env: process.env });
  return folder.path(stdout.trim());
}
