// The replay of a Dice Duel game that is long, or is lost on time or by a crash.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, boxes, countOf, isInSight, open, text, texts } from "./browser.js";
import { read, referee, script, write } from "./harness.js";

const SKIP_TURN = "read count; head -n $count >/dev/null";
const CLOCKS = "--first-time-limit 20s --time-limit 20s";

test("the fault of a game lost on time is the slow bot's own turn", async (t) => {
  write("corners.txt", "2\n0 A1 1 5 6 4 2 3\n1 H8 1 5 6 4 2 3\n");
  script("first", `${SKIP_TURN}; echo A1 R; ${SKIP_TURN}; sleep 20`);
  script("second", `${SKIP_TURN}; echo H8 L; cat >/dev/null`);
  referee(
    0,
    "match -p1 ./first -p2 ./second --position corners.txt --first-time-limit 20s --time-limit 300ms --html slow.html",
  );
  const page = await open(t, "slow.html");
  await page.click("#to-fault");
  assert.equal(await text(page, ".caption.bad"), "Turn 3: ./first gives no answer. The game ends: timeout.");
  assert.deepEqual(await texts(page, ".side.at-fault > :is(b, small)"), [
    "./first",
    "over its limit of 300 ms",
  ]);
  assert.deepEqual(await texts(page, ".moves .bad[aria-current]"), ["3timeout"]);
  assert.equal(await countOf(page, ".walked"), 0);
  await page.click("#step-back");
  assert.equal(await text(page, ".caption:not(.bad)"), "Turn 2: H8 L lands on G8.");
});

test("a crash on the first turn has a fault, with the bot's stderr named and open at its end", async (t) => {
  script("first", `${SKIP_TURN}; seq 100 >&2; echo IndexError >&2; exit 1`);
  referee(0, `match -p1 ./first -p2 random ${CLOCKS} --html crash.html`);
  referee(0, `duel ./first random --games 2 ${CLOCKS} --json crash.json`);
  const saved = JSON.parse(read("crash.json"));
  delete saved.games[0].stderr_by_turn;
  write("plain.json", JSON.stringify(saved));
  referee(0, "report plain.json --game 1 --html plain.html");
  for (const [address, heading] of [
    ["crash.html", "Stderr of ./first on turn 1"],
    ["plain.html", "The end of the stderr of ./first"],
  ]) {
    for (const options of [{}, PHONE]) {
      const page = await open(t, address, options);
      await page.click("#to-fault");
      assert.deepEqual(await texts(page, ".side.at-fault small, .stderr h3"), ["no answer: crash", heading]);
      assert.ok(await isInSight(page, ".stderr pre", "IndexError"));
    }
  }
});

test("a list of 200 moves keeps the height of its rows, and scrolls to the move shown", async (t) => {
  referee(0, `duel random random --games 20 ${CLOCKS} --json long.json --html long.html`);
  const { number } = JSON.parse(read("long.json")).games.find(({ moves }) => moves.length === 200);
  for (const options of [{}, PHONE]) {
    const page = await open(t, `long.html#game-${number}`, options);
    await page.keyboard.press("End");
    const [list, ...rows] = await boxes(page, ".moves, .moves button");
    assert.ok(rows.length === 200 && rows.every(({ height }) => height >= 24));
    assert.ok(list.height < 500 && rows[0].bottom < list.top && rows[199].bottom <= list.bottom + 1);
  }
});
