// Starts the page. The address names the open replay, so it can be bookmarked, and Back closes it.

import { Player } from "./player.js";
import { makeFilterable, makeSortable } from "./tables.js";

/** @param {string} id */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @param {(address: string) => import("./player.js").Film | undefined} filmAt */
export function startPage(filmAt) {
  for (const table of document.querySelectorAll("table")) {
    const filter = table.closest("section")?.querySelector(".row-filter");
    if (filter instanceof HTMLInputElement) makeFilterable(table, filter);
    if (table.matches(".sortable")) makeSortable(table);
  }
  const player = new Player();
  const followAddress = () => {
    const film = filmAt(location.hash);
    if (film) player.show(film);
    else player.dialog.close();
  };
  player.dialog.addEventListener("close", () => {
    // An empty fragment would scroll to the top.
    if (!player.dialog.open && filmAt(location.hash)) location.replace("#overview");
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
