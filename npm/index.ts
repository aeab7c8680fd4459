export { CoraError } from './error.js';
