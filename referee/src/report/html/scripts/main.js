// Starts the page. The address names the open replay, so it can be bookmarked, and Back closes it.

import { resultFilm } from "./codindice-replay.js";
import { gameFilm } from "./duel-replay.js";
import { Grid } from "./grid.js";
import { Player } from "./player.js";
import { makeFilterable, makeSortable } from "./tables.js";

/** @param {string} id */
function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @type {import("./data.js").GridData | null} */
const gridData = embedded("grid-data");
/** @type {import("./data.js").Game[] | null} */
const games = embedded("game-data");
const player = new Player();

function addressedFilm() {
  const result = /^#solver-(\d+)-case-(\d+)$/.exec(location.hash);
  if (result && gridData) return resultFilm(gridData, Number(result[1]) - 1, Number(result[2]) - 1);
  const game = /^#game-(\d+)$/.exec(location.hash);
  return game && games ? gameFilm(games, Number(game[1])) : undefined;
}

function followAddress() {
  const film = addressedFilm();
  if (film) player.show(film);
  else player.dialog.close();
}

for (const table of document.querySelectorAll("table")) {
  const filter = table.closest("section")?.querySelector(".row-filter");
  if (filter instanceof HTMLInputElement) makeFilterable(table, filter);
  if (table.matches(".sortable")) makeSortable(table);
}
if (gridData) new Grid(gridData);
player.dialog.addEventListener("close", () => {
  // An empty fragment would scroll to the top.
  if (!player.dialog.open && addressedFilm()) location.replace("#overview");
});
addEventListener("hashchange", followAddress);
followAddress();
