// Finding games on a tournament's page, and its figures.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { boxes, closeReplay, fill, goBack, open, text, texts } from "./browser.js";
import { read, referee, script, write } from "./harness.js";

const CLOCKS = "--first-time-limit 20s --time-limit 20s";
let saved;

before(() => {
  script("2", "exit 1");
  referee(0, `duel greedy random greedy ./2 --games 2 ${CLOCKS} --json duel.json --html duel.html`);
  saved = JSON.parse(read("duel.json"));
});

/** The games of the saved file that `isWanted`, given the winner's and the loser's names. */
function gamesWhere(isWanted) {
  const names = ({ players, scores }) =>
    (scores[0] > scores[1] ? players : players.toReversed()).map((bot) => saved.setup.bots[bot]);
  const games = saved.games.filter((game) => isWanted(...names(game)));
  assert.ok(games.length > 0 && games.length < saved.games.length);
  return games.map(({ number }) => `Game ${number}`);
}

test("the standings lead to a bot's losses, and the next game is the next of those", async (t) => {
  const page = await open(t, "duel.html");
  await page.click('#standings [href="#games?bot=random&result=lost"]');
  const losses = gamesWhere((_, loser) => loser === "random");
  assert.deepEqual(await texts(page, "#games a"), losses);
  assert.ok((await boxes(page, "#games tbody"))[0].bottom <= 720);
  await page.click("#games tr:not([hidden]) a");
  for (const game of losses.slice(1)) {
    await page.click("#replay-neighbours a:last-child");
    assert.ok((await text(page, "#replay-title")).endsWith(game));
  }
  assert.deepEqual(await texts(page, "#replay-neighbours [href]"), ["‹ Previous game"]);
  await closeReplay(page);
  await goBack(page, "document.getElementById('game-count').value === '12 of 12 games'");
});

test("the cross table leads to the games of a pair", async (t) => {
  const page = await open(t, "duel.html");
  await page.click("#cross-table tr:nth-child(3) td:nth-child(5) a");
  assert.deepEqual(
    await texts(page, "#games a"),
    gamesWhere((winner, loser) => winner === "random" && loser === "./2"),
  );
});

test("typed words never match a game's figures, and a whole name means that bot alone", async (t) => {
  const page = await open(t, "duel.html");
  for (const name of ["greedy", "greedy (2)"]) {
    await fill(page, "Filter Games", name);
    assert.deepEqual(
      await texts(page, "#games a"),
      gamesWhere((...names) => names.includes(name)),
    );
  }
  await fill(page, "Filter Games", "1");
  assert.equal(await text(page, "#game-count"), "0 of 12 games");
});

test("a link to a game that the page lacks says how to see it", async (t) => {
  referee(0, "report duel.json --game 3 --html one.html");
  const notice = async (address) => text(await open(t, address), "#replay .note");
  assert.match(await notice("one.html#game-5"), /holds 1 of the 12 games.* referee report FILE --game 5/);
  assert.equal(await notice("duel.html#game-13"), "Game 13 is not in these results.");
});

test("a search that finds nothing says whether the page left games out", async (t) => {
  const page = await open(t, "duel.html");
  assert.deepEqual(await texts(page, "#game-notice"), []);
  await fill(page, "Filter Games", "game 13");
  assert.equal(await text(page, "#game-notice"), "Game 13 is not in these results.");

  write("position.txt", "2\n0 A1 1 5 6 4 2 3\n1 B1 1 5 6 4 2 3\n");
  referee(0, `duel greedy greedy --position position.txt --games 2 ${CLOCKS} --json pair.json`);
  const pair = JSON.parse(read("pair.json"));
  const games = Array.from({ length: 504 }, (_, index) => ({
    ...pair.games[index % 2],
    number: index + 1,
    seed: 1 + Math.floor(index / 2),
  }));
  write("long.json", JSON.stringify({ ...pair, setup: { ...pair.setup, games_per_pairing: 504 }, games }));
  referee(0, "report long.json --html long.html");
  const long = await open(t, "long.html");
  const listed = await texts(long, "#games td:first-child");
  const number = listed.findIndex((name, index) => name !== `Game ${index + 1}`) + 1;
  await fill(long, "Filter Games", `game ${number}`);
  assert.match(await text(long, "#game-notice"), RegExp(`holds 500 of the 504 games.* --game ${number} `));
  await fill(long, "Filter Games", "nonsense");
  assert.match(await text(long, "#game-notice"), /leaves out 4 games/);
});

test("a page of some shards names those that are missing", async (t) => {
  const duel = "duel random random --games 8 --first-time-limit 20s --time-limit 20s";
  for (const command of [duel, "run --cases rules"]) {
    for (const shard of [1, 3]) referee(0, `${command} --shard ${shard}/4 --json ${command[0]}${shard}.json`);
    referee(0, `report ${command[0]}1.json ${command[0]}3.json --allow-missing --html part.html`);
    assert.match(await text(await open(t, "part.html"), ".note"), /shards 2\/4, 4\/4 are missing/);
  }
});

test("an Elo interval with no bound runs to the edge, and ends in an arrow", async (t) => {
  referee(0, `duel greedy ./2 --games 40 ${CLOCKS} --html sweep.html`);
  const page = await open(t, "sweep.html");
  const [[chart], bars, arrows] = await Promise.all(
    [".intervals > div > svg", ".interval", ".open-end path"].map((part) => boxes(page, part)),
  );
  assert.equal(arrows.length, 2);
  assert.ok(arrows[0].right > chart.right && arrows[1].left < chart.left);
  assert.ok(bars.every(({ width }) => width > chart.width / 5));
});

test("one of anything is counted in the singular", async (t) => {
  write("cut.json", JSON.stringify({ ...saved, interrupted: true, games: saved.games.slice(0, 5) }));
  referee(3, "report cut.json --html cut.html");
  const page = await open(t, "cut.html");
  assert.deepEqual((await texts(page, ".headlines div")).slice(2), ["draws0", "forfeit1"]);
});
