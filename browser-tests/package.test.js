// The page of a run on a folder of cases.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertFitsTheScreen, isInSight, labelled, open, text, texts } from "./browser.js";
import { referee, script, write } from "./harness.js";

const HOSTILE = "</script><img src=x>";

test("a wrong answer shows its input, and what was expected beside what came", async (t) => {
  write("sum/1.in", "2 3\n");
  write("sum/1.ans", "5\n");
  script("wrong", `echo '${HOSTILE}'`);
  referee(1, "run ./wrong --problem sum --html package.html");
  const page = await open(t, "package.html", PHONE);
  await page.tap(labelled("./wrong on 1: wrong-answer"));
  await page.waitForSelector("#replay[open]");
  assert.equal(await text(page, ".reason-given"), 'line 1: expected "5", but got "</script><img"');
  assert.deepEqual(await texts(page, ".panels h3"), ["The input", "Expected", "Got"]);
  assert.deepEqual(await texts(page, ".panels pre"), ["2 3", "5", HOSTILE]);
  await assertFitsTheScreen(page);
});

test("a crash shows its stderr before its input, and a build error shows the compiler's message", async (t) => {
  write("long/1.in", "1 2\n".repeat(100));
  write("long/1.ans", "3\n");
  script("crash", "seq 100 >&2; echo IndexError >&2; exit 1");
  write("broken.c", "int main(void) { return missing; }\n");
  referee(1, "run ./crash broken.c --problem long --html stopped.html");
  const crash = await open(t, "stopped.html#solver=./crash&case=1", PHONE);
  assert.deepEqual(await texts(crash, ".panel h3"), ["The end of stderr", "The input"]);
  assert.ok(await isInSight(crash, ".stderr pre", "IndexError"));
  const broken = await open(t, "stopped.html#solver=broken.c&case=1", PHONE);
  assert.match(await text(broken, "#replay pre"), /undeclared/);
});
