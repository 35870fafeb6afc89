// Starts a page of a package's results. A result opens as panels of text.

import { html } from "../../../../report/html/scripts/dom.js";
import { STILL, textPanel } from "../../../../report/html/scripts/player.js";
import { startResultsPage } from "../../../../report/html/scripts/results.js";

/** @import { GridData, Story } from "../../../../report/html/scripts/data.js" */
/** @typedef {Story & { panels: [heading: string, body: string | Passage][] }} PanelStory */

/**
 * As `panels.rs` writes it.
 * @typedef {object} Passage
 * @property {number} firstLine
 * @property {string[]} above
 * @property {[before: string, token: string, after: string]} marked
 * @property {string[]} below
 * @property {boolean} hasEnded
 */

/** @param {Passage} passage */
function numberedLines({ firstLine, above, marked: [before, token, after], below, hasEnded }) {
  const marked = [before, html("mark", hasEnded ? { class: "end" } : {}, token), after];
  const lines = [...above.map((line) => [line]), marked, ...below.map((line) => [line])];
  return lines.map((line, index) =>
    html("span", { "data-line": firstLine + index }, html("span", {}, ...line)),
  );
}

/**
 * @param {GridData<{ stories: PanelStory[] }>} data
 * @param {PanelStory} story
 * @param {string} verdict
 */
function panelScene({ marks }, { message, panels }, verdict) {
  const sections = panels.map(([heading, body]) =>
    textPanel(heading, ...(typeof body === "string" ? [body] : numberedLines(body))),
  );
  const outcome = message ? [] : [html("p", { class: `reason-given ${marks[verdict].tone}` }, verdict)];
  return { ...STILL, stage: [...outcome, html("div", { class: "panels" }, ...sections)] };
}

startResultsPage({}, panelScene);
