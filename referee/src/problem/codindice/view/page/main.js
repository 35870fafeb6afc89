// Starts a page of CodinDice results.

import { startResultsPage } from "../../../../report/html/scripts/results.js";
import { puzzleScene } from "./replay.js";

startResultsPage({ dice: "Dice", optimal: "Optimum" }, puzzleScene);
