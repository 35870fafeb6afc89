// Filters, the links between replays, and the browser's Back button.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import {
  closeReplay,
  fill,
  goBack,
  labelled,
  leaveAndComeBack,
  open,
  text,
  texts,
  urlOf,
} from "./browser.js";
import { referee, script, suite } from "./harness.js";

const NEXT = "#replay-neighbours a:last-child";

before(() => {
  const [wrong, right] = ["0 0 WEST / 2 0 TOP", "0 0 NORTH / 0 2 TOP"];
  suite("s.yaml", { "odd-1": `${wrong} / 3 0 TOP`, "even-2": wrong, "odd-3": wrong, "odd-5": right });
  script("down", "echo 0 DOWN");
  referee(1, "run ./down --cases s.yaml --html run.html");
  referee(0, "duel greedy random --games 6 --first-time-limit 20s --time-limit 20s --html duel.html");
});

test("the grid's filters hold after Back and after a reload", async (t) => {
  const page = await open(t, "run.html");
  await page.click("#failures-only");
  await fill(page, "Filter cases", "odd");
  await page.select("#case-order", "dice");
  for (const comeBack of [() => page.reload(), () => leaveAndComeBack(page)]) {
    await comeBack();
    assert.deepEqual(await texts(page, "#grid tbody th"), ["s/odd-3", "s/odd-1"]);
    assert.equal(await page.$eval("#case-filter", (input) => input.value), "odd");
  }
});

test("the list of games keeps its filter and its order after Back", async (t) => {
  const page = await open(t, "duel.html");
  await fill(page, "Filter Games", "game 4");
  await page.click("#standings button::-p-text(Wins)");
  await leaveAndComeBack(page);
  assert.deepEqual(await texts(page, "#games a"), ["Game 4"]);
  assert.deepEqual(await texts(page, "#standings td:first-child"), ["random", "greedy"]);
});

test("the next failure is the next one in the filtered and sorted grid", async (t) => {
  const page = await open(t, "run.html#overview?cases=odd&case-order=dice");
  await page.click(labelled("./down on s/odd-3"));
  await page.click(NEXT);
  assert.match(await text(page, "#replay-title"), /odd-1$/);
  assert.deepEqual(await texts(page, "#replay-neighbours [href]"), ["‹ Previous failure"]);
});

test("closed replays leave nothing in the history", async (t) => {
  const page = await open(t, "duel.html");
  await page.goto(urlOf("run.html"));
  for (const name of ["odd-1", "even-2"]) {
    await page.click(labelled(`./down on s/${name}`));
    await page.click(NEXT);
    await closeReplay(page);
  }
  await goBack(page, "location.pathname.endsWith('duel.html')");
});

test("Back closes a replay, however many were looked at", async (t) => {
  const page = await open(t, "run.html");
  await page.click(labelled("./down on s/odd-1"));
  await page.click(NEXT);
  await page.click(NEXT);
  await goBack(page, "!document.querySelector('dialog').open");
  assert.equal(await page.evaluate("location.href"), urlOf("run.html"));
});

test("a replay that was opened by its address closes onto its own page", async (t) => {
  const page = await open(t, "run.html#solver=./down&case=s/even-2");
  await closeReplay(page);
  assert.equal(await page.evaluate("location.href"), urlOf("run.html#overview"));
});
