// Starts the page of a history, which has nothing to replay.

import { startPage } from "./page.js";

startPage(() => undefined);
