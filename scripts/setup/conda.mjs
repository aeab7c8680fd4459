import { join } from 'node:path';

import { output, TOOLS } from '../run.mjs';

export const hasMicromamba = () => Boolean(output('micromamba', ['--version']));

/** micromamba's arguments to install a package of conda-forge in the folder `name` of the tools. */
export const fromCondaForge = (name, spec) => ['create', '-qy', '-p', join(TOOLS, name), '-c', 'conda-forge', spec];
