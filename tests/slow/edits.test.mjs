// The whole tables of `tests/scan/edits.mjs` are judged natively.
import { FRAMEWORK_NAMES } from '../scan/orders.mjs';
import { describeEdits } from '../support/edited-orders.mjs';

FRAMEWORK_NAMES.forEach(describeEdits);
