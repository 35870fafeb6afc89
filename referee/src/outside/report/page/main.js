// Starts the page of a tournament under an outside referee. A game opens as text: each turn, and the referee's log.

import { html } from "../../../report/html/scripts/dom.js";
import { markStep, stderrPanel, textPanel } from "../../../report/html/scripts/player.js";
import { startTournament } from "../../../tournament/report/page/list.js";

/** @import { Film } from "../../../report/html/scripts/player.js" */
/** @import { Bot } from "../../../tournament/report/page/data.js" */
/** @import { Game, Turn } from "./data.js" */

/**
 * @param {Game} game
 * @param {Bot[]} bots
 * @param {(Game | undefined)[]} neighbours the games before and after it
 * @returns {Film}
 */
function textFilm(game, bots, neighbours) {
  const { turns, forfeits, log, command } = game;
  const names = game.players.map((bot, seat) => `${bots[bot].short} (seat ${seat})`);
  const tone = forfeits.length > 0 || game.ranks.length === 0 ? "bad" : "idle";
  const faults = forfeits.map(([, turn]) => turn);
  const buttons = turns.map((_, index) =>
    html(
      "button",
      { "data-step": index + 1, class: faults.includes(index + 1) ? "bad" : "" },
      `${index + 1}`,
    ),
  );
  const list = html("div", { class: "moves" }, ...buttons);
  const shown = html("div", { class: "turn" });
  const [previous, next] = neighbours.map((other) => other && `#game-${other.number}`);
  return {
    title: [html("span", { class: `badge ${tone}` }, game.ending), `Game ${game.number}`],
    facts: [names.join(" against "), ...(game.seed ? [`seed ${game.seed}`] : [])],
    neighbours: [
      ["‹ Previous game", previous],
      ["Next game ›", next],
    ],
    stage: [
      html("p", { class: `outcome ${tone}` }, game.outcome),
      ...(turns.length > 0 ? [list, shown] : []),
      ...(log ? [stderrPanel("The referee's log", log)] : []),
      ...(command ? [textPanel("To play it again", command)] : []),
    ],
    steps: turns.length,
    fault: faults.find((turn) => turn !== null),
    duration: () => 0,
    draw(step) {
      const hint = html(
        "p",
        { class: "caption" },
        "Choose a turn, to see what its bot was sent and answered.",
      );
      shown.replaceChildren(...(step > 0 ? turnPanels(turns[step - 1], step, names) : [hint]));
      markStep(list, step);
    },
  };
}

/**
 * @param {Turn} turn
 * @param {number} number
 * @param {string[]} names
 */
function turnPanels([seat, input, output, stderr, time], number, names) {
  return [
    textPanel(`Turn ${number}: sent to ${names[seat]}`, input),
    textPanel(`Answered (${time})`, output),
    ...(stderr ? [stderrPanel("Its stderr", stderr)] : []),
  ];
}

startTournament(textFilm, (/** @type {Game} */ { players, ranks, forfeits }) =>
  players.map((_, seat) => ({ rank: ranks[seat] ?? NaN, forfeited: forfeits.some(([own]) => own === seat) })),
);
