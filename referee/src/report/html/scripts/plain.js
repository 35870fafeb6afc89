// Starts a page that has nothing to replay.

import { startPage } from "./page.js";

startPage(() => undefined);
