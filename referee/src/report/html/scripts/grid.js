// The solver-by-case grid. Rows are added as the reader scrolls, so a run of any size opens at once.

import { bindControls, queryOf } from "./address.js";
import { byId, count, html } from "./dom.js";
import { GridSelection, isFailure } from "./selection.js";

/** @import { GridData } from "./data.js" */

const CELLS_AT_A_TIME = 3000;
/** With more solvers than this, a cell has room for its sign alone. */
const MOST_WIDE_COLUMNS = 6;

/**
 * Where a result's replay is. It holds names, which outlast any order or rank.
 * @param {GridData} data
 * @param {number} solver
 * @param {number} place
 */
export function resultAddress({ solvers, cases }, solver, place) {
  return `#${queryOf({ solver: solvers[solver], case: cases[place].id })}`;
}

export class Grid {
  #table = byId("grid", HTMLTableElement);
  #end = byId("grid-end", HTMLElement);
  #watcher;
  #data;
  #figures;
  /** @type {GridSelection | undefined} */
  selection;
  /** @type {number[]} */
  #solvers = [];
  /** @type {number[]} */
  #places = [];

  /**
   * @param {GridData} data
   * @param {Record<string, string>} figures
   */
  constructor(data, figures) {
    this.#data = data;
    this.#figures = figures;
    this.#watcher = new IntersectionObserver(
      (sightings) => sightings.at(-1)?.isIntersecting && this.#addRows(),
      {
        root: byId("grid-scroller", HTMLElement),
        rootMargin: "300px",
      },
    );
    this.#table.addEventListener("keydown", (event) => this.#moveFocus(event));
    bindControls(byId("grid-controls", HTMLFormElement), (controls) =>
      this.#draw(new GridSelection(data, controls)),
    );
  }

  /** @param {GridSelection} selection */
  #draw(selection) {
    this.selection = selection;
    this.#places = selection.places;
    this.#solvers = selection.solvers;
    const { cases, solvers, headings: names } = this.#data;
    const isEmpty = this.#places.length === 0;
    /** @param {number} solver */
    const solverHeading = (solver) =>
      html("th", { scope: "col", class: "solver", title: solvers[solver] }, html("span", {}, names[solver]));
    const headings = html(
      "tr",
      {},
      html("th", { scope: "col" }, "Case"),
      ...Object.values(this.#figures).map((name) => html("th", { scope: "col", class: "figure" }, name)),
      ...this.#solvers.map(solverHeading),
      html("th", { scope: "col", class: "reason" }, this.#solvers.length === 1 ? "Reason" : ""),
    );
    this.#table.className = this.#solvers.length > MOST_WIDE_COLUMNS ? "compact" : "wide";
    this.#table.style.setProperty("--solvers", String(this.#solvers.length));
    this.#table.hidden = isEmpty;
    this.#table.replaceChildren(html("thead", {}, headings), html("tbody"));
    this.#end.textContent = isEmpty ? "No result matches." : "";
    byId("grid-count", HTMLElement).textContent = `${this.#places.length} of ${count(cases.length, "case")}`;
    byId("grid-scroller", HTMLElement).scrollTop = 0;
    this.#addRows();
    this.#table.querySelector("a")?.setAttribute("tabindex", "0");
  }

  #addRows() {
    const body = this.#table.tBodies[0];
    const drawn = body.rows.length;
    const places = this.#places.slice(drawn, drawn + Math.ceil(CELLS_AT_A_TIME / (this.#solvers.length + 4)));
    body.append(...places.map((place) => this.#row(place)));
    // Watching afresh reports the end again if it is still in sight.
    this.#watcher.disconnect();
    if (body.rows.length < this.#places.length) this.#watcher.observe(this.#end);
  }

  /** @param {number} place */
  #row(place) {
    const row = this.#data.cases[place];
    const reason = this.#solvers.length === 1 ? this.#reason(this.#solvers[0], place) : "";
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("span", {}, row.id)),
      ...Object.keys(this.#figures).map((key) =>
        html("td", { class: "figure" }, String(Reflect.get(row, key) ?? "–")),
      ),
      ...this.#solvers.map((solver) => this.#cell(solver, place)),
      html("td", { class: "reason", title: reason }, reason),
    );
  }

  /**
   * @param {number} solver
   * @param {number} place
   */
  #reason(solver, place) {
    const { cases, problems, replays } = this.#data;
    const story = cases[place].results[solver]?.[1];
    return typeof story === "number" ? replays.stories[story].message : (problems[solver]?.message ?? "");
  }

  /**
   * @param {number} solver
   * @param {number} place
   */
  #cell(solver, place) {
    const { id, results } = this.#data.cases[place];
    const entry = results[solver];
    if (!entry) return html("td", { class: "result", title: "not run" });
    const [verdict, , cost, kind] = entry;
    const change = this.#data.changes[kind ?? -1];
    const { sign, tone } = this.#data.marks[verdict];
    const title = `${this.#data.solvers[solver]} on ${id}: ${verdict}${change ? `, ${change.name}` : ""}`;
    const link = html("a", {
      class: `${tone} ${change?.look ?? ""}`,
      href: resultAddress(this.#data, solver, place),
      title,
      "aria-label": title,
      tabindex: -1,
    });
    if (this.#solvers.length > MOST_WIDE_COLUMNS) link.append(sign);
    else {
      link.append(html("b", {}, sign), cost && !isFailure(entry) ? cost[1] : verdict);
      if (change) link.append(html("small", {}, change.name));
    }
    return html("td", { class: "result" }, link);
  }

  /**
   * The grid is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  #moveFocus(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const link = event.target;
    if (!move || event.altKey || !(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const row = this.#table.rows[(link.closest("tr")?.rowIndex ?? 0) + move[1]];
    const next = row?.cells[(link.closest("td")?.cellIndex ?? 0) + move[0]]?.querySelector("a");
    if (!next) return;
    link.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }
}
