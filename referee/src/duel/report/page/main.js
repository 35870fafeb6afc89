// Starts the page of a Dice Duel tournament.

import { startTournament } from "../../../tournament/report/page/list.js";
import { gameFilm } from "./replay.js";

/** @import { Game } from "./data.js" */

startTournament(gameFilm, (/** @type {Game} */ { winner, forfeit }) =>
  [0, 1].map((side) => ({ rank: Number(winner === 1 - side), forfeited: winner === 1 - side && !!forfeit })),
);
