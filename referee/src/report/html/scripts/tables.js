// Sorts a table when a column's heading is pressed, and fits it to a phone. Cells without a figure sort last.

import { setFilter, watchAddress } from "./address.js";
import { compareNames } from "./dom.js";

/**
 * The address holds the column, from 1, with a minus for descending.
 * @param {HTMLTableElement} table
 */
export function makeSortable(table) {
  const key = `sort-${table.closest("section")?.id}`;
  const [headings, rows] = [[...table.rows[0].cells], [...table.tBodies[0].rows]];
  let order = 0;
  headings.forEach((heading, index) => {
    heading.addEventListener("click", () => setFilter(key, String(order === index + 1 ? -order : index + 1)));
  });
  watchAddress(({ filters }) => {
    const wanted = Number(filters.get(key)) || 0;
    if (wanted === order) return;
    order = wanted;
    const column = Math.abs(order) - 1;
    const direction = order > 0 ? "ascending" : "descending";
    headings.forEach((heading, index) => (heading.ariaSort = index === column ? direction : null));
    /** @type {(one: HTMLTableRowElement, other: HTMLTableRowElement) => number} */
    const compare = (one, other) => compareCells(one.cells[column], other.cells[column], Math.sign(order));
    table.tBodies[0].append(...(column in headings ? rows.toSorted(compare) : rows));
  });
}

/**
 * A table that is too wide for a small screen shows each row as a block, with its headings inside.
 * @param {HTMLTableElement} table
 */
export function stackWhenNarrow(table) {
  const headings = [...table.rows[0].cells].map((heading) => heading.textContent);
  for (const row of table.tBodies[0].rows) {
    [...row.cells].forEach((cell, column) => (cell.dataset.heading = headings[column]));
  }
  let fittedWidth = 0;
  const fit = () => {
    if (innerWidth === fittedWidth) return;
    fittedWidth = innerWidth;
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.offsetWidth > (table.parentElement?.clientWidth ?? 0));
  };
  addEventListener("resize", fit);
  fit();
}

/**
 * A row may stop short of the column.
 * @param {HTMLElement | undefined} one
 * @param {HTMLElement | undefined} other
 * @param {number} sign
 */
function compareCells(one, other, sign) {
  if (!one || !other) return Number(!one) - Number(!other);
  const [first, second] = [one.dataset.value, other.dataset.value];
  if (first && second) return sign * (Number(first) - Number(second));
  if (first || second) return first ? -1 : 1;
  return sign * compareNames(one.textContent, other.textContent);
}
