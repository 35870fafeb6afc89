// The pages of a run with scores, and of a history of such runs.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { PHONE, assertFitsTheScreen, boxes, open, text, texts } from "./browser.js";
import { referee, script, write } from "./harness.js";

before(() => {
  [100, 200, 300, 400].forEach((number, seed) => write(`tools/in/000${seed}.txt`, `${number}\n`));
  script("tools/vis", 'echo "Score = $(cat "$2")"');
  const flags = "--problem tools --objective max --history history";
  for (const more of [0, 200, 100]) {
    script("solver", `read -r n; echo $((n + ${more}))`);
    referee(0, `run ./solver ${flags} --html alone.html --note`, `<b>${more}</b> more`);
  }
  referee(0, "report history --html history.html");
  referee(0, "run old=cat new=./solver --problem tools --objective max --max-loss 1% --html compared.html");
});

test("a run shows its total points", async (t) => {
  const page = await open(t, "alone.html");
  assert.match(await text(page, ".headlines"), /in total\s*1400 points/);
});

test("a comparison says in words who is better", async (t) => {
  const page = await open(t, "compared.html", PHONE);
  assert.match((await texts(page, ".findings li"))[0], /^new is better than old/);
  assert.equal(await text(page, ".intervals b"), "+32.08");
  await assertFitsTheScreen(page);
});

test("a history draws a better run higher, and its notes stay text", async (t) => {
  const page = await open(t, "history.html", PHONE);
  const [worst, best, middle] = (await boxes(page, ".series-0 circle")).map(({ y }) => y);
  assert.ok(best < middle && middle < worst, `heights ${[worst, best, middle]}`);
  assert.ok((await texts(page, "td")).includes("<b>200</b> more"));
  await assertFitsTheScreen(page);
});
