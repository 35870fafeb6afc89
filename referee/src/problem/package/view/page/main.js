// Starts a page of a package's results. A result opens as panels of text.

import { html } from "../../../../report/html/scripts/dom.js";
import { STILL, textPanel } from "../../../../report/html/scripts/player.js";
import { startResultsPage } from "../../../../report/html/scripts/results.js";

/** @import { GridData, Story } from "../../../../report/html/scripts/data.js" */
/** @typedef {Story & { panels: [heading: string, text: string][] }} PanelStory */

/**
 * @param {GridData<{ stories: PanelStory[] }>} data
 * @param {PanelStory} story
 * @param {string} verdict
 */
function panelScene({ marks }, { message, panels }, verdict) {
  const sections = panels.map(([heading, text]) => textPanel(heading, text));
  const outcome = message ? [] : [html("p", { class: `reason-given ${marks[verdict].tone}` }, verdict)];
  return { ...STILL, stage: [...outcome, html("div", { class: "panels" }, ...sections)] };
}

startResultsPage({}, panelScene);
