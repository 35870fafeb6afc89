// Starts the page, and opens the replay that the address names. An open replay is one step of the history,
// however many are looked at in turn, and closing it takes that step back.

import { OVERVIEW, pushAddress, readAddress, replaceAddress, watchAddress } from "./address.js";
import { Player } from "./player.js";
import { makeSortable, stackWhenNarrow } from "./tables.js";

/** @param {string} id */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @param {(place: string) => import("./player.js").Film | undefined} filmAt */
export function startPage(filmAt) {
  for (const table of document.querySelectorAll("table")) {
    if (table.matches(".sheet")) stackWhenNarrow(table);
    if (table.matches(".sortable")) makeSortable(table);
  }
  const player = new Player();
  /** @type {string | undefined} The address of the open replay. */
  let shown;
  watchAddress(({ place }) => {
    if (shown === location.hash) return;
    const film = filmAt(place);
    shown = film && location.hash;
    if (film) player.show(film);
    else player.dialog.close();
  });
  player.dialog.addEventListener("close", () => {
    if (player.dialog.open || !shown) return;
    shown = undefined;
    if (history.state?.isOverThePage) history.back();
    else replaceAddress({ place: OVERVIEW });
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(link.hash, player.dialog.open);
  });
  if (history.state === null) scrollToPlace();
}

/**
 * A link with filters leads to a section. Any other leads to a replay, and keeps the reader's filters.
 * @param {string} hash
 * @param {boolean} isInReplay
 */
function follow(hash, isInReplay) {
  const { place, filters } = readAddress(hash);
  if (isInReplay) return replaceAddress({ place });
  if (filters.size === 0) return pushAddress({ ...readAddress(), place }, { isOverThePage: true });
  pushAddress({ place, filters }, {});
  scrollToPlace();
}

function scrollToPlace() {
  document.getElementById(readAddress().place)?.scrollIntoView();
}
