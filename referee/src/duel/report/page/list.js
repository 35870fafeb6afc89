// The list of games, narrowed by bot, result, opponent and typed words.

import { bindControls } from "../../../report/html/scripts/address.js";
import { byId, count } from "../../../report/html/scripts/dom.js";

/** @import { Game, Tournament } from "./data.js" */

/** @type {Record<string, (game: Game, side: number) => boolean>} As `GameResult` in links.rs names them. */
const RESULTS = {
  "": () => true,
  won: ({ winner }, side) => winner === side,
  drew: ({ winner }) => winner === null,
  lost: ({ winner }, side) => winner === 1 - side,
  forfeited: ({ winner, forfeit }, side) => winner === 1 - side && forfeit !== null,
};

export class GameList {
  #tournament;
  #body = byId("games", HTMLElement).getElementsByTagName("tbody")[0];
  #games;

  /**
   * @param {Tournament} tournament
   * @param {Game[]} games in the order of the rows, which nothing has sorted yet
   */
  constructor(tournament, games) {
    this.#tournament = tournament;
    this.#games = new Map([...this.#body.rows].map((row, index) => [row, games[index]]));
    bindControls(byId("game-controls", HTMLFormElement), (controls) => {
      for (const [row, game] of this.#games) row.hidden = !this.#matches(game, controls);
      const shown = [...this.#games.keys()].filter((row) => !row.hidden).length;
      const where = games.length < tournament.gamesPlayed ? " on this page" : "";
      byId("game-count", HTMLElement).textContent = `${shown} of ${count(games.length, "game")}${where}`;
    });
  }

  /**
   * The games that are shown above and below `game`, which itself need not be shown.
   * @param {Game} game
   */
  around(game) {
    const rows = [...this.#body.rows];
    const index = rows.findIndex((row) => this.#games.get(row) === game);
    const [above, below] = [rows.slice(0, index).reverse(), rows.slice(index + 1)];
    return [above, below]
      .map((side) => side.find((row) => !row.hidden))
      .map((row) => row && this.#games.get(row));
  }

  /**
   * @param {Game} game
   * @param {Record<string, string>} controls
   */
  #matches(game, { bot, result, opponent, words }) {
    const { bots } = this.#tournament;
    const typed = words.trim().toLowerCase();
    // A bot's whole name means that bot alone, even if another's name holds it.
    const named = bots.find(({ name, short }) => [name, short].some((form) => form.toLowerCase() === typed));
    const names = game.players.map((player) => bots[player].name);
    const subject = bot || named?.name;
    /** @param {number} side */
    const fits = (side) =>
      (!subject || names[side] === subject) &&
      (!opponent || names[1 - side] === opponent) &&
      RESULTS[result](game, side);
    return (fits(0) || fits(1)) && (named ? names.includes(named.name) : isDescribedBy(typed, game, names));
  }
}

/**
 * Whether each word is in the game's names or its ending. Its number counts only as `game 7`.
 * @param {string} typed
 * @param {Game} game
 * @param {string[]} names
 */
function isDescribedBy(typed, { number, ending, forfeit, winner }, names) {
  const wanted = /^game (\d+)$/.exec(typed);
  if (wanted) return Number(wanted[1]) === number;
  const text = [...names, forfeit ? "forfeit:" : "", ending, winner === null ? "draw" : ""]
    .join(" ")
    .toLowerCase();
  return typed.split(/\s+/).every((word) => text.includes(word));
}
