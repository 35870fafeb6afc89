// The curve of a review: the first player's lead after each move, with a dot on each mistake.

import { html, svg } from "../../../report/html/scripts/dom.js";

/** @import { Opinion } from "./data.js" */

/** A greater lead, in dice, stands for a forced win, which is drawn at the edge. */
const GREATEST_LEAD = 16;

export class ScoreCurve {
  #review;
  #now;
  #words = html("span", { class: "opinion" });

  /** @param {Opinion[]} review */
  constructor(review) {
    const leads = review.map(({ lead }) => lead);
    const reach = 1 + Math.ceil(Math.max(1, ...leads.map(Math.abs).filter((lead) => lead <= GREATEST_LEAD)));
    const heights = leads.map((lead) => -Math.max(-1, Math.min(1, lead / reach)));
    const points = heights.map((height, index) => `${index + 1},${height}`).join(" ");
    const columns = leads.map((_, index) =>
      svg("rect", { "data-step": index + 1, x: index + 0.5, y: -1.2, width: 1, height: 2.4 }),
    );
    const dots = heights
      .map((height, index) => svg("path", { class: "mistake", d: `M${index + 1},${height}h0` }))
      .filter((_, index) => review[index].mistake);
    const legend = "Up is a lead for light. Dots are mistakes.";
    this.#review = review;
    this.#now = svg("path", { class: "now" });
    const chart = svg(
      "svg",
      {
        viewBox: `0 -1.2 ${leads.length + 1} 2.4`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": legend,
      },
      ...columns,
      svg("polygon", { class: "area", points: `1,0 ${points} ${leads.length},0` }),
      svg("path", { class: "level", d: `M0,0H${leads.length + 1}` }),
      svg("polyline", { class: "lead", points }),
      this.#now,
      ...dots,
    );
    const caption = html("figcaption", {}, this.#words, html("span", { class: "hint" }, legend));
    this.element = html("figure", { class: "curve" }, chart, caption);
  }

  /** @param {number} step */
  show(step) {
    const opinion = this.#review[step - 1];
    this.#now.setAttribute("d", `M${step},-1.2V1.2`);
    this.#words.replaceChildren(
      opinion ? `Review: ${opinion.words}.` : "Review",
      html("b", {}, opinion?.mistake ? ` The move ${opinion.mistake}.` : ""),
    );
  }
}
