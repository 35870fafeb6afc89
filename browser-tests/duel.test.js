// The page of `duel`: its tables, and the Dice Duel replay.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import {
  PHONE,
  assertFitsTheScreen,
  boxes,
  countOf,
  fill,
  labelled,
  measure,
  open,
  stopClock,
  text,
  texts,
} from "./browser.js";
import { read, referee, script, write } from "./harness.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
let games;

before(() => {
  script(HOSTILE, `echo '</script>${HOSTILE}' >&2; echo '${HOSTILE}'; cat >/dev/null`);
  referee(
    0,
    "duel --games 2 --first-time-limit 20s --time-limit 20s --json duel.json --html duel.html greedy random",
    `./${HOSTILE}`,
  );
  games = JSON.parse(read("duel.json")).games;
});

test("the tables rank the bots, and the list of games can be filtered", async (t) => {
  const page = await open(t, "duel.html");
  const cells = (table, selector) => texts(page, `table${labelled(table)} ${selector}`);
  assert.deepEqual(await cells("Standings", "td:first-child"), ["greedy", "random", `./${HOSTILE}`]);
  assert.deepEqual(await cells("Cross table", "tr:nth-child(2) td"), [
    "random",
    "0.0% · 0–0–2",
    "–",
    "100.0% · 2–0–0",
  ]);
  assert.deepEqual(await texts(page, ".intervals b"), ["+inf", "0", "-inf"]);
  await fill(page, "Filter Games", "Forfeit greedy");
  assert.deepEqual(await cells("Games", "a"), ["Game 3", "Game 4"]);
});

test("a replay shows each path and capture, and ends with the saved score", async (t) => {
  const page = await open(t, "duel.html", PHONE);
  await assertFitsTheScreen(page);
  await page.tap('[href="#game-1"]');
  const { moves, scores } = games[0];
  await page.tap("#step-on");
  assert.equal(await text(page, ".caption code"), moves[0]);
  assert.equal(await countOf(page, ".walked"), moves[0].split(" ")[1].length + 1);
  await page.keyboard.press("End");
  assert.match(await text(page, ".caption"), /captures on .*The game ends: all-captured/);
  assert.equal(await countOf(page, ".victim"), 1);
  assert.deepEqual(
    (await texts(page, ".side .figure")).map((dice) => parseInt(dice)),
    scores,
  );
  assert.equal(await countOf(page, ".moves .capture"), 16 - scores[0] - scores[1]);
  await assertFitsTheScreen(page);
});

test("a die that tumbles along its path lands with the faces that the referee gives it", async (t) => {
  const page = await open(t, "duel.html#game-1", { hasMotion: true });
  const advance = await stopClock(page);
  const sides = () =>
    measure(page, ".duel > .board .face text:not(.victim *)", (text) => {
      const { x, y, width, height } = text.getBoundingClientRect();
      return { number: text.textContent, x: x + width / 2, y: y + height / 2 };
    });
  for (const move of games[0].moves.slice(0, 4)) {
    await page.keyboard.press("ArrowRight");
    await advance(170 * (move.split(" ")[1].length + 1) - 2);
    assert.equal(await countOf(page, ".trail polygon"), 0);
    const landing = await sides();
    await advance(50);
    const isForeseen = ({ number, x, y }) =>
      landing.some((side) => side.number === number && Math.hypot(side.x - x, side.y - y) < 15);
    assert.ok((await sides()).every(isForeseen), move);
  }
});

test("a forfeit shows the invalid line and stderr as text", async (t) => {
  const page = await open(t, "duel.html#game-3");
  await page.keyboard.press("f");
  assert.equal(
    await text(page, ".caption"),
    `Turn 2: ./${HOSTILE} plays ${HOSTILE}, which is invalid. The game ends: invalid-move.`,
  );
  assert.equal(await text(page, ".stderr pre"), `</script>${HOSTILE}`);
  assert.equal(await countOf(page, "img"), 0);
});

test("a reviewed match opens on its replay, with the curve, the mistakes and each turn's stderr", async (t) => {
  write("turn.txt", "4\n0 A1 1 5 6 4 2 3\n1 C1 1 5 6 4 2 3\n0 A8 1 5 6 4 2 3\n1 H8 1 5 6 4 2 3\n");
  const skipTurn = "read count; head -n $count >/dev/null";
  script("first", `${skipTurn}; echo '${HOSTILE}' >&2; echo A1 R; ${skipTurn}; echo oops >&2; exit 1`);
  script("second", `${skipTurn}; echo taking >&2; echo C1 L`);
  const clocks = "--first-time-limit 20s --time-limit 20s";
  referee(0, `match -p1 ./first -p2 ./second --position turn.txt ${clocks} --review --html match.html`);
  const page = await open(t, "match.html", PHONE);
  assert.equal(await countOf(page, ".stderr"), 0);
  await page.tap(".curve [data-step='1']");
  assert.match(await text(page, ".opinion"), /dark leads by .* costs a die; better was/);
  assert.deepEqual(await texts(page, ".moves .near"), ["1A1 R ?"]);
  assert.deepEqual(await texts(page, ".stderr > *"), ["Stderr of ./first on turn 1", HOSTILE]);
  const [level, dot] = await boxes(page, ".level, .mistake");
  assert.ok(dot.y + dot.height / 2 > level.y + level.height / 2);
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".stderr pre"), ["oops"]);
  await assertFitsTheScreen(page);
});

test("a reviewed tournament's page counts the mistakes, by bot and by game", async (t) => {
  referee(0, "report duel.json --review --review-depth 1 --json reviewed.json --html reviewed.html");
  const mistakes = JSON.parse(read("reviewed.json")).games.map(({ review }) => review.mistakes.length);
  const page = await open(t, "reviewed.html");
  assert.match(await text(page, ".findings"), /The review finds \d+ mistakes by random/);
  assert.equal(await text(page, "#games th:last-child button"), "Mistakes");
  assert.deepEqual((await texts(page, "#games td:last-child")).map(Number), mistakes);
});

test("on a laptop, a replay keeps its whole board and the current move in sight", async (t) => {
  const saved = JSON.parse(read("duel.json"));
  saved.games[0].stderr_by_turn = { 1: "thinking\n".repeat(50) };
  write("talkative.json", JSON.stringify(saved));
  referee(0, "report talkative.json --review --review-depth 1 --html talkative.html");
  for (const [width, height] of [
    [1280, 800],
    [1366, 650],
    [1024, 640],
  ]) {
    for (const address of ["talkative.html#game-1", "talkative.html#game-3", "duel.html#game-1"]) {
      const page = await open(t, address, { viewport: { width, height } });
      for (const key of ["ArrowRight", "End"]) {
        await page.keyboard.press(key);
        const [stage, ...parts] = await boxes(
          page,
          "#replay-stage, .duel > .board, .caption, .stderr, [aria-current]",
        );
        const isInside = ({ top, bottom }) => stage.top <= top && bottom <= stage.bottom;
        assert.ok(parts.every(isInside) && parts[0].height > 300, `${address} at ${width}×${height}, ${key}`);
      }
    }
  }
});
