// What the browser tests share: the program, a temporary folder, and the browser.
//
// Invariant: a test fails if its page logs an error, opens a dialog or asks for any other file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const program = resolve(process.env.TADB ?? assert.fail("set TADB to the path of the program"));
const folder = mkdtempSync(join(tmpdir(), "tadb-browser-"));

/** @type {Browser} */
let browser;

/** Whether the tests run in Firefox, which `BROWSER=firefox` asks for, and not in Chromium. */
const inFirefox = process.env.BROWSER === "firefox";

/** The options of a test that turns scripts off or chooses a colour scheme. */
export const chromiumOnly = { skip: inFirefox && "Firefox's driver cannot set this up" };

before(async () => {
  browser = inFirefox
    ? // This channel drives an ordinary Firefox, by WebDriver BiDi.
      await firefox.launch({
        channel: "moz-firefox",
        executablePath: findProgram(["firefox-esr", "firefox"]),
      })
    : await chromium.launch({
        executablePath: findProgram(["chromium", "chromium-browser", "google-chrome"]),
        // Chromium refuses to start its sandbox as root.
        chromiumSandbox: process.getuid?.() !== 0,
        args: ["--disable-gpu", "--disable-quic"],
      });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} names */
function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((it) => join(it, name)));
  return paths.find(existsSync) ?? assert.fail(`none of ${names.join(", ")} is on the PATH`);
}

/** @param {"mod-v1" | "mod-v2"} version */
export function example(version) {
  return fileURLToPath(new URL(`../../examples/${version}`, import.meta.url));
}

/**
 * Writes a mod, and returns its path from the folder in which the program runs.
 * @param {string} name
 * @param {Record<string, string | Uint8Array>} files
 */
export function writeMod(name, files) {
  for (const [path, text] of Object.entries(files)) {
    const file = join(folder, name, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return name;
}

/**
 * @param {number} status The exit code to expect.
 * @param {string[]} args
 */
export function tadb(status, args) {
  const run = spawnSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(run.status, status, run.error ?? run.stderr);
  return run.stdout;
}

let pages = 0;

/**
 * The address of a new report.
 * @param {string[]} args
 */
export function report(...args) {
  const file = join(folder, `${++pages}.html`);
  tadb(0, ["report", ...args, "-o", file]);
  return pathToFileURL(file).href;
}

/**
 * The address of a new diff of two versions that differ.
 * @param {string[]} args
 */
export function diff(...args) {
  const file = join(folder, `${++pages}.html`);
  writeFileSync(file, tadb(1, ["diff", ...args, "--format", "html"]));
  return pathToFileURL(file).href;
}

/**
 * Opens an address in a window of its own, and checks it.
 * @param {string} address
 * @param {(page: Page, complaints: string[]) => Promise<void>} check
 * @param {BrowserContextOptions} [options]
 */
export async function visit(address, check, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(15_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => {
    complaints.push(`a dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    const [url = ""] = request.url().split("#");
    if (!address.startsWith(url) && !url.startsWith("data:")) complaints.push(`a request: ${url}`);
  });
  try {
    await page.goto(address);
    await check(page, complaints);
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
  }
}

/**
 * Waits until the view with this heading shows.
 * @param {Page} page
 * @param {string} name
 */
export function shows(page, name) {
  return page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
}

/**
 * The text of each cell in a column of the table that shows.
 * @param {Page} page
 * @param {number} number From 1.
 */
export function column(page, number) {
  return page.locator(`tbody td:nth-child(${number})`).allInnerTexts();
}

/**
 * The name in the files of each record in the list that shows.
 * @param {Page} page
 */
export async function ids(page) {
  const names = await page.locator("tbody td:first-child, .brief h2").allTextContents();
  return names.map((name) => name.split(" ").at(-1));
}

/**
 * A unit's file.
 * @param {string} name
 * @param {string} keys
 */
export function fbi(name, keys) {
  const formalities =
    "Version=1;Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;";
  return { [`units/${name}.fbi`]: `[UNITINFO]{UnitName=${name};${formalities}${keys}}` };
}

/**
 * Shows each view of a page in turn, with everything unfolded, and yields its id.
 * @param {Page} page
 */
export async function* everyView(page) {
  const all = await page.locator("noscript").evaluateAll((views) => views.map((view) => view.id));
  for (const id of ["overview", ...all.filter((id) => id !== "not-found")]) {
    await page.evaluate(async (id) => {
      const routed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
      location.hash = id;
      await routed;
      for (const details of document.querySelectorAll("details")) details.open = true;
    }, id);
    yield id;
  }
}
