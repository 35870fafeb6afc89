// The pages of `run` and `grade`: the grid, the tables and the CodinDice replay.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import {
  PHONE,
  assertFitsTheScreen,
  boxes,
  closeReplay,
  countOf,
  fill,
  labelled,
  open,
  stopClock,
  text,
  texts,
} from "./browser.js";
import { REFEREE, read, referee, script, suite, write } from "./harness.js";

const HOSTILE = "</script><img src=x onerror=alert(1)>";

before(() => {
  suite("open.yaml", {
    iron: "1 0 IRON / 0 0 TOP / 3 0 TOP",
    example: "0 0 WEST / 2 0 TOP",
    north: "0 0 NORTH / 0 2 TOP",
  });
  script("class/right", `exec '${REFEREE}' solve`);
  script(
    "class/wrong",
    `case $(cat) in
       *IRON*) printf '1 DOWN\\n2 DOWN\\n'; echo 'die 2 looks near' >&2 ;;
       *WEST*) printf '0 DOWN\\n0 UP\\n0 RIGHT\\n' ;;
       *) echo 0 DOWN ;;
     esac`,
  );
  referee(1, "run class/wrong class/right --cases open.yaml --html run.html");
});

const caseNames = (page) => texts(page, "#grid tbody th");
const boards = (page) => page.$$eval(".lane .board", (all) => all.map((board) => board.ariaLabel));

test("the grid tells verdicts without colour, and can be filtered and sorted", async (t) => {
  const page = await open(t, "run.html");
  assert.deepEqual(await texts(page, "#grid .result b"), ["✕", "✓", "+", "✓", "✓", "✓"]);
  await page.select("#case-order", "dice");
  assert.deepEqual(await caseNames(page), ["open/example", "open/north", "open/iron"]);
  await page.select("#solver-order", "name");
  assert.deepEqual(await texts(page, "#grid .solver"), ["class/right", "class/wrong"]);

  await page.click("#failures-only");
  assert.deepEqual(await caseNames(page), ["open/example", "open/iron"]);
  assert.deepEqual(await texts(page, "#grid .solver"), ["class/wrong"]);
  await fill(page, "Filter cases", "IRON");
  assert.deepEqual(await caseNames(page), ["open/iron"]);
  assert.match(await text(page, "#grid td.reason"), /outside Rossi's group/);
  await fill(page, "Filter solvers", "right");
  assert.deepEqual([await caseNames(page), await text(page, "#grid-end")], [[], "No result matches."]);
});

test("a replay steps to the illegal roll, beside a shortest solution", async (t) => {
  const page = await open(t, "run.html");
  await page.click(labelled("class/wrong on open/iron: illegal-roll"));
  assert.match(await text(page, ".reason-given"), /^roll 2 \(2 DOWN\): die 2 .* outside Rossi's group/);
  assert.equal(await text(page, ".stderr pre"), "die 2 looks near");
  const start =
    "die 0 at (1, 0) IRON; die 1 at (0, 0) TOP; die 2 at (3, 0) TOP. Rossi is on die 0, in the group 0, 1.";
  assert.deepEqual(await boards(page), [start, start]);

  await page.click("#step-on");
  assert.equal(await countOf(page, ".lane .refusal"), 0);
  await page.click("#step-on");
  assert.deepEqual(await boards(page), [
    "die 0 at (1, 0) IRON; die 1 at (0, 1) SOUTH; die 2 at (3, 0) TOP. Rossi is on die 1, in the group 1.",
    "die 0 at (1, 0) IRON; die 1 at (1, 1) SOUTH; die 2 at (3, 0) TOP. Rossi is on die 1, in the group 0, 1.",
  ]);
  assert.equal(await countOf(page, ".lane .refusal"), 1);
  assert.equal((await texts(page, ".caption"))[0], "Roll 2: 2 DOWN. This breaks a rule.");
});

test("an answer that the judge stopped reading is not headed as a short one", async (t) => {
  script("five", "printf '1 LEFT\\n0 DOWN\\n0 UP\\n0 DOWN\\n0 UP\\n'");
  script("chatty", "printf '0 DOWN\\nthinking\\n0 UP\\n'");
  referee(1, "run ./five ./chatty --cases open.yaml --json five.json --html five.html");
  write("earlier.json", read("five.json").replaceAll(/"rolls_given": ?5,/g, ""));
  referee(1, "report earlier.json --html earlier.html");
  const heading = async (address) => text(await open(t, `${address}&case=open/example`), ".lane small");
  assert.equal(await heading("five.html#solver=./five"), "5 rolls, stopped at roll 1");
  assert.equal(await heading("five.html#solver=./chatty"), "1 roll, then a line that is not a roll");
  assert.equal(await heading("earlier.html#solver=./five"), "stopped at roll 1");
});

test("playing stops where the optimum is lost, and then goes on to the end", async (t) => {
  const page = await open(t, "run.html#solver-1-case-2", { hasMotion: true });
  await page.keyboard.press(" ");
  await page.waitForSelector('.caption ::-p-text("The optimum is lost here.")');
  assert.deepEqual(await texts(page, "#play, #step-count"), ["Play", "1 / 3"]);
  await page.keyboard.press(" ");
  await page.waitForSelector('.caption ::-p-text("Solved, but late.")');
  assert.deepEqual(await texts(page, "#play, #step-count"), ["Play", "3 / 3"]);
});

test("a crash shows its stderr and a shortest solution alone", async (t) => {
  script("crash", "echo IndexError >&2; exit 3");
  referee(1, "run ./crash --cases open.yaml --html crash.html");
  const page = await open(t, "crash.html#solver-1-case-1");
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".caption b, .stderr pre"), ["IndexError", "Solved."]);
});

