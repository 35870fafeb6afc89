// The page of `duel`: its tables, and the Dice Duel replay.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { PHONE, assertFitsTheScreen, open, read, referee, script, texts, write } from "./harness.js";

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
  const cells = (table, selector) =>
    page.getByRole("table", { name: table }).locator(selector).allTextContents();
  assert.deepEqual(await cells("Standings", "td:first-child"), ["greedy", "random", `./${HOSTILE}`]);
  assert.deepEqual(await cells("Cross table", "tr:nth-child(2) td"), [
    "random",
    "0.0% · 0–0–2",
    "–",
    "100.0% · 2–0–0",
  ]);
  assert.deepEqual(await texts(page, ".intervals b"), ["+inf", "0", "-inf"]);
  await page.getByLabel("Filter Games").fill("Forfeit greedy");
  assert.deepEqual(await cells("Games", "tr:visible a"), ["Game 3", "Game 4"]);
});

test("a replay shows each path and capture, and ends with the saved score", async (t) => {
  const page = await open(t, "duel.html", PHONE);
  await assertFitsTheScreen(page);
  await page.getByRole("link", { name: "Game 1" }).tap();
  const { moves, scores } = games[0];
  await page.getByLabel("Step forward").tap();
  assert.equal(await page.textContent(".caption code"), moves[0]);
  assert.equal(await page.locator(".walked").count(), moves[0].split(" ")[1].length + 1);
  await page.keyboard.press("End");
  assert.match(await page.textContent(".caption"), /captures on .*The game ends: all-captured/);
  assert.equal(await page.locator(".victim").count(), 1);
  assert.deepEqual(
    (await texts(page, ".side .figure")).map((dice) => parseInt(dice)),
    scores,
  );
  assert.equal(await page.locator(".moves .capture").count(), 16 - scores[0] - scores[1]);
  assert.ok((await page.locator(".moves button").first().boundingBox()).height >= 24);
  await assertFitsTheScreen(page);
});

test("a die that tumbles along its path lands with the faces that the referee gives it", async (t) => {
  const page = await open(t, "duel.html#game-1", { reducedMotion: "no-preference" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const sides = () =>
    page.$$eval(".duel > .board .face text", (all) =>
      all
        .filter((text) => !text.closest(".victim"))
        .map((text) => ({ text, box: text.getBoundingClientRect() }))
        .map(({ text, box }) => ({
          number: text.textContent,
          x: box.x + box.width / 2,
          y: box.y + box.height / 2,
        })),
    );
  for (const move of games[0].moves.slice(0, 4)) {
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(170 * (move.split(" ")[1].length + 1) - 2);
    assert.equal(await page.locator(".trail polygon").count(), 0);
    const landing = await sides();
    await page.clock.runFor(50);
    const isForeseen = ({ number, x, y }) =>
      landing.some((side) => side.number === number && Math.hypot(side.x - x, side.y - y) < 15);
    assert.ok((await sides()).every(isForeseen), move);
  }
});

test("a forfeit shows the invalid line and stderr as text", async (t) => {
  const page = await open(t, "duel.html#game-3");
  await page.keyboard.press("f");
  assert.equal(
    await page.textContent(".caption"),
    `Turn 2: ${HOSTILE} is invalid. The game ends: invalid-move.`,
  );
  assert.equal(await page.textContent(".stderr pre"), `</script>${HOSTILE}`);
  assert.equal(await page.locator("img").count(), 0);
});

test("a reviewed match opens on its replay, with the curve, the mistakes and each turn's stderr", async (t) => {
  write("turn.txt", "4\n0 A1 1 5 6 4 2 3\n1 C1 1 5 6 4 2 3\n0 A8 1 5 6 4 2 3\n1 H8 1 5 6 4 2 3\n");
  const skipTurn = "read count; head -n $count >/dev/null";
  script("first", `${skipTurn}; echo '${HOSTILE}' >&2; echo A1 R; ${skipTurn}; echo oops >&2; exit 1`);
  script("second", `${skipTurn}; echo taking >&2; echo C1 L`);
  const clocks = "--first-time-limit 20s --time-limit 20s";
  referee(0, `match -p1 ./first -p2 ./second --position turn.txt ${clocks} --review --html match.html`);
  const page = await open(t, "match.html", PHONE);
  assert.equal(await page.locator(".stderr").count(), 0);
  await page.locator(".curve [data-step='1']").tap();
  assert.match(await page.textContent(".opinion"), /dark leads by .* costs a die; better was/);
  assert.deepEqual(await texts(page, ".moves .near"), ["1A1 R ?"]);
  assert.deepEqual(await texts(page, ".stderr > *"), ["Stderr of ./first on turn 1", HOSTILE]);
  const [level, dot] = await Promise.all(
    [".level", ".mistake"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(dot.y > level.y);
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".stderr pre"), ["taking", "oops"]);
  await assertFitsTheScreen(page);
});
