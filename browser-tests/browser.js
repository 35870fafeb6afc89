// Opens pages in the system's Chromium or Firefox, as REFEREE_BROWSER says.
// A test fails if its page logs anything, throws, opens a prompt or asks for any other resource.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { pathOf, write } from "./harness.js";

export const BROWSER = process.env.REFEREE_BROWSER ?? "chromium";
export const PHONE = { viewport: { width: 360, height: 740, hasTouch: true } };
const DESKTOP = { width: 1280, height: 720 };

/** Firefox takes the system's theme and its wish for less motion only as it starts. */
const LAUNCH_OPTIONS = {
  chromium: ({ isDark, hasMotion }) => ({
    browser: "chrome",
    executablePath: onPath("chromium"),
    args: [
      `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`,
      ...(hasMotion ? [] : ["--force-prefers-reduced-motion"]),
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: ({ isDark, hasMotion }) => ({
    browser: "firefox",
    executablePath: onPath("firefox-esr"),
    extraPrefsFirefox: {
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
      "ui.prefersReducedMotion": hasMotion ? 0 : 1,
    },
  }),
};
assert.ok(BROWSER in LAUNCH_OPTIONS, "REFEREE_BROWSER must be chromium or firefox");

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

function onPath(program) {
  return execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
}

async function browserFor(system) {
  const key = JSON.stringify(system);
  if (!browsers.has(key)) browsers.set(key, await puppeteer.launch(LAUNCH_OPTIONS[BROWSER](system)));
  return browsers.get(key);
}

export function urlOf(address) {
  const [name, fragment = ""] = address.split(/(?=#)/);
  return pathToFileURL(pathOf(name)).href + fragment;
}

export async function open(test, address, { viewport = DESKTOP, isDark = false, hasMotion = false } = {}) {
  const page = await (await browserFor({ isDark, hasMotion })).newPage();
  const mishaps = [];
  page.on("console", (message) => mishaps.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => mishaps.push(`error: ${error.stack}`));
  page.on("dialog", (dialog) => mishaps.push(`prompt: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    // Firefox loads the font of its own list bullets from a data: address.
    if (!request.isNavigationRequest() && !request.url().startsWith("data:font/"))
      mishaps.push(`request: ${request.url()}`);
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(mishaps, []);
  });
  await page.setViewport(viewport);
  await page.goto(urlOf(address));
  return page;
}

/** Measures all matches at one moment, which `page.$$eval` does not: a replay may be redrawn between its steps. */
export function measure(page, selector, ofEach) {
  return page.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})].flatMap(${ofEach})`);
}

/** The text of each match that is shown. */
export function texts(page, selector) {
  return measure(page, selector, (one) => (one.checkVisibility() ? [one.textContent] : []));
}

export async function text(page, selector) {
  const [first] = await texts(page, selector);
  assert.notEqual(first, undefined, `nothing shown matches ${selector}`);
  return first;
}

export function boxes(page, selector) {
  return measure(page, selector, (one) => one.getBoundingClientRect().toJSON());
}

export function countOf(page, selector) {
  return page.$$eval(selector, (all) => all.length);
}

export function labelled(start) {
  return `[aria-label^="${start}"]`;
}

/** Goes to another page, and presses Back. */
export async function leaveAndComeBack(page) {
  write("elsewhere.html", '<!doctype html><meta charset="utf-8">');
  await page.goto(urlOf("elsewhere.html"));
  await goBack(page, "!location.pathname.endsWith('elsewhere.html') && document.readyState === 'complete'");
}

export async function goBack(page, until) {
  await page.evaluate(() => void setTimeout(() => history.back()));
  await page.waitForFunction(until);
}

/** Replaces what a field holds, key by key. */
export async function fill(page, label, value) {
  await page.$eval(labelled(label), (input) => (input.focus(), input.select()));
  await page.keyboard.press("Backspace");
  await page.keyboard.type(value);
}

/** Waits until the replay is closed and the address no longer names it. */
export async function closeReplay(page) {
  const address = await page.evaluate(() => location.hash);
  await page.keyboard.press("Escape");
  await page.waitForFunction((address) => location.hash !== address, {}, address);
}

/** Stops the page's clock. The result moves it on, and waits until that moment is drawn. */
export async function stopClock(page) {
  const setTo = (now) => {
    performance.now = () => now;
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  };
  let now = 0;
  await page.evaluate(setTo, now);
  return (milliseconds) => page.evaluate(setTo, (now += milliseconds));
}

/** The matches whose content is cut off at the side, or must be scrolled to. */
export function overflowing(page, selector) {
  return page.$$eval(selector, (all) =>
    all
      .filter((one) => one.scrollWidth > one.clientWidth)
      .map((one) => `${one.tagName} ${one.textContent.trim().slice(0, 60)}`),
  );
}

export async function assertFitsTheScreen(page) {
  assert.deepEqual(
    await overflowing(page, "html, .scroller:has(.sheet), #replay[open], #replay[open] > *"),
    [],
  );
}

/** Whether the first line that holds `words` inside `selector` can be read without scrolling anything. */
export function isInSight(page, selector, words) {
  const check = (element, words) => {
    const range = new Range();
    const start = element.firstChild.data.indexOf(words);
    range.setStart(element.firstChild, start);
    range.setEnd(element.firstChild, start + words.length);
    const { x, y, width, height } = range.getClientRects()[0];
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
  };
  return page.$eval(selector, check, words);
}
