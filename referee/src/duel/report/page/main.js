// Starts the page of a tournament.

import { embedded, startPage } from "../../../report/html/scripts/page.js";
import { gameFilm } from "./replay.js";

const games = embedded("game-data");
if (games.length === 1 && !location.hash) location.replace(`#game-${games[0].number}`);
startPage((address) => {
  const game = /^#game-(\d+)$/.exec(address);
  return game ? gameFilm(games, Number(game[1])) : undefined;
});
