// What the boards of both games share: the squares, their coordinates, and the marks that show a move.

import { CELL, at } from "./cube.js";
import { svg } from "./dom.js";

/** @import { Point } from "./cube.js" */

const MARGIN = 30;

/**
 * An empty board, and the layer to draw on.
 * @param {string[]} columns their names, from the left
 * @param {string[]} rows their names, from the top
 */
export function emptyBoard(columns, rows) {
  const width = columns.length * CELL;
  const squares = rows.flatMap((_, y) =>
    columns.map((_, x) => square([x, y], (x + y) % 2 ? "square odd" : "square")),
  );
  /** @type {(x: number, y: number, name: string) => SVGElement} */
  const label = (x, y, name) => svg("text", { class: "coordinate", x, y }, name);
  const layer = svg("g");
  const element = svg(
    "svg",
    {
      class: "board",
      role: "img",
      viewBox: `${-MARGIN} ${-MARGIN} ${width + 1.5 * MARGIN} ${width + 1.5 * MARGIN}`,
    },
    ...squares,
    ...columns.map((name, x) => label((x + 0.5) * CELL, -MARGIN / 2, name)),
    ...rows.map((name, y) => label(-MARGIN / 2, (y + 0.5) * CELL, name)),
    layer,
  );
  return { element, layer };
}

/**
 * @param {Point} cell
 * @param {string} look
 */
export function square([x, y], look) {
  return svg("rect", { class: look, x: x * CELL, y: y * CELL, width: CELL, height: CELL });
}

/**
 * An arrow from the middle of a path's first cell, through the others, to the edge of its last.
 * @param {Point[]} path
 * @param {string} look
 */
export function trail(path, look) {
  if (path.length < 2) return svg("g");
  const [[fromX, fromY], [toX, toY]] = path.slice(-2);
  const centres = path.slice(0, -1).map((cell) => cell.map((place) => (place + 0.5) * CELL));
  const angle = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  return svg(
    "g",
    { class: `trail ${look}` },
    svg("polyline", { points: centres.join(" ") }),
    svg("circle", { r: 9, transform: at(path[0]) }),
    svg(
      "g",
      { transform: `${at([fromX, fromY])} rotate(${angle})` },
      svg("polyline", { points: "0,0 30,0" }),
      svg("polygon", { points: "26,-15 49,0 26,15" }),
    ),
  );
}

/**
 * A cross, where a move was refused.
 * @param {Point} place
 */
export function refusal(place) {
  const cross = svg("path", { d: "M-6,-6 6,6M-6,6 6,-6" });
  return svg("g", { class: "refusal", transform: at(place) }, svg("circle", { r: 14 }), cross);
}
