import { FRAMEWORK_NAMES } from '../scan/orders.mjs';
import { describeEdits } from '../support/edited-orders.mjs';

FRAMEWORK_NAMES.filter((name) => name !== 'react').forEach(describeEdits);
