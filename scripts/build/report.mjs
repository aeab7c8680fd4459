import { build } from 'esbuild';

import { ROOT } from '../run.mjs';

/** The script and the styles that each HTML report holds. */
export const buildReport = () =>
  build({
    absWorkingDir: ROOT,
    entryPoints: ['main.ts', 'style.css'].map((name) => ({ in: `npm/report/html/page/${name}`, out: 'report' })),
    outdir: 'pkg',
    bundle: true,
    minify: true,
    logLevel: 'warning',
  });
