// Long names in headings and tables.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { PHONE, assertFitsTheScreen, measure, open, overflowing, text, texts } from "./browser.js";
import { REFEREE, referee, script, suite } from "./harness.js";

const FOLDER = "examples/class/submissions/of-the-autumn-term";
const PATHS = ["ada/main", "bob/main", "cy"].map((name) => `${FOLDER}/${name}`);
const SHORT = ["…/ada/main", "…/bob/main", "…/cy"];
const LONG = "a_name_that_is_long_and_differs_only_at_its_very_end_";

before(() => {
  suite("s.yaml", { [`${LONG}1`]: "0 0 WEST / 2 0 TOP", [`${LONG}2`]: "0 0 WEST / 2 0 TOP" });
});

test("solvers from one folder have headings that differ, and no name is cut off", async (t) => {
  const others = [`./${LONG}a`, `./${LONG}b`];
  for (const path of [...PATHS, ...others]) script(path, `exec '${REFEREE}' solve`);
  referee(0, "run --cases s.yaml --html run.html", ...PATHS, ...others);
  for (const options of [{}, PHONE]) {
    const page = await open(t, "run.html", options);
    assert.deepEqual(await texts(page, "#grid .solver"), [...SHORT, ...others]);
    assert.deepEqual(await measure(page, "#grid .solver", (heading) => heading.title), [...PATHS, ...others]);
    assert.deepEqual(await overflowing(page, "#grid th:has(span), #grid th span"), []);
    await assertFitsTheScreen(page);
  }
});

test("long paths of bots leave the duel's tables whole", async (t) => {
  const bots = PATHS.map((path) => `bots/${path}`);
  for (const bot of bots) script(bot, "exit 1");
  referee(0, "duel --games 2 --first-time-limit 20s --html duel.html", ...bots);
  for (const options of [{}, PHONE]) {
    const page = await open(t, "duel.html", options);
    assert.deepEqual(await texts(page, "#cross-table th"), ["Bot", ...SHORT]);
    assert.deepEqual(await texts(page, "#games tr:first-child .name"), [SHORT[0], SHORT[1], SHORT[1]]);
    await assertFitsTheScreen(page);
    await page.click("#games a");
    assert.equal(await text(page, "#replay-facts li"), `${bots[0]} against ${bots[1]}`);
    await assertFitsTheScreen(page);
  }
});
