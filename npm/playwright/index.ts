export { type CheckOptions, toPassCora } from './matcher.js';
