// The teacher's page and a student's: how a score is explained, and what may be handed on.

import assert from "node:assert/strict";
import fs from "node:fs";
import { before, test } from "node:test";

import {
  PHONE,
  assertFitsTheScreen,
  boxes,
  countOf,
  isInSight,
  labelled,
  open,
  text,
  texts,
} from "./browser.js";
import { REFEREE, pathOf, read, referee, script, suite, write } from "./harness.js";

const [WEST, NORTH] = ["0 0 WEST / 2 0 TOP", "0 0 NORTH / 0 2 TOP"];
const RIGHT = `exec '${REFEREE}' solve`;
const FLAGS = "--sandbox off --feedback-format html";

before(() => {
  suite("open.yaml", { faulty: WEST, west: WEST, north: NORTH });
  const withFault = JSON.parse(read("open.yaml"));
  withFault.cases[0].optimal = 2;
  write("open.yaml", JSON.stringify(withFault));
  suite("exam.yaml", { a: NORTH, b: NORTH, c: "0 0 TOP / 2 0 EAST" }, { hidden: true, weight: 3 });
  script("class/ada", RIGHT);
  script("class/bob", "case $(cat) in *WEST*) printf '0 DOWN\\n0 UP\\n0 RIGHT\\n' ;; *) echo 0 DOWN ;; esac");
  script("class/cy", "seq 100 >&2; echo IndexError >&2; exit 1");
  write("class/dee.c", "int main(void) { return missing; }\n");
  referee(
    3,
    `grade class --cases open.yaml --cases exam.yaml --partial-credit 50% ${FLAGS} --feedback out --html class.html`,
  );
});

test("a void case is no failure beside full marks", async (t) => {
  const page = await open(t, "out/ada.html");
  assert.deepEqual(await texts(page, ".headlines dd"), ["100", "5 / 5"]);
  assert.deepEqual(await texts(page, "#suites .remark"), ["", ""]);
  assert.match(await text(page, ".note"), /1 case is faulty, and so void: it counts for nobody/);
  assert.equal(await text(page, "#grid a"), "∅void");
  await page.click("#failures-only");
  assert.equal(await text(page, "#grid-count"), "0 of 3 cases");
});

test("a student sees the weights and the partial credit, whole, on a phone", async (t) => {
  const page = await open(t, "out/bob.html", PHONE);
  assert.deepEqual(await texts(page, "#how-the-score-was-reached td:not(:empty)"), [
    "open",
    "18.75 of 25",
    "1 of 2 cases accepted, and 1 not-shortest at 50% credit: 75%. Its weight is 1 of 4, so it is worth 25.",
    "exam",
    "50 of 75",
    "2 of 3 cases accepted: 66.67%. Its weight is 3 of 4, so it is worth 75.",
    "together",
    "68.75 of 100",
  ]);
  assert.deepEqual(await texts(page, "#suites .remark"), ["1 not-shortest", "1 unsolved"]);
  await assertFitsTheScreen(page);
});

test("the teacher's table rounds a suite's share as the student's page does", async (t) => {
  const page = await open(t, "class.html", PHONE);
  assert.deepEqual((await texts(page, "#scores tr:nth-child(2) td")).slice(1, 5), [
    "bob",
    "68.75",
    "75%",
    "66.67%",
  ]);
  assert.deepEqual((await texts(page, "#scores th")).slice(3, 5), ["open", "exam (hidden)"]);
  await assertFitsTheScreen(page);
});

test("a crash's last words are in sight on a phone", async (t) => {
  const page = await open(t, "out/cy.html", PHONE);
  await page.tap(labelled("cy on open/west"));
  assert.ok(await isInSight(page, ".stderr pre", "IndexError"));
});

test("a build error opens on the compiler's message, and no board", async (t) => {
  const page = await open(t, "class.html");
  await page.click(labelled("dee on open/west: build-error"));
  assert.match(await text(page, "#replay pre"), /error: .missing. undeclared/);
  assert.equal(await countOf(page, "#replay .board"), 0);
});

