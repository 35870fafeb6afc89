// The page of a run on a folder of cases.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertFitsTheScreen, isInSight, labelled, measure, open, text, texts } from "./browser.js";
import { read, referee, script, write } from "./harness.js";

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

test("the first difference is marked among its lines, and so is an end that comes too soon", async (t) => {
  const lines = Array.from({ length: 11 }, (_, index) => `word ${index + 1}`);
  for (const file of ["1.in", "1.ans"]) write(`echo/${file}`, lines.join("\n") + "\n");
  script("changes", "sed s/6/six/");
  script("stops", "head -n 4");
  referee(1, "run ./changes ./stops --problem echo --json echo.json --html echo.html");
  const shown = (page) =>
    measure(page, ".panel:last-child [data-line]", (line) => `${line.dataset.line}: ${line.textContent}`);
  const changes = await open(t, "echo.html#solver=./changes&case=1", PHONE);
  assert.equal(await text(changes, ".panels pre"), lines.join("\n"));
  assert.deepEqual(await texts(changes, "mark"), ["6", "six"]);
  assert.deepEqual(await shown(changes), [
    "3: word 3",
    "4: word 4",
    "5: word 5",
    "6: word six",
    "7: word 7",
    "8: word 8",
  ]);
  await assertFitsTheScreen(changes);
  const stops = await open(t, "echo.html#solver=./stops&case=1");
  assert.deepEqual(await shown(stops), ["2: word 2", "3: word 3", "4: word 4", "5: "]);
  assert.deepEqual(await measure(stops, "mark.end", (end) => getComputedStyle(end, "::after").content), [
    '"ends here"',
  ]);

  const saved = JSON.parse(read("echo.json"));
  for (const { details } of saved.results)
    details.lines = { expected: details.lines.expected, got: details.lines.got };
  write("older.json", JSON.stringify(saved));
  referee(1, "report older.json --html older.html");
  const older = await open(t, "older.html#solver=./stops&case=1");
  assert.deepEqual((await texts(older, ".panels pre")).slice(1), ["word 5", "(nothing)"]);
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
