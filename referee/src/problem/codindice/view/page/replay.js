// The replay of one CodinDice result: the solver's answer beside a shortest one, roll for roll.

import { DIRECTIONS, PuzzleBoard, SIXES, positionsAlong, puzzleLegend } from "./puzzle-board.js";
import { count, html } from "../../../../report/html/scripts/dom.js";
import { markStep } from "../../../../report/html/scripts/player.js";

/** @import { GridData, Start, Step, Story } from "./data.js" */
/** @import { Scene } from "../../../../report/html/scripts/player.js" */

const ROLL_MILLISECONDS = 420;

/** One list of rolls, with its board. */
class Lane {
  #board = new PuzzleBoard();
  #caption = html("p", { class: "caption", "aria-live": "polite" });
  #list = html("div", { class: "moves" });
  #rolls;
  #positions;
  #story;

  /**
   * @param {string} title
   * @param {Start} start
   * @param {Step[]} track
   * @param {Pick<Story, "rolls" | "rollsGiven" | "refused" | "failedRoll"> & { verdict?: string, ending: string, tone: string }} story
   */
  constructor(title, start, track, story) {
    this.#story = story;
    this.#positions = positionsAlong(start, track);
    this.#rolls = story.refused ? [...track, story.refused] : track;
    this.steps = this.#rolls.length;
    this.#rolls.forEach(([die, direction], index) => {
      const { name, arrow } = DIRECTIONS[direction];
      const look = index + 1 === story.failedRoll ? story.tone : "";
      const attributes = {
        "data-step": index + 1,
        class: look,
        title: `Roll ${index + 1}: ${die} ${name}`,
        tabindex: -1,
      };
      this.#list.append(html("button", attributes, `${die}${arrow}`));
    });
    const heading = html("h3", {}, title, html("small", {}, lengthOf(story, this.steps)));
    this.element = html(
      "section",
      { class: "lane" },
      heading,
      this.#board.element,
      this.#caption,
      this.#list,
    );
  }

  /**
   * @param {number} wanted
   * @param {number} progress
   */
  draw(wanted, progress) {
    const step = Math.min(wanted, this.steps);
    const [from, to] = [this.#positions[step - 1], this.#positions[step]];
    if (progress < 1) {
      if (wanted === step && from && to) this.#board.roll(from, to, progress);
      return;
    }
    const { refused, failedRoll, ending, tone } = this.#story;
    const isFault = step === failedRoll;
    if (to) this.#board.rest(to, { from, look: isFault ? tone : "" });
    else this.#board.rest(from, { refused });

    const isOver = step === this.steps;
    const outcome = isFault
      ? to
        ? "The optimum is lost here."
        : "This breaks a rule."
      : isOver
        ? ending
        : "";
    this.#caption.className = `caption ${isFault || (isOver && ending) ? tone : ""}`;
    this.#caption.replaceChildren(...this.#told(step), " ", html("b", {}, outcome));
    markStep(this.#list, step);
  }

  /** @param {number} step */
  #told(step) {
    if (step === 0) return ["The start."];
    const [die, direction] = this.#rolls[step - 1];
    const roll = [`Roll ${step}: `, html("code", {}, `${die} ${DIRECTIONS[direction].name}`)];
    if (step === this.#positions.length) return [...roll, "."];
    const [before, after] = [step - 1, step].map((index) => SIXES[this.#positions[index].dice[die][1]]);
    return [...roll, before === after ? `, six stays ${after}.` : `, six ${before} → ${after}.`];
  }
}

/**
 * @param {Pick<Story, "rolls" | "rollsGiven" | "failedRoll"> & { verdict?: string }} story
 * @param {number} shown
 */
function lengthOf({ rolls, rollsGiven, failedRoll, verdict }, shown) {
  if (rolls === null) return "no answer was judged";
  const words = rolls > shown ? `the first ${shown} of ${rolls} rolls` : count(rolls, "roll");
  if (verdict === "bad-output") return `${words}, then a line that is not a roll`;
  if (verdict !== "illegal-roll") return words;
  return `${rollsGiven ? `${count(rollsGiven, "roll")}, ` : ""}stopped at roll ${failedRoll}`;
}

/**
 * @param {GridData} data
 * @param {Story} story
 * @param {string} verdict
 * @returns {Scene}
 */
export function puzzleScene({ marks, replays: { starts, tracks } }, story, verdict) {
  const { tone } = marks[verdict];
  const [start, answer, shortest] = [starts[story.start], tracks[story.answer], tracks[story.shortest]];
  const isWhole = story.rolls === answer.length;
  const endings = {
    accepted: "Solved, in the fewest rolls.",
    "not-shortest": "Solved, but late.",
    unsolved: "The answer ends, unsolved.",
    "bad-output": "The next line is not a roll.",
  };
  const ending = (isWhole && new Map(Object.entries(endings)).get(verdict)) || "";
  const isJudged = story.rolls !== null;
  /** @type {Lane[]} */
  const lanes = [];
  if (isJudged || shortest.length === 0) {
    lanes.push(
      new Lane(isJudged ? "The answer" : "The board", start, answer, { ...story, verdict, ending, tone }),
    );
  }
  if (shortest.length > 0) {
    lanes.push(
      new Lane("A shortest solution", start, shortest, {
        rolls: shortest.length,
        ending: "Solved.",
        tone: "good",
      }),
    );
  }
  const fault = story.failedRoll ?? (ending && tone === "bad" ? answer.length : Infinity);
  return {
    stage: [html("div", { class: "lanes" }, ...lanes.map((lane) => lane.element)), puzzleLegend()],
    duration: () => ROLL_MILLISECONDS,
    steps: Math.max(...lanes.map((lane) => lane.steps)),
    fault: fault > 0 && fault <= lanes[0].steps ? fault : undefined,
    draw: (step, progress) => lanes.forEach((lane) => lane.draw(step, progress)),
  };
}
