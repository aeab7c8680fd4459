import type { FormatName } from './format-names.js';
import type { GateResult } from './gate-result.js';
import { annotations } from './github.js';
import { codeQuality } from './gitlab.js';
import { markdown } from './markdown.js';
import { sarif } from './sarif.js';
import { text } from './text.js';

const json = (value: object) => JSON.stringify(value, null, 2);

/** What `--format` prints. */
export const FORMATS: Record<FormatName, (outcome: GateResult) => string> = {
  text,
  json: ({ result }) => json(result),
  sarif: ({ top, result, about }) => json(sarif(top, result, about)),
  github: ({ top, result }) => annotations(top, result),
  gitlab: ({ top, result }) => json(codeQuality(top, result)),
  markdown: ({ result }) => markdown(result),
};
