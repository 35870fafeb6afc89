// A page of results: its grid, and the window of one result. A problem supplies only the replay inside it.

import { html } from "./dom.js";
import { Grid, resultAddress } from "./grid.js";
import { embedded, startPage } from "./page.js";
import { STILL, noticeFilm, stderrPanel, textPanel } from "./player.js";
import { isFailure } from "./selection.js";

/** @import { Entry, GridData } from "./data.js" */
/** @import { Frame, Scene } from "./player.js" */
/** @import { GridSelection } from "./selection.js" */

/**
 * @template {GridData} Data
 * @typedef {(data: Data, story: Data["replays"]["stories"][number], verdict: string) => Scene} SceneMaker
 */

/**
 * @template {GridData} Data
 * @param {Record<string, string>} figures the keys of a case's own figures, and their headings
 * @param {SceneMaker<Data>} sceneOf
 */
export function startResultsPage(figures, sceneOf) {
  /** @type {Data | null} */
  const data = embedded("grid-data");
  const grid = data && new Grid(data, figures);
  startPage((address) => {
    const found = data && findResult(data, address);
    if (!found) return undefined;
    if (typeof found === "string") return noticeFilm("No such result", found);
    const [solver, place] = found;
    const entry = data.cases[place]?.results[solver];
    if (!entry) return noticeFilm("No such result", "This page has no result of that solver on that case.");
    return {
      ...resultFrame(data, grid?.selection, found, entry),
      ...resultScene(data, solver, entry, sceneOf),
    };
  });
}

/**
 * The solver and the case that an address names, or why it cannot be followed.
 * @param {GridData} data
 * @param {string} address
 * @returns {[solver: number, place: number] | string | undefined}
 */
function findResult({ solvers, cases, isRanked }, address) {
  const numbers = /^solver-(\d+)-case-(\d+)$/.exec(address);
  if (numbers && isRanked)
    return "This link holds a rank, which may be another student's by now. Choose the result again.";
  if (numbers) return [Number(numbers[1]) - 1, Number(numbers[2]) - 1];
  const names = new URLSearchParams(address);
  const solver = names.get("solver");
  return solver === null
    ? undefined
    : [solvers.indexOf(solver), cases.findIndex(({ id }) => id === names.get("case"))];
}

/**
 * @param {GridData} data
 * @param {GridSelection | undefined} selection
 * @param {[number, number]} result
 * @param {Entry} entry
 * @returns {Frame}
 */
function resultFrame(data, selection, [solver, place], [verdict, , cost, kind]) {
  const { sign, tone } = data.marks[verdict];
  const [previous, next] = (selection?.failuresAround(solver, place) ?? []).map((other) =>
    other === undefined ? undefined : resultAddress(data, solver, other),
  );
  const hasFailures = data.cases.some(({ results }) => isFailure(results[solver]));
  return {
    title: [html("span", { class: `badge ${tone}` }, `${sign} ${verdict}`), data.cases[place].id],
    facts: [
      data.solvers[solver],
      ...(kind === undefined ? [] : [`against the baseline: ${data.changes[kind].name}`]),
      ...(cost ? [`CPU ${cost[1]}`, `wall ${cost[2]}`, cost[3]] : []),
    ],
    neighbours: hasFailures
      ? [
          ["‹ Previous failure", previous],
          ["Next failure ›", next],
        ]
      : [],
  };
}

/**
 * @template {GridData} Data
 * @param {Data} data
 * @param {number} solver
 * @param {Entry} entry
 * @param {SceneMaker<Data>} sceneOf
 * @returns {Scene}
 */
function resultScene(data, solver, [verdict, index], sceneOf) {
  const { tone } = data.marks[verdict];
  /** @param {string} message */
  const reason = (message) => (message ? [html("p", { class: `reason-given ${tone}` }, message)] : []);
  const problem = data.problems[solver];
  if (problem) {
    const log = problem.log ? [textPanel("What the compiler said", problem.log)] : [];
    return { ...STILL, stage: [...reason(problem.message), ...log] };
  }
  if (index === null) {
    const note = "This page had no room for this replay. To see it, run this solver alone, or use --filter.";
    return { ...STILL, stage: [html("p", { class: "note" }, note)] };
  }
  const story = data.replays.stories[index];
  const scene = sceneOf(data, story, verdict);
  const message = verdict === "void" ? `This case counts for nobody: ${story.message}` : story.message;
  const stderr = story.stderr ? [stderrPanel("The end of stderr", story.stderr)] : [];
  // A program that was stopped or died gave no answer to look at, so its stderr tells the most.
  const gaveNoAnswer = tone === "broken" || tone === "limit";
  const evidence = gaveNoAnswer ? [...stderr, ...scene.stage] : [...scene.stage, ...stderr];
  return { ...scene, stage: [...reason(message), ...evidence] };
}
