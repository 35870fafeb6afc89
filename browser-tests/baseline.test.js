// The page of a run that is compared with a baseline.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { PHONE, assertFitsTheScreen, closeReplay, labelled, measure, open, text, texts } from "./browser.js";
import { read, referee, script, suite, write } from "./harness.js";

const SOLVER = "./a&b=c?d#e%20é+";
const CHANGES = "#changes-from-the-baseline";

before(() => {
  const broken = Array.from({ length: 32 }, (_, index) => [`west-${index + 1}`, "0 0 WEST / 2 0 TOP"]);
  suite("all.yaml", {
    known: "0 0 TOP / 2 0 EAST",
    ...Object.fromEntries(broken),
    mended: "0 0 NORTH / 0 2 TOP",
  });
  script(SOLVER, "echo 0 RIGHT");
  referee(1, `run ${SOLVER} --cases all.yaml --json old.json`);
  script(SOLVER, "echo 0 DOWN");
  referee(1, `run ${SOLVER} --cases all.yaml --json new.json`);
  referee(1, "report new.json --baseline old.json --verbose --html changes.html");
});

test("every change is listed, and links to its replay", async (t) => {
  const page = await open(t, "changes.html", PHONE);
  assert.deepEqual(await texts(page, `${CHANGES} td:first-child`), [...Array(32).fill("broke"), "fixed"]);
  await assertFitsTheScreen(page);
  await page.tap(`${CHANGES} tr:nth-child(32) a`);
  assert.equal(await text(page, "#replay-title"), "? unsolvedall/west-9");
  assert.deepEqual((await texts(page, "#replay-facts li")).slice(0, 2), [
    SOLVER,
    "against the baseline: broke",
  ]);
});

test("the grid tells a regression from a known failure, and can show either alone", async (t) => {
  const page = await open(t, "changes.html");
  assert.deepEqual((await texts(page, "#grid small")).slice(0, 2), ["known to fail", "broke"]);
  const frames = await measure(page, "#grid a", (cell) => getComputedStyle(cell).outlineStyle);
  assert.deepEqual([frames[0], frames[1], frames.at(-1)], ["dashed", "solid", "dotted"]);
  await page.select("#change-filter", "broke");
  assert.equal(await text(page, "#grid-count"), "32 of 34 cases");
  await page.click(labelled(`${SOLVER} on all/west-1:`));
  assert.deepEqual(await texts(page, "#replay-neighbours [href]"), ["Next failure ›"]);
  await closeReplay(page);
});

test("regressions keep their replays when there is no room for all, and a cut list leads to the rest", async (t) => {
  const saved = JSON.parse(read("new.json"));
  const [failure, board] = [saved.results[1], saved.cases[1]];
  const cases = Array.from({ length: 1400 }, (_, index) => ({ ...board, id: `all/c${index + 1}` }));
  const results = cases.map(({ id }) => ({ ...failure, case: id, message: id.padEnd(7000, ".") }));
  const earlier = results.map((record, index) => (index < 800 ? record : { ...record, verdict: "accepted" }));
  write("many-new.json", JSON.stringify({ ...saved, cases, results }));
  write("many-old.json", JSON.stringify({ ...saved, cases, results: earlier }));
  referee(1, "report many-new.json --baseline many-old.json --html many.html");

  const page = await open(t, `many.html#solver=${encodeURIComponent(SOLVER)}&case=all/c1400`);
  assert.match(await text(page, ".reason-given"), /^all\/c1400/);
  await closeReplay(page);
  assert.match(await text(page, "#results .note"), /keeps the replays of \d+ of the 1400 failures/);
  await page.click(`${CHANGES} a::-p-text(and 100 more)`);
  assert.equal(await text(page, "#grid-count"), "600 of 1400 cases");
});

test("an accepted answer that lost points is listed by its points", async (t) => {
  const saved = JSON.parse(read("new.json"));
  const withScore = (score) =>
    JSON.stringify({ ...saved, results: saved.results.with(-1, { ...saved.results.at(-1), score }) });
  write("more.json", withScore(3));
  write("fewer.json", withScore(1));
  referee(1, "report fewer.json --baseline more.json --html points.html");
  const page = await open(t, "points.html");
  assert.deepEqual(await texts(page, `${CHANGES} td`), [
    "broke",
    "all/mended",
    SOLVER,
    "3 points",
    "1 point",
  ]);
});
