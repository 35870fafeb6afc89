// The page of a run on a folder of cases.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertFitsTheScreen, open, referee, script, texts, write } from "./harness.js";

const HOSTILE = "</script><img src=x>";

test("a wrong answer shows its input, and what was expected beside what came", async (t) => {
  write("sum/1.in", "2 3\n");
  write("sum/1.ans", "5\n");
  script("wrong", `echo '${HOSTILE}'`);
  referee(1, "run ./wrong --problem sum --html package.html");
  const page = await open(t, "package.html", PHONE);
  await page.getByRole("link", { name: "./wrong on 1: wrong-answer" }).tap();
  await page.waitForSelector("#replay[open]");
  assert.equal(await page.textContent(".reason-given"), 'line 1: expected "5", but got "</script><img"');
  assert.deepEqual(await texts(page, ".panels h3"), ["The input", "Expected", "Got"]);
  assert.deepEqual(await texts(page, ".panels pre"), ["2 3", "5", HOSTILE]);
  await assertFitsTheScreen(page);
});
