// A page of 100 solvers by 200 cases that all fail, each in its own words: far more than there is room for.

import assert from "node:assert/strict";
import { test } from "node:test";

import { closeReplay, labelled, open, text, texts } from "./browser.js";
import { read, referee, script, suite, write } from "./harness.js";

test("a large page stays under 10 MB, says what it left out, and has replays for every solver", async (t) => {
  const names = Array.from({ length: 200 }, (_, index) => `case-${index + 1}`);
  suite("many.yaml", Object.fromEntries(names.map((name) => [name, "0 0 TOP / 2 0 EAST"])));
  script("wrong", "echo 0 DOWN");
  referee(1, "run ./wrong --cases many.yaml --json one.json");
  const saved = JSON.parse(read("one.json"));
  const solvers = Array.from({ length: 100 }, (_, index) => ({
    ...saved.solvers[0],
    name: `solver-${index + 1}`,
  }));
  const results = saved.results.flatMap((record) =>
    solvers.map(({ name }) => ({
      ...record,
      solver: name,
      stderr: `${"<".repeat(200)} ${name} ${record.case}`,
    })),
  );
  write("all.json", JSON.stringify({ ...saved, solvers, results }));
  referee(1, "report all.json --html large.html");
  const bytes = Buffer.byteLength(read("large.html"));
  assert.ok(bytes < 10_000_000, `${bytes} bytes`);

  const page = await open(t, "large.html");
  const painted = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  const wall = Math.round(await page.evaluate(painted));
  t.diagnostic(`${(bytes / 1e6).toFixed(1)} MB, drawn after ${wall} ms`);
  assert.match(
    await text(page, "section .note"),
    /keeps the replays of \d+ of the 20000 failures, with only the very end/,
  );
  await page.click(labelled("solver-100 on many/case-1:"));
  assert.match(await text(page, ".stderr pre"), /^…<+ solver-100 many\/case-1$/);
  await closeReplay(page);

  await page.waitForFunction(() => {
    document.getElementById("grid-end").scrollIntoView();
    return document.querySelectorAll("#grid tbody tr").length === 200;
  });
  assert.equal((await texts(page, "#grid tbody th")).at(-1), "many/case-200");
  await page.click(labelled("solver-1 on many/case-200:"));
  assert.match(await text(page, "#replay-stage .note"), /no room for this replay/);
});
