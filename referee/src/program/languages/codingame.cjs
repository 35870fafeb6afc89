// The globals that CodinGame gives a JavaScript program. It runs on Node 12, which has no `node:` imports.
"use strict";
const fs = require("fs");
const util = require("util");

let pending = Buffer.alloc(0);

/** @returns {boolean} whether there was more input */
function readMore() {
  const chunk = Buffer.alloc(4096);
  const length = fs.readSync(0, chunk, 0, chunk.length, null);
  pending = Buffer.concat([pending, chunk.subarray(0, length)]);
  return length > 0;
}

/** @returns {string | null} the next line, without waiting for any after it */
function readline() {
  while (!pending.includes("\n") && readMore());
  if (pending.length === 0) return null;
  const end = pending.includes("\n") ? pending.indexOf("\n") : pending.length;
  const line = pending.subarray(0, end).toString();
  pending = pending.subarray(end + 1);
  return line;
}

/**
 * Node queues output once a pipe is full, and a bot's endless loop would never let that queue drain.
 * @param {number} descriptor
 * @returns {(...values: unknown[]) => void}
 */
function lineWriter(descriptor) {
  return (...values) => fs.writeFileSync(descriptor, util.format(...values) + "\n");
}

// The referee looks for these words, since a later Node may know the syntax or the function.
process.on("uncaughtExceptionMonitor", (error) => {
  const mayBeNew = error instanceof SyntaxError || /is not a function$/.test(String(error));
  if (mayBeNew && parseInt(process.versions.node) < 20) console.error("this Node.js is older than version 20");
});

console.log = lineWriter(1);
console.error = console.warn = lineWriter(2);
Object.assign(globalThis, { readline, print: console.log, printErr: console.error });
