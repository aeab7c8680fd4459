#!/usr/bin/env node
// Built for Node 14, so that an old Node reaches the message and not a syntax error.
import { print, runHook } from './hook/command.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
const [command, ...args] = process.argv.slice(2);
const isHook = command === 'hook' && !args.includes('--help') && !args.includes('-h');

if (major < 20 || (major === 20 && minor < 19)) {
  const message = `CORA needs Node 20.19 or later, and this is ${process.version}. Put a newer Node on the PATH.`;
  if (isHook) {
    print({ systemMessage: message });
  } else {
    console.error(message);
    process.exitCode = 2;
  }
} else if (isHook) {
  void runHook(args);
} else {
  void import('./main.js');
}
