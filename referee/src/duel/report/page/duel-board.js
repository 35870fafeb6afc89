// Draws Dice Duel positions: each die with the five faces that show, and the path of the last move.

import { emptyBoard, refusal, square, trail } from "../../../report/html/scripts/board.js";
import { at, cube } from "../../../report/html/scripts/cube.js";
import { svg } from "../../../report/html/scripts/dom.js";

/** @import { Paint, Point, Side } from "../../../report/html/scripts/cube.js" */
/** @import { Piece, Turn } from "./data.js" */

const COLUMNS = [..."ABCDEFGH"];
const ROWS = [..."87654321"];
/** @type {Side[]} Where top, front, bottom, back, left and right are on the page. */
const FACE_SIDES = ["top", "south", "bottom", "north", "west", "east"];
export const OWNERS = ["light", "dark"];

/**
 * @param {number} cell
 * @returns {Point}
 */
function duelPoint(cell) {
  return [cell % COLUMNS.length, Math.floor(cell / COLUMNS.length)];
}

/** @param {number} cell */
export function cellName(cell) {
  const [x, y] = duelPoint(cell);
  return COLUMNS[x] + ROWS[y];
}

/**
 * The dice before any turn and after each one.
 * @param {Piece[]} opening
 * @param {Turn[]} turns
 */
export function diceAlong(opening, turns) {
  const positions = [opening];
  turns.forEach(([, path, faces], index) => {
    const [before, end] = [positions[index], path[path.length - 1]];
    /** @type {(piece: Piece) => Piece} */
    const moved = (piece) => (faces && piece[1] === path[0] ? [piece[0], end, faces] : piece);
    positions.push(before.filter(([, cell]) => !faces || cell !== end).map(moved));
  });
  return positions;
}

/**
 * @param {Piece} piece
 * @param {number[]} path
 */
export function duelDie([owner, cell, faces], path = [cell], progress = 0) {
  /** @type {(side: Side) => Paint} */
  const paint = (side) => {
    const number = faces[FACE_SIDES.indexOf(side)];
    return { look: `${OWNERS[owner]}-die`, pips: number, numeral: number };
  };
  const die = cube(paint, path.map(duelPoint), progress);
  const [top, front, bottom, back, left, right] = faces;
  const told = `top ${top}, front ${front}, bottom ${bottom}, back ${back}, left ${left}, right ${right}`;
  die.append(svg("title", {}, `${cellName(cell)}: ${told}`));
  return die;
}

/**
 * A captured die, small and struck out, at a corner of the cell that it lost.
 * @param {Piece} piece
 */
function victim(piece) {
  const [x, y] = duelPoint(piece[1]);
  const die = svg("g", { transform: at([-x - 1, -y - 1]) }, duelDie(piece));
  const stroke = svg("path", { class: "struck", d: "M-52,52 52,-52" });
  return svg("g", { class: "victim", transform: `${at([x + 0.44, y - 0.44])} scale(0.42)` }, die, stroke);
}

export class DuelBoard {
  #board = emptyBoard(COLUMNS, ROWS);
  element = this.#board.element;
  /** @type {WeakMap<Piece, SVGElement>} Most dice lie still from one frame to the next. */
  #drawn = new WeakMap();

  /**
   * @param {Piece[]} dice
   * @param {Turn | undefined} turn the one that led here
   * @param {Piece[]} before
   */
  rest(dice, turn, before) {
    const [, path, faces, isCapture] = turn ?? ["", [], [], false];
    const points = path.map(duelPoint);
    const end = points.slice(-1);
    this.#board.layer.replaceChildren(
      ...points.map((cell) => square(cell, "walked")),
      ...this.#resting(dice),
      trail(points, faces ? "move" : "near"),
      ...end.map((cell) => square(cell, faces ? "landed" : "culprit")),
      ...before.filter(([, cell]) => isCapture && cell === path.at(-1)).map(victim),
      ...(faces ? [] : end.map(([x, y]) => refusal([x + 0.4, y - 0.4]))),
    );
    const described = dice.map(([owner, cell, [top]]) => `${OWNERS[owner]} ${top} on ${cellName(cell)}`);
    this.element.ariaLabel = described.join(", ");
  }

  /**
   * @param {Piece[]} dice as they were before the move
   * @param {number[]} path
   * @param {number} progress
   */
  roll(dice, path, progress) {
    this.#board.layer.replaceChildren(
      ...path.map((cell) => square(duelPoint(cell), "walked")),
      ...this.#resting(dice.filter(([, cell]) => cell !== path[0])),
      ...dice.filter(([, cell]) => cell === path[0]).map((piece) => duelDie(piece, path, progress)),
    );
  }

  /** @param {Piece[]} dice */
  #resting(dice) {
    return dice.map((piece) => {
      const die = this.#drawn.get(piece) ?? duelDie(piece);
      this.#drawn.set(piece, die);
      return die;
    });
  }
}
