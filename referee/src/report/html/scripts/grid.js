// The solver-by-case grid. Rows are added as the reader scrolls, so a run of any size opens at once.

import { byId, compareNames, count, html } from "./dom.js";
import { embedded, startPage } from "./page.js";

/** @import { Entry, GridData, Row } from "./data.js" */

const CELLS_AT_A_TIME = 3000;
/** With more solvers than this, a cell has room for its sign alone. */
const MOST_WIDE_COLUMNS = 6;

/** @param {Entry | null} entry */
function isFailure(entry) {
  return entry !== null && entry[0] !== "accepted";
}

/**
 * Where a result's replay is. It counts from 1, since people pass links on.
 * @param {number} solver
 * @param {number} place
 */
function resultAddress(solver, place) {
  return `#solver-${solver + 1}-case-${place + 1}`;
}

/**
 * The window of one result, with nothing on its stage but a note.
 * @param {GridData} data
 * @param {number} solver
 * @param {number} place
 * @param {Entry} entry
 * @returns {import("./player.js").Film}
 */
export function resultFrame(data, solver, place, [verdict, , cost]) {
  const { sign, tone } = data.marks[verdict];
  const failures = [...data.cases.keys()].filter((other) => isFailure(data.cases[other].results[solver]));
  /** @param {number | undefined} other */
  const address = (other) => (other === undefined ? undefined : resultAddress(solver, other));
  return {
    title: [html("span", { class: `badge ${tone}` }, `${sign} ${verdict}`), data.cases[place].id],
    facts: [data.solvers[solver], ...(cost ? [`CPU ${cost[1]}`, `wall ${cost[2]}`, cost[3]] : [])],
    neighbours:
      failures.length === 0
        ? []
        : [
            ["‹ Previous failure", address(failures.findLast((other) => other < place))],
            ["Next failure ›", address(failures.find((other) => other > place))],
          ],
    stage: [
      html(
        "p",
        { class: "note" },
        "This page had no room for this replay. To see it, run this solver alone, or use --filter.",
      ),
    ],
    steps: 0,
    duration: () => 0,
    draw: () => {},
  };
}

/**
 * Starts a page whose results, if it has any, are in a grid.
 * @template {GridData} Data
 * @param {Record<string, string>} figures the keys of a case's own figures, and their headings
 * @param {(data: Data, solver: number, place: number) => import("./player.js").Film | undefined} filmOf
 */
export function startGridPage(figures, filmOf) {
  const data = embedded("grid-data");
  if (data) new Grid(data, figures);
  startPage((address) => {
    const result = /^#solver-(\d+)-case-(\d+)$/.exec(address);
    return result && data ? filmOf(data, Number(result[1]) - 1, Number(result[2]) - 1) : undefined;
  });
}

class Grid {
  #table = byId("grid", HTMLTableElement);
  #end = byId("grid-end", HTMLElement);
  #watcher;
  #data;
  #figures;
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
    byId("grid-controls", HTMLElement).addEventListener("input", () => this.#draw());
    this.#table.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.#draw();
  }

  #choose() {
    const { cases, solvers } = this.#data;
    /** @type {(id: string, names: string[]) => number[]} */
    const matching = (id, names) => {
      const wanted = byId(id, HTMLInputElement).value.trim().toLowerCase();
      return [...names.keys()].filter((index) => names[index].toLowerCase().includes(wanted));
    };
    let columns = matching("solver-filter", solvers);
    let places = matching(
      "case-filter",
      cases.map((row) => row.id),
    );
    /** @param {Row} row */
    const failuresOn = (row) => columns.filter((solver) => isFailure(row.results[solver])).length;
    const failuresBy = solvers.map(
      (_, solver) => places.filter((place) => isFailure(cases[place].results[solver])).length,
    );
    if (byId("failures-only", HTMLInputElement).checked) {
      places = places.filter((place) => failuresOn(cases[place]) > 0);
      columns = columns.filter((solver) => failuresBy[solver] > 0);
    }

    /** @type {Record<string, (row: Row) => number>} */
    const caseKeys = {
      given: () => 0,
      failures: (row) => -failuresOn(row),
      time: (row) => -columns.reduce((sum, solver) => sum + (row.results[solver]?.[2]?.[0] ?? 0), 0),
    };
    for (const key of Object.keys(this.#figures))
      caseKeys[key] = (row) => Reflect.get(row, key) ?? Number.MAX_VALUE;
    /** @type {Record<string, (one: number, other: number) => number>} */
    const solverOrders = {
      given: () => 0,
      failures: (one, other) => failuresBy[other] - failuresBy[one],
      name: (one, other) => compareNames(solvers[one], solvers[other]),
    };
    const keys = cases.map(caseKeys[byId("case-order", HTMLSelectElement).value]);
    this.#places = places.sort((one, other) => keys[one] - keys[other]);
    this.#solvers = columns.sort(solverOrders[byId("solver-order", HTMLSelectElement).value]);
  }

  #draw() {
    this.#choose();
    const { cases, solvers } = this.#data;
    const isEmpty = this.#places.length === 0 || this.#solvers.length === 0;
    /** @param {string} name */
    const solverHeading = (name) =>
      html("th", { scope: "col", class: "solver", title: name }, html("span", {}, name));
    const headings = html(
      "tr",
      {},
      html("th", { scope: "col" }, "Case"),
      ...Object.values(this.#figures).map((name) => html("th", { scope: "col", class: "figure" }, name)),
      ...this.#solvers.map((solver) => solverHeading(solvers[solver])),
      html("th", { scope: "col", class: "reason" }, this.#solvers.length === 1 ? "Reason" : ""),
    );
    this.#table.className = this.#solvers.length > MOST_WIDE_COLUMNS ? "compact" : "wide";
    this.#table.style.setProperty("--solvers", String(this.#solvers.length));
    this.#table.hidden = isEmpty;
    this.#table.replaceChildren(html("thead", {}, headings), html("tbody"));
    this.#end.textContent = isEmpty ? "No result matches." : "";
    byId("grid-count", HTMLElement).textContent =
      `${isEmpty ? 0 : this.#places.length} of ${count(cases.length, "case")}`;
    if (isEmpty) this.#places = [];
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
    const { id, results } = row;
    const story = this.#solvers.length === 1 ? results[this.#solvers[0]]?.[1] : null;
    const reason = typeof story === "number" ? this.#data.replays.stories[story].message : "";
    return html(
      "tr",
      {},
      html("th", { scope: "row", title: id }, id),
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
  #cell(solver, place) {
    const { id, results } = this.#data.cases[place];
    const entry = results[solver];
    if (!entry) return html("td", { class: "result", title: "not run" });
    const [verdict, , cost] = entry;
    const { sign, tone } = this.#data.marks[verdict];
    const title = `${this.#data.solvers[solver]} on ${id}: ${verdict}`;
    const link = html("a", {
      class: tone,
      href: resultAddress(solver, place),
      title,
      "aria-label": title,
      tabindex: -1,
    });
    if (this.#solvers.length > MOST_WIDE_COLUMNS) link.append(sign);
    else link.append(html("b", {}, sign), cost && !isFailure(entry) ? cost[1] : verdict);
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
