// The answers that an ordinary event never needs. They are a bundle of their own, so `cora hook` does not parse them.
export { evaluateConfig } from '../config/evaluate.js';
export { run } from './run.js';
