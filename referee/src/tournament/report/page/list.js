// Starts the page of a tournament, and keeps its list of games, narrowed by bot, result, opponent and typed words.

import { bindControls, replaceAddress } from "../../../report/html/scripts/address.js";
import { byId, count } from "../../../report/html/scripts/dom.js";
import { embedded, startPage } from "../../../report/html/scripts/page.js";
import { noticeFilm } from "../../../report/html/scripts/player.js";

/** @import { Film } from "../../../report/html/scripts/player.js" */
/** @import { Bot, ListedGame, Placing, Tournament } from "./data.js" */

/** @type {Record<string, (own: Placing, other: Placing) => boolean>} As `GameResult` in links.rs names them. */
const RESULTS = {
  "": () => true,
  won: (own, other) => own.rank < other.rank,
  drew: (own, other) => own.rank === other.rank,
  lost: (own, other) => own.rank > other.rank,
  forfeited: (own) => own.forfeited,
};

/**
 * @template {ListedGame} Game
 * @param {(game: Game, bots: Bot[], neighbours: (Game | undefined)[]) => Film} filmOf
 * @param {(game: Game) => Placing[]} placingsOf
 */
export function startTournament(filmOf, placingsOf) {
  /** @type {Tournament} */
  const tournament = embedded("tournament-data");
  /** @type {Game[]} */
  const games = embedded("game-data");
  const list = new GameList(tournament, games, placingsOf);
  if (games.length === 1 && !location.hash) replaceAddress({ place: `game-${games[0].number}` });
  startPage((place) => {
    const number = /^game-(\d+)$/.exec(place)?.[1];
    if (!number) return undefined;
    const game = games.find((game) => game.number === Number(number));
    if (game) return filmOf(game, tournament.bots, list.around(game));
    return noticeFilm(`Game ${number}`, whyAbsent(tournament, games.length, number));
  });
}

/**
 * Why the page lacks the game of this number.
 * @param {Tournament} tournament
 * @param {number} held
 * @param {string} number
 */
function whyAbsent({ gamesPlayed, isForOwner }, held, number) {
  if (held === gamesPlayed) return `Game ${number} is not in these results.`;
  const advice = ` To see it, use the file that --json saved: referee report FILE --game ${number} --html game.html`;
  return `This page holds ${held} of the ${gamesPlayed} games, and not game ${number}.${isForOwner ? advice : ""}`;
}

/**
 * The number in `game 7`.
 * @param {string} typed
 */
function gameNumberIn(typed) {
  return /^game\s*(\d+)$/i.exec(typed.trim())?.[1];
}

/** @template {ListedGame} Game */
class GameList {
  #placingsOf;
  #tournament;
  #body = byId("games", HTMLElement).getElementsByTagName("tbody")[0];
  #games;

  /**
   * @param {Tournament} tournament
   * @param {Game[]} games in the order of the rows, which nothing has sorted yet
   * @param {(game: Game) => Placing[]} placingsOf
   */
  constructor(tournament, games, placingsOf) {
    this.#placingsOf = placingsOf;
    this.#tournament = tournament;
    this.#games = new Map([...this.#body.rows].map((row, index) => [row, games[index]]));
    bindControls(byId("game-controls", HTMLFormElement), (controls) => {
      for (const [row, game] of this.#games) row.hidden = !this.#matches(game, controls);
      const shown = [...this.#games.keys()].filter((row) => !row.hidden).length;
      const where = games.length < tournament.gamesPlayed ? " on this page" : "";
      byId("game-count", HTMLElement).textContent = `${shown} of ${count(games.length, "game")}${where}`;
      const notice = byId("game-notice", HTMLElement);
      notice.hidden = shown > 0 || games.length === 0;
      notice.textContent = this.#whyNoneMatches(controls.words);
    });
  }

  /** @param {string} typed */
  #whyNoneMatches(typed) {
    const [games, number] = [[...this.#games.values()], gameNumberIn(typed)];
    if (number && !games.some((game) => game.number === Number(number)))
      return whyAbsent(this.#tournament, games.length, number);
    if (/^\d+$/.test(typed.trim())) return `To find a game by its number, write: game ${typed.trim()}`;
    const leftOut = this.#tournament.gamesPlayed - games.length;
    return leftOut > 0
      ? `No game on this page matches, but it leaves out ${count(leftOut, "game")}.`
      : "No game matches.";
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
    const placings = this.#placingsOf(game);
    /** @param {number} seat */
    const fits = (seat) =>
      (!subject || names[seat] === subject) &&
      names.some(
        (name, other) =>
          name !== names[seat] &&
          (!opponent || name === opponent) &&
          RESULTS[result](placings[seat], placings[other]),
      );
    const isMeant = named ? names.includes(named.name) : isDescribedBy(typed, game, names, placings);
    return isMeant && names.some((_, seat) => fits(seat));
  }
}

/**
 * Whether each word is in the game's names or its ending. Its number counts only as `game 7`.
 * @param {string} typed
 * @param {ListedGame} game
 * @param {string[]} names
 * @param {Placing[]} placings
 */
function isDescribedBy(typed, { number, ending }, names, placings) {
  const wanted = gameNumberIn(typed);
  if (wanted) return Number(wanted) === number;
  const isForfeit = placings.some(({ forfeited }) => forfeited);
  const isDraw = placings.filter(({ rank }) => rank === 0).length > 1;
  const text = [...names, isForfeit ? "forfeit:" : "", ending, isDraw ? "draw" : ""].join(" ").toLowerCase();
  return typed.split(/\s+/).every((word) => text.includes(word));
}
