// Runs the real referee in a throw-away folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const REFEREE = path.resolve(
  process.env.REFEREE ?? fileURLToPath(new URL("../target/debug/referee", import.meta.url)),
);

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "referee-pages-"));
after(() => fs.rmSync(folder, { recursive: true }));

export function pathOf(name) {
  return path.join(folder, name);
}

export function write(name, content, mode = 0o644) {
  fs.mkdirSync(path.dirname(pathOf(name)), { recursive: true });
  fs.writeFileSync(pathOf(name), content, { mode });
}

export function read(name) {
  return fs.readFileSync(pathOf(name), "utf8");
}

export function script(name, body) {
  write(name, `#!/bin/sh\n${body}\n`, 0o755);
}

/** `boards` maps a case's name to its dice, as in `0 0 WEST / 2 0 TOP`. */
export function suite(name, boards, settings = {}) {
  const die = ([x, y, face]) => ({ x: Number(x), y: Number(y), face });
  const dice = (board) => board.split(" / ").map((line) => die(line.split(" ")));
  const cases = Object.entries(boards).map(([name, board]) => ({ name, dice: dice(board) }));
  write(name, JSON.stringify({ ...settings, cases }));
}

/** `words` are split at spaces, and each of `whole` is one argument. */
export function referee(exitCode, words, ...whole) {
  const env = { ...process.env, REFEREE_CACHE: pathOf(".cache") };
  const options = { cwd: folder, env, encoding: "utf8", timeout: 120_000 };
  const { status, error, stderr } = spawnSync(REFEREE, [...words.split(" "), ...whole], options);
  assert.ifError(error);
  assert.equal(status, exitCode, stderr);
}
