// One real run. The whole tables of `edits.mjs` are judged natively.
import { describeEdits } from '../support/edited-orders.mjs';

describeEdits('react');
