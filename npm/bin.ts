#!/usr/bin/env node
// Built for Node 14, so that an old Node reaches the message and not a syntax error.

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`CORA needs Node 20.19 or later, and this is ${process.version}. Put a newer Node on the PATH.`);
  process.exitCode = 2;
} else {
  void import('./main.js');
}

export {};
