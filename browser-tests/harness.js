// Runs the real referee in a throw-away folder, and opens its pages in Chromium.
// A test fails if its page logs anything, throws, opens a prompt or asks for any other resource.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const REFEREE = path.resolve(
  process.env.REFEREE ?? fileURLToPath(new URL("../target/debug/referee", import.meta.url)),
);
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "referee-pages-"));
let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0,
    args: ["--disable-background-networking"],
  });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

export function write(name, content, mode = 0o644) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), content, { mode });
}

export function read(name) {
  return fs.readFileSync(path.join(folder, name), "utf8");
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
  const env = { ...process.env, REFEREE_CACHE: path.join(folder, ".cache") };
  const options = { cwd: folder, env, encoding: "utf8", timeout: 120_000 };
  const { status, error, stderr } = spawnSync(REFEREE, [...words.split(" "), ...whole], options);
  assert.ifError(error);
  assert.equal(status, exitCode, stderr);
}

export async function open(test, address, options = {}) {
  const [name, fragment = ""] = address.split(/(?=#)/);
  const url = pathToFileURL(path.join(folder, name)).href;
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  const mishaps = [];
  page.on("console", (message) => mishaps.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => mishaps.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => mishaps.push(`prompt: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    "request",
    (request) => request.url().split("#")[0] === url || mishaps.push(`request: ${request.url()}`),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(mishaps, []);
  });
  await page.goto(url + fragment);
  return page;
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

export async function assertFitsTheScreen(page) {
  const overflowing = await page.$$eval("html, #replay[open], #replay[open] > *", (elements) =>
    elements
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map(({ tagName, id }) => tagName + id),
  );
  assert.deepEqual(overflowing, []);
}
