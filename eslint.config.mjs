export { default } from './tests/packages/lint/config.mjs';
