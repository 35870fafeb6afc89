// Starts a page of CodinDice results.

import { startGridPage } from "../../../../report/html/scripts/grid.js";
import { resultFilm } from "./replay.js";

startGridPage({ dice: "Dice", optimal: "Optimum" }, resultFilm);
