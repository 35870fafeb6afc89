// Sorts a table when a column's heading is pressed, and filters its rows. Cells without a figure sort last.

import { compareNames } from "./dom.js";

/** @param {HTMLTableElement} table */
export function makeSortable(table) {
  const headings = [...table.rows[0].cells];
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const isAscending = heading.ariaSort !== "ascending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isAscending ? "ascending" : "descending";
      const rows = [...table.tBodies[0].rows];
      rows.sort((one, other) => compareCells(one.cells[column], other.cells[column], isAscending ? 1 : -1));
      table.tBodies[0].append(...rows);
    });
  });
}

/**
 * Shows the rows that hold every word typed.
 * @param {HTMLTableElement} table
 * @param {HTMLInputElement} input
 */
export function makeFilterable(table, input) {
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/);
    for (const row of table.tBodies[0].rows) {
      const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
}

/**
 * @param {HTMLElement} one
 * @param {HTMLElement} other
 * @param {number} sign
 */
function compareCells(one, other, sign) {
  const [first, second] = [one.dataset.value, other.dataset.value];
  if (first && second) return sign * (Number(first) - Number(second));
  if (first || second) return first ? -1 : 1;
  return sign * compareNames(one.textContent, other.textContent);
}
