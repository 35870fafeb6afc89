// The page of `bench`, drawn from times that are set by the test, so that each mark has a known place.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import {
  PHONE,
  assertFitsTheScreen,
  boxes,
  countOf,
  labelled,
  measure,
  open,
  text,
  texts,
} from "./browser.js";
import { REFEREE, read, referee, script, suite, write } from "./harness.js";

before(() => {
  suite("sizes.yaml", {
    two: "0 0 WEST / 2 0 TOP",
    three: "0 0 WEST / 2 0 TOP / 3 0 TOP",
    four: "0 0 WEST / 2 0 TOP / 3 0 TOP / 3 1 TOP",
  });
  script("slow", `exec '${REFEREE}' solve`);
  script("wrong", "echo 0 DOWN");
  referee(
    1,
    "bench reference ./slow ./wrong --cases sizes.yaml --runs 4 --max-slowdown 10% --json times.json --html live.html",
  );
  const saved = JSON.parse(read("times.json"));
  const factors = [
    [1, 1, 1, 1],
    [1.9, 2.1, 2.1, 1.9],
  ];
  saved.bench.timings.forEach((timing, solver) =>
    timing.series.forEach(
      (series, place) => (series.wall_ms = factors[solver].map((factor) => factor * 10 ** place)),
    ),
  );
  write("times.json", JSON.stringify(saved));
  referee(1, "report times.json --html bench.html");
});

const centres = async (page, selector) =>
  (await boxes(page, selector)).map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);

test("time against dice is on a log scale", async (t) => {
  const page = await open(t, "bench.html");
  const [two, three, four] = (await centres(page, ".series-0 circle")).map(([, y]) => y);
  assert.ok(two - three > 50 && Math.abs(two - three - (three - four)) < 1, `heights ${[two, three, four]}`);
  const label = (await texts(page, ".y-tick")).indexOf("10.0 ms");
  assert.ok(Math.abs((await centres(page, ".gridline"))[label][1] - three) < 1);
  assert.match(await text(page, ".chart .legend"), /reference 10\.00× per die/);
});

test("a ratio stands inside its interval, beyond the gate", async (t) => {
  const page = await open(t, "bench.html", PHONE);
  assert.equal(await text(page, ".intervals b"), "2.00×");
  const places = await page.$eval(".intervals svg", ({ children: [par, gate, interval, estimate] }) =>
    [par.x1, gate.x1, interval.x1, estimate.cx, interval.x2].map((length) => length.baseVal.value),
  );
  assert.ok(
    places.slice(1).every((place, index) => place > places[index]),
    `places ${places}`,
  );
  assert.match(
    (await texts(page, ".findings li")).join("\n"),
    /^Speed gate failed: \.\/slow is more than 10% slower\. It takes 2\.00× the total time/m,
  );
  await assertFitsTheScreen(page);
});

test("a solver that fails is not charted, and its failure can be replayed", async (t) => {
  const page = await open(t, "live.html");
  assert.equal(await countOf(page, ".series"), 2);
  await page.click(labelled("./wrong on sizes/two: unsolved"));
  await page.click("#to-fault");
  assert.match((await texts(page, ".caption"))[0], /The answer ends, unsolved/);
});

test("every table sorts by the values of its figures, and a sorted row keeps its case", async (t) => {
  const page = await open(t, "bench.html");
  const sortBy = (table, column) => page.click(`#${table} th:nth-child(${column}) button`);
  await sortBy("times", 3);
  await sortBy("times", 3);
  assert.deepEqual(await texts(page, "#times tr:nth-child(-n + 3) td:nth-child(-n + 3)"), [
    ...["sizes/four", "./slow", "200 ms"],
    ...["sizes/four", "reference", "100 ms"],
    ...["sizes/three", "./slow", "20.0 ms"],
  ]);
  await sortBy("standings", 4);
  await sortBy("standings", 4);
  assert.deepEqual(await texts(page, "#standings td:first-child"), ["./slow", "reference"]);
  assert.equal(await countOf(page, ".sheet:not(.sortable)"), 0);
});

test("the headlines are the fastest solvers, in order", async (t) => {
  const solvers = [7, 6, 5, 1, 4, 2, 3].map((milliseconds) => `./takes-${milliseconds}`);
  for (const solver of solvers) script(solver, `exec '${REFEREE}' solve`);
  referee(0, "bench --cases sizes.yaml --runs 2 --json seven.json", ...solvers);
  const saved = JSON.parse(read("seven.json"));
  for (const { solver, series } of saved.bench.timings) {
    for (const times of series) times.wall_ms.fill(Number(solver.at(-1)));
  }
  write("seven.json", JSON.stringify(saved));
  referee(0, "report seven.json --html seven.html");
  const page = await open(t, "seven.html");
  assert.deepEqual(
    await texts(page, ".headlines div"),
    [1, 2, 3, 4].map((rank) => `per case, ./takes-${rank} (#${rank} of 7)${rank}.00 ms`),
  );
});

test("each of many solvers has its own colour, the same in the legend, in light and in dark", async (t) => {
  const solvers = Array.from({ length: 13 }, (_, index) => `copy-${index}=reference`);
  referee(0, "bench --cases sizes.yaml --runs 1 --html many.html", ...solvers);
  for (const isDark of [false, true]) {
    const page = await open(t, "many.html", { isDark });
    const looks = (selector, property) =>
      measure(page, selector, `(one) => getComputedStyle(one).${property}`);
    const colours = await looks(".series line:first-child", "stroke");
    assert.equal(new Set(colours).size, solvers.length);
    assert.deepEqual(await looks(".marker line", "stroke"), colours);
    const dashes = await looks(".series line:first-child", "strokeDasharray");
    assert.ok(dashes.every((dash, index) => dash !== dashes.at(index - 1)));
  }
});