test("a tumbling die lands as the referee says it lies", async (t) => {
  const page = await open(t, "run.html#solver-2-case-1", { hasMotion: true });
  const advance = await stopClock(page);
  const sixes = async () => (await boxes(page, ".lane .six .paint")).map(({ x, y }) => [x, y]).sort();
  for (let roll = 1; roll <= 4; roll++) {
    await page.keyboard.press("ArrowRight");
    await advance(400);
    assert.doesNotMatch(await text(page, ".caption"), new RegExp(`Roll ${roll}`));
    const landing = (await sixes()).flat();
    await advance(100);
    const landed = (await sixes()).flat();
    assert.equal(landed.length, 4);
    assert.ok(
      landed.every((place, index) => Math.abs(place - landing[index]) < 5),
      `${landing} is not ${landed}`,
    );
  }
});

test("the keyboard alone opens, steps through and closes a replay", async (t) => {
  const page = await open(t, "run.html");
  await page.focus("#solver-order");
  for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.match(await text(page, "#replay-title"), /open\/example$/);
  for (const [key, step] of [
    ["End", 3],
    ["ArrowLeft", 2],
    ["Home", 0],
    ["f", 1],
    ["ArrowRight", 2],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await text(page, "#step-count"), `${step} / 3`);
  }
  await closeReplay(page);
  await page.keyboard.press("Enter");
  await page.click("a::-p-text(Previous failure)");
  assert.match(await text(page, "#replay-title"), /open\/iron$/);
});

test("hostile names and output stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  suite("hostile.yaml", { [HOSTILE]: "0 0 WEST / 2 0 TOP" });
  script(name, `echo '${HOSTILE}'; printf '<!--<script>\\033[31m${HOSTILE}' >&2`);
  referee(1, "run --cases hostile.yaml --html hostile.html", `./${name}`);
  const page = await open(t, "hostile.html#solver-1-case-1");
  assert.equal(await text(page, "h1"), `./${name} on 1 case`);
  assert.deepEqual(await caseNames(page), [`hostile/${HOSTILE}`]);
  assert.ok((await text(page, ".reason-given")).includes(HOSTILE));
  assert.equal(await text(page, ".stderr pre"), String.raw`<!--<script>\u{1b}[31m` + HOSTILE);
  assert.equal(await countOf(page, "img"), 0);
});

test("a class is ranked and can be sorted, and a student replays only open cases", async (t) => {
  suite("exam.yaml", { secret: "0 0 NORTH / 0 2 TOP" }, { hidden: true });
  referee(
    0,
    "grade class --cases open.yaml --cases exam.yaml --sandbox off --html class.html --feedback out --feedback-format html",
  );
  const teacher = await open(t, "class.html");
  assert.deepEqual(await texts(teacher, ".sortable td:is(:nth-child(2), :nth-child(3))"), [
    "right",
    "100.00",
    "wrong",
    "66.67",
  ]);
  await teacher.click("button::-p-text(Score)");
  assert.deepEqual(await texts(teacher, ".sortable td:nth-child(2)"), ["wrong", "right"]);

  const student = await open(t, "out/wrong.html");
  assert.deepEqual(await texts(student, ".sortable td:nth-child(-n + 2)"), [
    "open",
    "1 / 3",
    "exam (hidden)",
    "1 / 1",
  ]);
  assert.deepEqual(await caseNames(student), ["open/iron", "open/example", "open/north"]);
  await student.click(labelled("wrong on open/iron"));
  assert.equal(await text(student, ".stderr pre"), "die 2 looks near");
});

test("the page fits a phone, and follows a dark theme", async (t) => {
  const background = (page) => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  const light = await background(await open(t, "run.html"));
  const page = await open(t, "run.html", { ...PHONE, isDark: true });
  assert.notEqual(await background(page), light);
  await assertFitsTheScreen(page);
  await page.tap(labelled("class/wrong on open/iron"));
  await page.tap("#to-fault");
  await assertFitsTheScreen(page);
});