test("after a regrade a link still opens its student, and one who left has no page", async (t) => {
  suite("plain.yaml", { west: WEST });
  const grade = () => referee(0, `grade term --cases plain.yaml ${FLAGS} --feedback pages --html term.html`);
  script("term/ada", RIGHT);
  script("term/bob", "echo 0 DOWN");
  script("term/cy", "exit 1");
  grade();
  const first = await open(t, "term.html");
  assert.match(
    await text(first, ".note"),
    /^\s*Do not hand this page out: it shows everyone's marks and work\./,
  );
  const [toAda, toCy] = await Promise.all(
    ["ada", "cy"].map((name) => first.$eval(labelled(`${name} on`), (link) => link.hash)),
  );

  script("term/ada", "echo 0 DOWN");
  script("term/bob", RIGHT);
  fs.rmSync(pathOf("term/cy"));
  grade();
  assert.equal(await text(await open(t, `term.html${toAda}`), "#replay-facts li"), "ada");
  assert.match(await text(await open(t, `term.html${toCy}`), "#replay .note"), /no result of that solver/);
  assert.match(await text(await open(t, "term.html#solver-1-case-1"), "#replay .note"), /holds a rank/);
  assert.equal(fs.existsSync(pathOf("pages/cy.html")), false);
});

test("a student is given each group's rule, and on a phone the last step is not cut off", async (t) => {
  const groups = { a: [1, 30], b: [1, 2], c: [3], d: [4], e: [5], f: [6] };
  for (const [group, numbers] of Object.entries(groups)) {
    for (const number of numbers) {
      for (const kind of ["in", "ans"]) write(`scored/data/secret/${group}/${number}.${kind}`, `${number}\n`);
    }
    const settings = group === "b" ? "max_score: 60\nrequire_pass: secret/a" : "max_score: 8";
    write(`scored/data/secret/${group}/test_group.yaml`, settings);
  }
  write("scored/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}");
  script("pupils/ada", "head -c 1");
  referee(0, `grade pupils --problem scored ${FLAGS} --feedback told --json rules.json`);
  const page = await open(t, "told/ada.html", PHONE);
  const [first, second] = await texts(page, "#how-the-score-was-reached .remark");
  assert.match(first, /^1 of 2 cases accepted\. All must pass/);
  assert.match(second, /^2 of 2 cases accepted\..* needs every case of secret\/a to pass/);
  const [box, last] = await boxes(page, "#how-the-score-was-reached :is(.scroller, tbody tr:last-child)");
  assert.ok(box.height > PHONE.viewport.height && last.bottom <= box.bottom);
  referee(0, "report rules.json --feedback again --feedback-format html");
  assert.equal(read("again/ada.html"), read("told/ada.html"));
});

test("a row to review says so, and only the teacher is told what to do", async (t) => {
  write("doubtful/ada.sh", "printf 'error while loading shared %s\\n' libraries >&2\nif then");
  referee(0, `grade doubtful --cases rules ${FLAGS} --feedback doubts --html doubts.html`);
  const teacher = await open(t, "doubts.html");
  assert.equal(await text(teacher, "#scores .remark"), "to review");
  assert.match(await text(teacher, ".note"), /mark it by hand/);
  const student = await open(t, "doubts/ada.html");
  assert.match(await text(student, ".note"), /Why: .* needs a library/);
  await student.click("#grid a");
  assert.match(await text(student, ".stderr pre"), /^ada\.sh: line 2: syntax error/m);
  assert.doesNotMatch(read("doubts/ada.html"), /by hand|\/builds\//);
});

test("on a laptop the teacher sees the remarks beside many columns", async (t) => {
  const names = ["first", "second", "third", "fourth", "fifth"];
  for (const name of names) suite(`${name}.yaml`, { west: WEST });
  write("download/diazana_11_901_dice.sh", "echo 0 DOWN");
  write("download/liben_LATE_12_902_dice.sh", "exit 1");
  const cases = names.map((name) => `--cases ${name}.yaml`).join(" ");
  referee(0, `grade download ${cases} --sandbox off --html wide.html`);
  const page = await open(t, "wide.html");
  assert.deepEqual((await texts(page, "#scores th")).slice(9), ["Id", "File", "Remark"]);
  const [box, table] = await boxes(page, "#scores :is(.scroller, table)");
  assert.ok(table.right <= box.right, `${table.right} > ${box.right}`);
});
