export { CoraError } from './error.js';
export { hook, type HookOptions, type HookReply } from './hook/index.js';
