// The replay of one Dice Duel game: the board, each side's dice and time, the list of moves and the ending.

import { html, svg } from "../../../report/html/scripts/dom.js";
import { ScoreCurve } from "./curve.js";
import { DuelBoard, OWNERS, cellName, diceAlong, duelDie } from "./duel-board.js";
import { markStep, stderrPanel } from "../../../report/html/scripts/player.js";

/** @import { Game, Opinion, Piece, Turn } from "./data.js" */
/** @import { Film } from "../../../report/html/scripts/player.js" */

const CELL_MILLISECONDS = 170;

/**
 * @param {Game[]} games
 * @param {number} number
 * @returns {Film | undefined}
 */
export function gameFilm(games, number) {
  const index = games.findIndex((game) => game.number === number);
  if (index < 0) return undefined;
  const game = games[index];
  const { turns, isForfeit, review } = game;
  const positions = diceAlong(game.opening, turns);
  const tone = isForfeit ? "bad" : "idle";
  const board = new DuelBoard();
  const sides = html("div", { class: "sides" });
  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const buttons = turns.map((turn, index) => turnButton(turn, index, review?.[index]));
  const list = html("div", { class: "moves" }, ...buttons);
  const curve = review && new ScoreCurve(review);
  const logs = html("div", { class: game.stderrByTurn ? "logs by-turn" : "logs" });
  const hint = html(
    "p",
    { class: "hint" },
    "Pips are a die's top, and figures its sides. Point at one for its bottom.",
  );
  /** @param {Game | undefined} other */
  const address = (other) => other && `#game-${other.number}`;
  return {
    title: [html("span", { class: `badge ${tone}` }, game.ending), `Game ${number}`],
    facts: [game.players.join(" against "), game.seed ? `seed ${game.seed}` : "from a given position"],
    neighbours: [
      ["‹ Previous game", address(games[index - 1])],
      ["Next game ›", address(games[index + 1])],
    ],
    stage: [
      html("p", { class: `outcome ${tone}` }, game.outcome),
      ...(curve ? [curve.element] : []),
      html("div", { class: "duel" }, board.element, html("div", {}, sides, caption, logs, list, hint)),
    ],
    steps: turns.length,
    fault: isForfeit ? turns.length : undefined,
    duration: (step) => (turns[step - 1][2] ? CELL_MILLISECONDS * turns[step - 1][1].length : 0),
    draw(step, progress) {
      const turn = step > 0 ? turns[step - 1] : undefined;
      if (turn && progress < 1) return board.roll(positions[step - 1], turn[1], progress);
      const isOver = step === turns.length;
      board.rest(positions[step], turn, positions[Math.max(0, step - 1)]);
      sides.replaceChildren(...OWNERS.map((_, owner) => sideCard(game, owner, step, positions[step])));
      caption.className = `caption ${isOver ? tone : ""}`;
      caption.replaceChildren(
        ...toldTurn(turn, step),
        html("b", {}, isOver ? ` The game ends: ${game.ending}.` : ""),
      );
      markStep(list, step);
      curve?.show(step);
      logs.replaceChildren(...stderrAt(game, step));
    },
  };
}

/**
 * What the bot wrote on this turn and, at the end, what a bot that gave no answer wrote instead.
 * @param {Game} game
 * @param {number} step
 */
function stderrAt({ players, turns, stderr, stderrByTurn }, step) {
  if (!stderrByTurn) return stderrPanel(stderr);
  const shown = step === turns.length ? [step, step + 1] : [step];
  const panels = shown
    .filter((turn) => turn in stderrByTurn)
    .map((turn) =>
      html(
        "section",
        { class: "stderr" },
        html("h3", {}, `Stderr of ${players[(turn - 1) % 2]} on turn ${turn}`),
        html("pre", { tabindex: 0 }, stderrByTurn[turn]),
      ),
    );
  const hasOwnLastWords = turns.at(-1)?.[2] === null ? step in stderrByTurn : step + 1 in stderrByTurn;
  return step === turns.length && !hasOwnLastWords ? [...panels, ...stderrPanel(stderr)] : panels;
}

/**
 * @param {Turn} turn
 * @param {number} index
 * @param {Opinion | undefined} opinion
 */
function turnButton([line, , faces, isCapture, time], index, opinion) {
  const looks = [faces ? "" : "bad", isCapture ? "capture" : "", opinion?.mistake ? "near" : ""];
  const marks = `${isCapture ? " ×" : ""}${opinion?.mistake ? " ?" : ""}`;
  const attributes = {
    "data-step": index + 1,
    class: looks.join(" ").trim(),
    title: time,
    tabindex: -1,
  };
  return html("button", attributes, html("small", {}, String(index + 1)), line + marks);
}

/**
 * @param {Turn | undefined} turn
 * @param {number} step
 */
function toldTurn(turn, step) {
  if (!turn) return ["The opening."];
  const [line, path, faces, isCapture] = turn;
  const result = faces
    ? `${isCapture ? "captures" : "lands"} on ${cellName(path[path.length - 1])}`
    : "is invalid";
  return [`Turn ${step}: `, html("code", {}, line || "an empty line"), ` ${result}.`];
}

/**
 * @param {Game} game
 * @param {number} owner
 * @param {number} step
 * @param {Piece[]} dice
 */
function sideCard({ players, turns }, owner, step, dice) {
  const left = dice.filter((piece) => piece[0] === owner).length;
  const last = turns.findLast((_, index) => index < step && index % 2 === owner);
  const token = svg("svg", {
    class: "board",
    viewBox: "0 0 100 100",
    role: "img",
    "aria-label": OWNERS[owner],
  });
  token.append(duelDie([owner, 0, [1, 2, 6, 3, 4, 5]]));
  return html(
    "div",
    { class: step > 0 && (step - 1) % 2 === owner ? "side moved" : "side" },
    token,
    html("b", {}, players[owner]),
    html("span", { class: "figure" }, left === 1 ? "1 die" : `${left} dice`),
    html("small", {}, last ? `${last[4]}, ${last[5]}% of its limit` : "has not moved"),
    html("progress", { value: last?.[5] ?? 0, max: 100, "aria-hidden": "true" }),
  );
}
