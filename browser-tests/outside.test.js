// The pages of a class's tournament under an outside referee, whose games are shown as text.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { PHONE, assertFitsTheScreen, labelled, open, text, texts } from "./browser.js";
import { referee, script, write } from "./harness.js";

const HOSTILE = "</script><img src=x onerror=alert(1)>";

before(() => {
  script(
    "relay",
    `read _ seed; read _; [ "$seed" = 2 ] && echo broken >&2 && exit 1
     for seat in 0 1; do printf '###Input %s\\n${HOSTILE}\\n###Output %s 1\\n' $seat $seat; read _; done
     echo '###End 0 1'`,
  );
  script("opponent", "read _; echo pass");
  write("class/ana.sh", "read line; echo thinking >&2; echo move");
  write("class/ben.rs", "does not compile");
  referee(
    3,
    "duel --class class ./opponent --games 4 --referee ./relay --referee-protocol relay --first-time-limit 20s " +
      "--html games.html --feedback feedback --feedback-format html",
  );
});

test("a turn shows what its bot was sent, answered and wrote, as text", async (t) => {
  for (const file of ["games.html", "feedback/ana.html"]) {
    const page = await open(t, `${file}#game-1`, PHONE);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await texts(page, ".turn pre"), [HOSTILE, "move", "thinking"]);
    await assertFitsTheScreen(page);
  }
});

test("a game without a result has the referee's log and the command that plays it again", async (t) => {
  const page = await open(t, "games.html#game-3");
  assert.match(await text(page, ".outcome"), /No result .* exited with code 1/);
  const [log, command] = await texts(page, "#replay-stage > .panel pre");
  assert.equal(log, "broken");
  assert.match(command, /^referee duel class\/ana.sh .* --seed=2$/);
});

test("a student whose bot sat out has a page with no games", async (t) => {
  const page = await open(t, "feedback/ben.html");
  assert.deepEqual(await texts(page, `table${labelled("Games")} tbody tr`), []);
});
