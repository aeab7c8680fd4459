export { CoraError } from './error.js';
export { hook, type HookOptions, type HookReply } from './hook/index.js';
export { type Issue, type PageResult, scan, type ScanOptions, type ScanResult } from './scan/index.js';
