// The replay of one Dice Duel game: the board, each side's dice and time, the list of moves and the ending.

import { html, svg } from "../../../report/html/scripts/dom.js";
import { ScoreCurve } from "./curve.js";
import { DuelBoard, OWNERS, cellName, diceAlong, duelDie } from "./duel-board.js";
import { markStep, stderrPanel } from "../../../report/html/scripts/player.js";

/** @import { Bot } from "../../../tournament/report/page/data.js" */
/** @import { Game, Opinion, Piece, Turn } from "./data.js" */
/** @import { Film } from "../../../report/html/scripts/player.js" */

const CELL_MILLISECONDS = 170;

/**
 * @param {Game} game
 * @param {Bot[]} bots
 * @param {(Game | undefined)[]} neighbours the games before and after it
 * @returns {Film}
 */
export function gameFilm(game, bots, neighbours) {
  const { turns, forfeit, review } = game;
  const players = game.players.map((bot) => bots[bot]);
  const names = players.map(({ short }) => short);
  // A bot that gave no answer has a turn of its own, on which nothing moves.
  const steps = forfeit?.turn ?? turns.length;
  const positions = diceAlong(game.opening, turns);
  const tone = forfeit ? "bad" : "idle";
  const board = new DuelBoard();
  const sides = html("div", { class: "sides" });
  const caption = html("p", { class: "caption", "aria-live": "polite" });
  const buttons = turns.map((turn, index) => turnButton(turn, index, review?.[index]));
  if (steps > turns.length)
    buttons.push(turnButton([game.ending, [], null, false, "no answer", 0], turns.length));
  const list = html("div", { class: "moves" }, ...buttons);
  const curve = review && new ScoreCurve(review);
  const logs = html("div", { class: game.stderrByTurn ? "logs by-turn" : "logs" });
  const hint = html(
    "p",
    { class: "hint" },
    "Pips are a die's top, and figures its sides. Point at one for its bottom.",
  );
  const [previous, next] = neighbours.map((other) => other && `#game-${other.number}`);
  return {
    title: [html("span", { class: `badge ${tone}` }, game.ending), `Game ${game.number}`],
    facts: [
      players.map(({ name }) => name).join(" against "),
      game.seed ? `seed ${game.seed}` : "from a given position",
    ],
    neighbours: [
      ["‹ Previous game", previous],
      ["Next game ›", next],
    ],
    stage: [
      html("p", { class: `outcome ${tone}` }, game.outcome),
      html(
        "div",
        { class: "duel" },
        board.element,
        html("div", {}, sides, caption, logs),
        html("div", {}, ...(curve ? [curve.element] : []), list, hint),
      ),
    ],
    steps,
    fault: forfeit?.turn,
    duration: (step) => (turns[step - 1]?.[2] ? CELL_MILLISECONDS * turns[step - 1][1].length : 0),
    draw(step, progress) {
      /** @type {Turn | undefined} */
      const turn = turns[step - 1];
      if (turn && progress < 1) return board.roll(positions[step - 1], turn[1], progress);
      const isOver = step === steps;
      const dice = positions[Math.min(step, turns.length)];
      board.rest(dice, turn, positions[Math.max(0, step - 1)]);
      sides.replaceChildren(...names.map((name, owner) => sideCard(game, name, owner, step, dice)));
      caption.className = `caption ${isOver ? tone : ""}`;
      caption.replaceChildren(
        ...toldTurn(turn, step, names[(step + 1) % 2]),
        html("b", {}, isOver ? ` The game ends: ${game.ending}.` : ""),
      );
      curve?.show(step);
      markStep(list, step);
      logs.classList.toggle("at-fault", step === forfeit?.turn);
      logs.replaceChildren(...stderrAt(game, step, names));
    },
  };
}

/**
 * What the bot wrote on this turn. If it forfeits here without a word, the last that it wrote before.
 * @param {Game} game
 * @param {number} step
 * @param {string[]} names
 */
function stderrAt({ forfeit, stderr, stderrByTurn }, step, names) {
  const written = stderrByTurn?.[step];
  if (written) return [stderrPanel(`Stderr of ${names[(step + 1) % 2]} on turn ${step}`, written)];
  if (!forfeit || !stderr || (stderrByTurn && step !== forfeit.turn)) return [];
  return [stderrPanel(`The end of the stderr of ${names[(forfeit.turn + 1) % 2]}`, stderr)];
}

/**
 * @param {Turn} turn
 * @param {number} index
 * @param {Opinion} [opinion]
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
 * @param {string} mover
 */
function toldTurn(turn, step, mover) {
  if (step === 0) return ["The opening."];
  if (!turn) return [`Turn ${step}: ${mover} gives no answer.`];
  const [line, path, faces, isCapture] = turn;
  const move = html("code", {}, line || "an empty line");
  if (!faces) return [`Turn ${step}: ${mover} plays `, move, ", which is invalid."];
  return [
    `Turn ${step}: `,
    move,
    ` ${isCapture ? "captures" : "lands"} on ${cellName(path[path.length - 1])}.`,
  ];
}

/**
 * The time of a side's last turn in words, and as a percentage of its limit.
 * @param {Game} game
 * @param {number} owner
 * @param {number} step
 * @returns {[string, number]}
 */
function clockAt({ turns, forfeit, ending }, owner, step) {
  if (forfeit && step > turns.length && (step + 1) % 2 === owner) {
    return ending === "timeout" ? [`over its limit of ${forfeit.limit}`, 100] : [`no answer: ${ending}`, 0];
  }
  const last = turns.findLast((_, index) => index < step && index % 2 === owner);
  return last ? [`${last[4]}, ${last[5]}% of its limit`, last[5]] : ["has not moved", 0];
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {number} owner
 * @param {number} step
 * @param {Piece[]} dice
 */
function sideCard(game, name, owner, step, dice) {
  const left = dice.filter((piece) => piece[0] === owner).length;
  const [time, percent] = clockAt(game, owner, step);
  const hasTheTurn = step > 0 && (step + 1) % 2 === owner;
  const look = step === game.forfeit?.turn ? "at-fault" : "moved";
  const token = svg("svg", {
    class: "board",
    viewBox: "0 0 100 100",
    role: "img",
    "aria-label": OWNERS[owner],
  });
  token.append(duelDie([owner, 0, [1, 2, 6, 3, 4, 5]]));
  return html(
    "div",
    { class: hasTheTurn ? `side ${look}` : "side" },
    token,
    html("b", {}, name),
    html("span", { class: "figure" }, left === 1 ? "1 die" : `${left} dice`),
    html("small", {}, time),
    html("progress", { value: percent, max: 100, "aria-hidden": "true" }),
  );
}
