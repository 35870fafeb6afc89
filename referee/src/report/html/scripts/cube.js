// Draws a die from above, at rest or tumbling. The perspective is reversed, so that the top and all four sides
// show at once. It is geometry alone: once a die has landed, it is drawn again as the referee says it lies.

import { svg } from "./dom.js";

/** @typedef {[x: number, y: number]} Point In cells, with y towards the foot of the page. */
/** @typedef {[x: number, y: number, z: number]} Vector */
/** @typedef {"top" | "bottom" | "north" | "south" | "east" | "west"} Side */
/** @typedef {{ look?: string, pips?: number, numeral?: number }} Paint */

/** A cell's width in the drawing's units. */
export const CELL = 100;

const HALF_WIDTH = 35;
const TAPER = 0.24;

/** @type {[Side, outward: Vector, across: Vector, along: Vector][]} */
const SIDES = [
  ["top", [0, 0, 1], [1, 0, 0], [0, 1, 0]],
  ["bottom", [0, 0, -1], [-1, 0, 0], [0, 1, 0]],
  ["north", [0, -1, 0], [0, 0, -1], [1, 0, 0]],
  ["south", [0, 1, 0], [0, 0, 1], [1, 0, 0]],
  ["east", [1, 0, 0], [0, 0, -1], [0, 1, 0]],
  ["west", [-1, 0, 0], [0, 0, 1], [0, 1, 0]],
];

/** @type {Point[]} */
// prettier-ignore
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/** @type {Point[][]} For each number, where its pips are. */
// prettier-ignore
const PIPS = [
  [],
  [[0, 0]],
  [[-1, 1], [1, -1]],
  [[-1, 1], [0, 0], [1, -1]],
  CORNERS,
  [...CORNERS, [0, 0]],
  [...CORNERS, [-1, 0], [1, 0]],
];

const PIP_OUTLINE = Array.from({ length: 20 }, (_, index) => (index * Math.PI) / 10);

/**
 * The centre of a cell, as the value of a `transform`.
 * @param {Point} cell
 */
export function at([x, y]) {
  return `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})`;
}

/**
 * A die that lay on the first cell of `path`, and has rolled `progress` of the way along it.
 * @param {(side: Side) => Paint} paint what was on each side before it rolled
 * @param {Point[]} path
 * @param {number} progress from 0 to 1
 */
export function cube(paint, path, progress = 0) {
  const rolled = progress * (path.length - 1);
  const tips = path.slice(1, Math.ceil(rolled) + 1).map(([x, y], index) => ({
    dx: x - path[index][0],
    dy: y - path[index][1],
    part: Math.min(1, rolled - index),
  }));
  /** @param {Vector} vector */
  const turned = (vector) => tips.reduce(tipped, vector);
  const faces = SIDES.flatMap(([side, ...axes]) => cubeFace(paint(side), axes.map(turned)));
  const x = tips.reduce((sum, { dx, part }) => sum + dx * part, path[0][0]);
  const y = tips.reduce((sum, { dy, part }) => sum + dy * part, path[0][1]);
  const lift = 1 + 0.12 * Math.sin(Math.PI * (rolled % 1));
  return svg("g", { transform: `${at([x, y])} scale(${lift})` }, ...faces);
}

/**
 * @param {Vector} vector
 * @param {{ dx: number, dy: number, part: number }} tip a part of a quarter turn towards a neighbouring cell
 * @returns {Vector}
 */
function tipped([x, y, z], { dx, dy, part }) {
  const [cos, sin] = [Math.cos((part * Math.PI) / 2), Math.sin((part * Math.PI) / 2)];
  const ahead = x * dx + y * dy;
  const gained = ahead * cos + z * sin - ahead;
  return [x + gained * dx, y + gained * dy, z * cos - ahead * sin];
}

/**
 * @param {Paint} paint
 * @param {Vector[]} axes
 * @returns {SVGElement[]} nothing, if the face is turned away
 */
function cubeFace({ look = "", pips = 0, numeral }, [outward, across, along]) {
  if (outward[2] <= -TAPER) return [];
  /** @param {Point} place from -1 to 1 each way on the face */
  const projected = ([u, v]) => {
    const [x, y, z] = outward.map((out, axis) => out + u * across[axis] + v * along[axis]);
    return [x, y].map((length) => ((length * HALF_WIDTH) / (1 + TAPER * z)).toFixed(2));
  };
  /** @param {Point[]} places */
  const outline = (places) => `M${places.map(projected).join(" ")}Z`;
  /** @param {Point} pip */
  const pipOutline = ([u, v]) =>
    outline(PIP_OUTLINE.map((angle) => [0.56 * u + 0.2 * Math.cos(angle), 0.56 * v + 0.2 * Math.sin(angle)]));
  const shade = 0.11 * (1 - outward[2]) + 0.03 * outward[0] + 0.06 * outward[1];
  const [x, y] = projected([0, 0]);
  const isNumbered = numeral !== undefined && outward[2] < 0.7;
  return [
    svg(
      "g",
      { class: `face ${look}` },
      svg("path", { class: "paint", d: outline(CORNERS) }),
      svg("path", { class: "shade", d: outline(CORNERS), opacity: Math.max(0, shade).toFixed(2) }),
      isNumbered
        ? svg("text", { x, y }, String(numeral))
        : svg("path", { class: "pips", d: PIPS[pips].map(pipOutline).join("") }),
    ),
  ];
}
