// The cases and solvers that the grid's controls leave, and their order.

import { compareNames } from "./dom.js";

/** @import { Entry, GridData, Row } from "./data.js" */

/** @param {Entry | null} entry */
export function isFailure(entry) {
  return entry !== null && entry[0] !== "accepted" && entry[0] !== "void";
}

export class GridSelection {
  #data;
  #isWanted;
  /** Every case, shown or not. */
  #order;

  /**
   * @param {GridData} data
   * @param {Record<string, string>} controls
   */
  constructor(data, controls) {
    const { cases, solvers, changes } = data;
    const change = changes.findIndex(({ name }) => name === controls.change);
    /** @param {Entry | null} entry */
    const isWanted = (entry) =>
      (!controls.failures || isFailure(entry)) && (change < 0 || entry?.[3] === change);
    const columns = namedLike(controls.solvers, solvers);
    const places = namedLike(
      controls.cases,
      cases.map((row) => row.id),
    );
    const failuresBy = solvers.map(
      (_, solver) => places.filter((place) => isFailure(cases[place].results[solver])).length,
    );

    const caseOrder = controls["case-order"];
    /** @param {Row} row */
    const keyOf = (row) => {
      const entries = columns.map((solver) => row.results[solver]);
      if (caseOrder === "failures") return -entries.filter(isFailure).length;
      if (caseOrder === "time") return -entries.reduce((sum, entry) => sum + (entry?.[2]?.[0] ?? 0), 0);
      return Reflect.get(row, caseOrder) ?? Number.MAX_VALUE;
    };
    const keys = cases.map(keyOf);
    /** @type {(one: number, other: number) => number} */
    const byKey = (one, other) => keys[one] - keys[other];
    /** @type {Record<string, (one: number, other: number) => number>} */
    const solverOrders = {
      "": () => 0,
      failures: (one, other) => failuresBy[other] - failuresBy[one],
      name: (one, other) => compareNames(solvers[one], solvers[other]),
    };

    this.#data = data;
    this.#isWanted = isWanted;
    this.#order = [...cases.keys()].sort(byKey);
    this.places = places
      .filter((place) => columns.some((solver) => isWanted(cases[place].results[solver])))
      .sort(byKey);
    this.solvers = columns
      .filter((solver) => places.some((place) => isWanted(cases[place].results[solver])))
      .sort(solverOrders[controls["solver-order"]]);
  }

  /**
   * The cases of a solver's failures that are shown above and below `place`, which itself need not be shown.
   * @param {number} solver
   * @param {number} place
   */
  failuresAround(solver, place) {
    const shown = new Set(this.solvers.includes(solver) ? this.places : []);
    /** @param {number} other */
    const isShownFailure = (other) => {
      const entry = this.#data.cases[other].results[solver];
      return shown.has(other) && isFailure(entry) && this.#isWanted(entry);
    };
    const index = this.#order.indexOf(place);
    return [
      this.#order.slice(0, index).findLast(isShownFailure),
      this.#order.slice(index + 1).find(isShownFailure),
    ];
  }
}

/**
 * The indices of the names that hold what was typed.
 * @param {string} typed
 * @param {string[]} names
 */
function namedLike(typed, names) {
  const wanted = typed.trim().toLowerCase();
  return [...names.keys()].filter((index) => names[index].toLowerCase().includes(wanted));
}
