// Draws CodinDice positions: each die with its six, the iron ones, Rossi, and the group that he can walk on.

import { emptyBoard, refusal, square, trail } from "../../../../report/html/scripts/board.js";
import { at, cube } from "../../../../report/html/scripts/cube.js";
import { html, svg } from "../../../../report/html/scripts/dom.js";

/** @import { Paint, Point, Side } from "../../../../report/html/scripts/cube.js" */
/** @import { Start, Step } from "./data.js" */

export const SIXES = ["TOP", "BOTTOM", "NORTH", "SOUTH", "EAST", "WEST", "IRON"];

/** @type {{ name: string, arrow: string, towards: Point }[]} */
export const DIRECTIONS = [
  { name: "LEFT", arrow: "←", towards: [-1, 0] },
  { name: "RIGHT", arrow: "→", towards: [1, 0] },
  { name: "UP", arrow: "↑", towards: [0, -1] },
  { name: "DOWN", arrow: "↓", towards: [0, 1] },
];

const COORDINATES = ["0", "1", "2", "3"];

/**
 * @param {number} cell
 * @returns {Point}
 */
function puzzlePoint(cell) {
  return [cell % COORDINATES.length, Math.floor(cell / COORDINATES.length)];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} part
 * @returns {Point}
 */
function between([x, y], to, part) {
  return [x + (to[0] - x) * part, y + (to[1] - y) * part];
}

/**
 * The position before any roll and after each one.
 * @param {Start} start
 * @param {Step[]} track
 */
export function positionsAlong(start, track) {
  const positions = [start];
  track.forEach(([die, , cell, six, group], index) => {
    positions.push({ dice: positions[index].dice.with(die, [cell, six]), rossi: die, group });
  });
  return positions;
}

/**
 * @param {string} six
 * @returns {(side: Side) => Paint}
 */
function sixPaint(six) {
  return (side) => {
    if (six === "IRON") return { look: "iron", pips: side === "top" ? 6 : 0 };
    return side === six.toLowerCase() ? { look: "six", pips: 6 } : {};
  };
}

/**
 * A die at rest. A six that faces the board shows through the top, in outline.
 * @param {Point} cell
 * @param {string} six
 */
function restingDie(cell, six) {
  const paint = sixPaint(six);
  const die = cube(
    (side) => (six === "BOTTOM" && side === "top" ? { look: "under", pips: 6 } : paint(side)),
    [cell],
  );
  const word = { IRON: "iron", BOTTOM: "under" }[six];
  if (word) die.append(svg("text", { class: `word ${word}`, y: 37 }, word));
  return die;
}

/**
 * He stands at a corner, where he hides no six.
 * @param {Point} place
 */
function rossiAt(place) {
  const body = svg("path", { d: "M-9,9a9,8.5 0 0 1 18,0zM0,-11a5,5 0 1 0 .01,0z" });
  return svg(
    "g",
    { class: "rossi", transform: `${at(place)} translate(33 -33)` },
    svg("circle", { r: 16 }),
    body,
  );
}

export class PuzzleBoard {
  #board = emptyBoard(COORDINATES, COORDINATES);
  element = this.#board.element;

  /**
   * @param {Start} position
   * @param {{ from?: Start, look?: string, refused?: [number, number] }} marks how it came about, or what was tried in it
   */
  rest(position, { from, look = "", refused }) {
    const { dice, rossi } = position;
    const path = from ? [from, position].map((moment) => puzzlePoint(moment.dice[rossi][0])) : [];
    this.#board.layer.replaceChildren(
      ...this.#scene(position),
      trail(path, look),
      ...(refused ? this.#refused(position, refused) : []),
      rossiAt(puzzlePoint(dice[rossi][0])),
    );
    const described = dice.map(
      ([cell, six], id) => `die ${id} at (${puzzlePoint(cell).join(", ")}) ${SIXES[six]}`,
    );
    const group = [...dice.keys()].filter((id) => position.group & (1 << id));
    this.element.ariaLabel = `${described.join("; ")}. Rossi is on die ${rossi}, in the group ${group.join(", ")}.`;
  }

  /**
   * @param {Start} from
   * @param {Start} to
   * @param {number} progress
   */
  roll(from, to, progress) {
    const [cell, six] = from.dice[to.rossi];
    const path = [cell, to.dice[to.rossi][0]].map(puzzlePoint);
    const eased = (1 - Math.cos(Math.PI * progress)) / 2;
    const carried = between(path[0], path[1], eased);
    this.#board.layer.replaceChildren(
      ...this.#scene(from, to.rossi),
      cube(sixPaint(SIXES[six]), path, eased),
      rossiAt(between(puzzlePoint(from.dice[from.rossi][0]), carried, Math.min(1, 4 * progress))),
    );
  }

  /**
   * @param {Start} position
   * @param {number} [rolling] a die to leave out
   */
  #scene({ dice, group }, rolling) {
    const reach = dice.filter((_, id) => group & (1 << id)).map(([cell]) => puzzlePoint(cell));
    const resting = dice.flatMap(([cell, six], id) => {
      if (id === rolling) return [];
      const die = restingDie(puzzlePoint(cell), SIXES[six]);
      const tag = svg("g", { class: "id" }, svg("circle", { r: 12 }), svg("text", {}, String(id)));
      die.append(svg("g", { transform: "translate(-33 -33)" }, tag));
      if (!(group & (1 << id))) die.classList.add("apart");
      return die;
    });
    return [...reach.map((cell) => square(cell, "reach")), ...resting];
  }

  /**
   * @param {Start} position
   * @param {[number, number]} roll
   */
  #refused({ dice }, [die, direction]) {
    if (die >= dice.length) return [];
    const [[x, y], [dx, dy]] = [puzzlePoint(dice[die][0]), DIRECTIONS[direction].towards];
    return [square([x, y], "culprit"), refusal([x + dx / 2, y + dy / 2])];
  }
}

export function puzzleLegend() {
  /** @type {(label: string, ...drawing: SVGElement[]) => HTMLElement} */
  const key = (label, ...drawing) =>
    html(
      "li",
      {},
      svg("svg", { class: "board", viewBox: "0 0 100 100", "aria-hidden": "true" }, ...drawing),
      label,
    );
  return html(
    "ul",
    { class: "legend keys" },
    key("six on top", restingDie([0, 0], "TOP")),
    key("six to the north", restingDie([0, 0], "NORTH")),
    key("six underneath", restingDie([0, 0], "BOTTOM")),
    key("iron", restingDie([0, 0], "IRON")),
    key("Rossi", svg("g", { transform: "scale(2.4) translate(-62 4)" }, rossiAt([0, 0]))),
    key(
      "his group",
      square([0, 0], "reach"),
      cube(() => ({}), [[0, 0]]),
    ),
  );
}
