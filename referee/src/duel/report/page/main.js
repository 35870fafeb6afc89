// Starts the page of a tournament.

import { replaceAddress } from "../../../report/html/scripts/address.js";
import { embedded, startPage } from "../../../report/html/scripts/page.js";
import { noticeFilm } from "../../../report/html/scripts/player.js";
import { GameList } from "./list.js";
import { gameFilm } from "./replay.js";

/** @import { Game, Tournament } from "./data.js" */

/** @type {Tournament} */
const tournament = embedded("tournament-data");
/** @type {Game[]} */
const games = embedded("game-data");
const gameList = new GameList(tournament, games);

/** @param {string} number */
function missingGame(number) {
  const notice =
    games.length < tournament.gamesPlayed
      ? `This page holds ${games.length} of the ${tournament.gamesPlayed} games, and not this one. ` +
        `To see it, use the file that --json saved: referee report FILE --game ${number} --html game.html`
      : "No game of this number was played.";
  return noticeFilm(`Game ${number}`, notice);
}

if (games.length === 1 && !location.hash) replaceAddress({ place: `game-${games[0].number}` });
startPage((place) => {
  const number = /^game-(\d+)$/.exec(place)?.[1];
  if (!number) return undefined;
  const game = games.find((game) => game.number === Number(number));
  return game ? gameFilm(game, tournament.bots, gameList.around(game)) : missingGame(number);
});
