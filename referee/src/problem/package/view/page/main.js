// Starts a page of a package's results. A result opens as panels of text.

import { html } from "../../../../report/html/scripts/dom.js";
import { resultFrame, startGridPage } from "../../../../report/html/scripts/grid.js";
import { stderrPanel } from "../../../../report/html/scripts/player.js";

/** @import { GridData, Story } from "../../../../report/html/scripts/data.js" */
/** @typedef {Story & { panels: [heading: string, text: string][] }} PanelStory */

/**
 * @param {GridData<{ stories: PanelStory[] }>} data
 * @param {number} solver
 * @param {number} place
 */
function panelFilm(data, solver, place) {
  const entry = data.cases[place]?.results[solver];
  if (!entry) return undefined;
  const [verdict, index] = entry;
  const film = resultFrame(data, solver, place, entry);
  if (index === null) return film;
  const { message, panels, stderr } = data.replays.stories[index];
  const sections = panels.map(([heading, text]) =>
    html("section", { class: "stderr" }, html("h3", {}, heading), html("pre", { tabindex: 0 }, text)),
  );
  const stage = [
    html("p", { class: `reason-given ${data.marks[verdict].tone}` }, message || verdict),
    html("div", { class: "panels" }, ...sections),
    ...stderrPanel(stderr),
  ];
  return { ...film, stage };
}

startGridPage({}, panelFilm);
