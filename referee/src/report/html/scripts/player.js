// The replay window and its controls: step, play, scrub and jump, by mouse or keyboard. It knows no game.

import { byId, html } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {Node[]} stage
 * @property {number} steps
 * @property {number} [fault] the step at which playing stops
 * @property {(step: number) => number} duration the milliseconds that the move to a step takes
 * @property {(step: number, progress: number) => void} draw shows the move to a step, part of the way or whole
 */

/**
 * @typedef {object} Frame
 * @property {(Node | string)[]} title
 * @property {string[]} facts
 * @property {[label: string, address: string | undefined][]} neighbours
 */

/** @typedef {Frame & Scene} Film */

/** Of a scene in which nothing moves. */
export const STILL = { steps: 0, duration: () => 0, draw: () => {} };

const REST_MILLISECONDS = 260;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  dialog = byId("replay", HTMLDialogElement);
  #timeline = byId("timeline", HTMLInputElement);
  /** @type {Film | undefined} */
  #film;
  #step = 0;
  #isPlaying = false;
  #frame = 0;

  constructor() {
    /** @type {[button: string, key: string, action: () => void][]} */
    const actions = [
      ["to-start", "Home", () => this.#go(0)],
      ["step-back", "ArrowLeft", () => this.#go(this.#step - 1)],
      ["play", " ", () => this.#togglePlaying()],
      ["step-on", "ArrowRight", () => this.#go(this.#step + 1)],
      ["to-end", "End", () => this.#go(Infinity)],
      ["to-fault", "f", () => this.#go(this.#film?.fault ?? this.#step)],
    ];
    for (const [button, , action] of actions) byId(button, HTMLElement).addEventListener("click", action);
    this.dialog.addEventListener("keydown", (event) => {
      const pressed = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const action = actions.find(([, key]) => key === pressed)?.[2];
      const pressesButton = pressed === " " && event.target instanceof HTMLButtonElement;
      if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
    this.dialog.addEventListener("click", ({ target }) => {
      const step = target instanceof Element && target.closest("[data-step]")?.getAttribute("data-step");
      if (!step) return;
      this.dialog.focus();
      this.#go(Number(step));
    });
    this.#timeline.addEventListener("input", () => this.#go(this.#timeline.valueAsNumber));
    this.dialog.addEventListener("close", () => this.#go(this.#step));
    byId("replay-close", HTMLElement).addEventListener("click", () => this.dialog.close());
  }

  /** @param {Film} film */
  show(film) {
    this.#film = film;
    const links = film.neighbours.map(([label, href]) => html("a", href ? { href } : {}, label));
    byId("replay-title", HTMLElement).replaceChildren(...film.title);
    byId("replay-facts", HTMLElement).replaceChildren(...film.facts.map((fact) => html("li", {}, fact)));
    byId("replay-neighbours", HTMLElement).replaceChildren(...links);
    byId("replay-stage", HTMLElement).replaceChildren(...film.stage);
    byId("replay-controls", HTMLElement).hidden = film.steps === 0;
    byId("to-fault", HTMLElement).hidden = film.fault === undefined;
    this.#timeline.max = String(film.steps);
    if (!this.dialog.open) this.dialog.showModal();
    this.dialog.focus();
    byId("replay-stage", HTMLElement).scrollTop = 0;
    this.#step = 0;
    this.#go(0);
  }

  #togglePlaying() {
    if (this.#isPlaying) return this.#go(this.#step);
    if (this.#step === this.#film?.steps) this.#go(0);
    this.#go(this.#step + 1, true);
  }

  /**
   * Dice tumble to a neighbouring step, and jump to any other.
   * @param {number} wanted
   */
  #go(wanted, playOn = false) {
    const film = this.#film;
    if (!film) return;
    const [from, to] = [this.#step, Math.max(0, Math.min(film.steps, wanted))];
    this.#step = to;
    this.#isPlaying = playOn && to !== film.steps && to !== film.fault;
    this.#timeline.valueAsNumber = to;
    byId("step-count", HTMLElement).textContent = `${to} / ${film.steps}`;
    byId("play", HTMLElement).textContent = this.#isPlaying ? "Pause" : "Play";

    const move = Math.max(from, to);
    const duration = Math.abs(to - from) === 1 ? film.duration(move) : 0;
    const began = performance.now();
    let hasLanded = false;
    const tick = () => {
      const elapsed = performance.now() - began;
      if (elapsed < duration && !stillness.matches) {
        film.draw(move, to > from ? elapsed / duration : Math.min(0.999, 1 - elapsed / duration));
      } else if (!hasLanded) {
        hasLanded = true;
        film.draw(to, 1);
      }
      if (this.#isPlaying && elapsed >= duration + REST_MILLISECONDS) this.#go(to + 1, true);
      else if (this.#isPlaying || !hasLanded) this.#frame = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.#frame);
    tick();
  }
}

/**
 * Marks the button of a step in a list of moves, and scrolls that list alone to show it.
 * @param {HTMLElement} list
 * @param {number} step
 */
export function markStep(list, step) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelector(`[data-step="${step}"]`);
  if (current instanceof HTMLElement) {
    current.ariaCurrent = "step";
    list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  } else if (step === 0) {
    list.scrollTop = 0;
  }
}

/**
 * What a link opens when the page does not hold its replay.
 * @param {string} title
 * @param {string} notice
 * @returns {Film}
 */
export function noticeFilm(title, notice) {
  return {
    ...STILL,
    title: [title],
    facts: [],
    neighbours: [],
    stage: [html("p", { class: "note" }, notice)],
  };
}

/**
 * @param {string} heading
 * @param {(Node | string)[]} text
 */
export function textPanel(heading, ...text) {
  return html("section", { class: "panel" }, html("h3", {}, heading), html("pre", { tabindex: 0 }, ...text));
}

/**
 * It opens at its last line.
 * @param {string} heading
 * @param {string} text
 */
export function stderrPanel(heading, text) {
  const panel = textPanel(heading, text);
  panel.classList.add("stderr");
  return panel;
}
