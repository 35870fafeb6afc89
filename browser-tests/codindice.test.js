// The pages of `run` and `grade`: the grid, the tables and the CodinDice replay.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { PHONE, REFEREE, assertFitsTheScreen, open, referee, script, suite, texts } from "./harness.js";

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
  await page.selectOption("#case-order", "Fewest dice first");
  assert.deepEqual(await caseNames(page), ["open/example", "open/north", "open/iron"]);
  await page.selectOption("#solver-order", "Solvers by name");
  assert.deepEqual(await texts(page, "#grid .solver"), ["class/right", "class/wrong"]);

  await page.getByLabel("Failures only").check();
  assert.deepEqual(await caseNames(page), ["open/example", "open/iron"]);
  assert.deepEqual(await texts(page, "#grid .solver"), ["class/wrong"]);
  await page.getByLabel("Filter cases").fill("IRON");
  assert.deepEqual(await caseNames(page), ["open/iron"]);
  assert.match(await page.textContent("#grid td.reason"), /outside Rossi's group/);
  await page.getByLabel("Filter solvers").fill("right");
  assert.deepEqual([await caseNames(page), await page.textContent("#grid-end")], [[], "No result matches."]);
});

test("a replay steps to the illegal roll, beside a shortest solution", async (t) => {
  const page = await open(t, "run.html");
  await page.getByRole("link", { name: "class/wrong on open/iron: illegal-roll" }).click();
  assert.match(await page.textContent(".reason-given"), /^roll 2 \(2 DOWN\): die 2 .* outside Rossi's group/);
  assert.equal(await page.textContent(".stderr pre"), "die 2 looks near");
  const start =
    "die 0 at (1, 0) IRON; die 1 at (0, 0) TOP; die 2 at (3, 0) TOP. Rossi is on die 0, in the group 0, 1.";
  assert.deepEqual(await boards(page), [start, start]);

  await page.getByLabel("Step forward").click();
  assert.equal(await page.locator(".lane .refusal").count(), 0);
  await page.getByLabel("Step forward").click();
  assert.deepEqual(await boards(page), [
    "die 0 at (1, 0) IRON; die 1 at (0, 1) SOUTH; die 2 at (3, 0) TOP. Rossi is on die 1, in the group 1.",
    "die 0 at (1, 0) IRON; die 1 at (1, 1) SOUTH; die 2 at (3, 0) TOP. Rossi is on die 1, in the group 0, 1.",
  ]);
  assert.equal(await page.locator(".lane .refusal").count(), 1);
  assert.equal((await texts(page, ".caption"))[0], "Roll 2: 2 DOWN. This breaks a rule.");
});

test("playing stops where the optimum is lost, and then goes on to the end", async (t) => {
  const page = await open(t, "run.html#solver-1-case-2", { reducedMotion: "no-preference" });
  await page.keyboard.press("Space");
  await page.getByText("The optimum is lost here.").waitFor();
  assert.deepEqual(await texts(page, "#play, #step-count"), ["Play", "1 / 3"]);
  await page.keyboard.press("Space");
  await page.getByText("Solved, but late.").waitFor();
  assert.deepEqual(await texts(page, "#play, #step-count"), ["Play", "3 / 3"]);
});

test("a crash shows its stderr and a shortest solution alone", async (t) => {
  script("crash", "echo IndexError >&2; exit 3");
  referee(1, "run ./crash --cases open.yaml --html crash.html");
  const page = await open(t, "crash.html#solver-1-case-1");
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".caption b, .stderr pre"), ["Solved.", "IndexError"]);
});

test("a tumbling die lands as the referee says it lies", async (t) => {
  const page = await open(t, "run.html#solver-2-case-1", { reducedMotion: "no-preference" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const sixes = () =>
    page.$$eval(".lane .six .paint", (all) =>
      all
        .map((six) => six.getBoundingClientRect())
        .map(({ x, y }) => [x, y])
        .sort(),
    );
  for (let roll = 1; roll <= 4; roll++) {
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(400);
    assert.doesNotMatch(await page.textContent(".caption"), new RegExp(`Roll ${roll}`));
    const landing = (await sixes()).flat();
    await page.clock.runFor(100);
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
  await page.getByRole("dialog", { name: "open/example" }).waitFor();
  for (const [key, step] of [
    ["End", 3],
    ["ArrowLeft", 2],
    ["Home", 0],
    ["f", 1],
    ["ArrowRight", 2],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await page.textContent("#step-count"), `${step} / 3`);
  }
  await page.keyboard.press("Escape");
  await page.waitForURL(/#overview$/);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Previous failure" }).click();
  await page.getByRole("dialog", { name: "open/iron" }).waitFor();
});

test("hostile names and output stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  suite("hostile.yaml", { [HOSTILE]: "0 0 WEST / 2 0 TOP" });
  script(name, `echo '${HOSTILE}'; printf '<!--<script>\\033[31m${HOSTILE}' >&2`);
  referee(1, "run --cases hostile.yaml --html hostile.html", `./${name}`);
  const page = await open(t, "hostile.html#solver-1-case-1");
  assert.equal(await page.textContent("h1"), `./${name} on 1 case`);
  assert.deepEqual(await caseNames(page), [`hostile/${HOSTILE}`]);
  assert.ok((await page.textContent(".reason-given")).includes(HOSTILE));
  assert.equal(await page.textContent(".stderr pre"), String.raw`<!--<script>\u{1b}[31m` + HOSTILE);
  assert.equal(await page.locator("img").count(), 0);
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
  await teacher.getByRole("button", { name: "Score" }).click();
  assert.deepEqual(await texts(teacher, ".sortable td:nth-child(2)"), ["wrong", "right"]);

  const student = await open(t, "out/wrong.html");
  assert.deepEqual(await texts(student, ".sortable td:nth-child(-n + 2)"), [
    "open",
    "1 / 3",
    "exam (hidden)",
    "1 / 1",
  ]);
  assert.deepEqual(await caseNames(student), ["open/iron", "open/example", "open/north"]);
  await student.getByRole("link", { name: "open/iron" }).click();
  assert.equal(await student.textContent(".stderr pre"), "die 2 looks near");
});

test("the page fits a phone, and follows a dark theme", async (t) => {
  const page = await open(t, "run.html", PHONE);
  const background = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await assertFitsTheScreen(page);
  await page.getByRole("link", { name: "class/wrong on open/iron" }).tap();
  await page.getByText("Go to the fault").tap();
  await assertFitsTheScreen(page);
});
