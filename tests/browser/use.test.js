// The pages as a reader uses them: by pointer, by keyboard, on a phone, and without scripts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diff, everyView, example, report, shows, visit, writeMod } from "./support.js";

/** @import { Page } from "playwright-core" */

const address = report(example("mod-v1"));
const changes = diff(example("mod-v1"), example("mod-v2"));

/**
 * @param {Page} page
 * @param {number} number From 1.
 */
function column(page, number) {
  return page.locator(`tbody td:nth-child(${number})`).allInnerTexts();
}

/** @param {Page} page */
function focusedText(page) {
  return page.locator(":focus").textContent();
}

test("a search keeps the rows that hold every word, in any case", () =>
  visit(`${address}#units`, async (page) => {
    await page.getByRole("searchbox").fill("chief");
    assert.deepEqual(await column(page, 1), ["EMBCHIEF", "TIDCHIEF"]);
    await page.getByRole("searchbox").fill(" tide  Chief");
    assert.deepEqual(await column(page, 1), ["TIDCHIEF"]);
    assert.equal(await page.getByRole("status").innerText(), "1 of 15");
    await page.getByRole("searchbox").fill("");
    assert.equal((await column(page, 1)).length, 15);
  }));

test("a heading sorts by number, both ways, with blanks last", () =>
  visit(`${address}#units`, async (page) => {
    const cells = await column(page, 10);
    const blanks = cells.filter((cell) => !cell.trim()).map(() => 0);
    const ascending = cells
      .filter((cell) => cell.trim())
      .map(Number)
      .sort((a, b) => a - b);
    assert.ok(blanks.length > 0 && ascending.length > 2);

    const heading = page.getByRole("button", { name: "Damage" });
    await heading.click();
    assert.deepEqual((await column(page, 10)).map(Number), [...ascending.toReversed(), ...blanks]);
    await heading.click();
    assert.deepEqual((await column(page, 10)).map(Number), [...ascending, ...blanks]);
    assert.match(await page.locator("th[aria-sort=ascending]").innerText(), /^Damage/);
  }));

test("links lead from a unit to its weapon and back, and the search survives", () =>
  visit(address, async (page) => {
    await page.getByRole("navigation").getByRole("link", { name: "Units" }).click();
    await shows(page, "Units");
    await page.getByRole("searchbox").fill("chief");
    await page.getByRole("link", { name: "EMBCHIEF" }).click();
    const weapon = page.locator("tbody a[href='#weapon-10']");
    const name = await weapon.innerText();
    await weapon.click();
    await shows(page, name);
    assert.equal(await page.locator("nav [aria-current]").innerText(), "Weapons");
    await page.locator(".sets").getByRole("link", { name: "EMBCHIEF" }).first().waitFor();

    await page.goBack();
    await page.goBack();
    await shows(page, "Units");
    assert.deepEqual(await column(page, 1), ["EMBCHIEF", "TIDCHIEF"]);
  }));

test("a key says what it means", () =>
  visit(`${address}#unit-EMBCHIEF`, async (page) => {
    assert.equal(await page.getByTitle("Its hit points.").innerText(), "maxdamage");
    assert.equal(await page.getByTitle("Is a commander.").innerText(), "commander");
  }));

test("the keyboard alone navigates, sorts, searches and opens a unit", () =>
  visit(address, async (page) => {
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await shows(page, "Units");
    assert.equal(await focusedText(page), "Units");

    await page.keyboard.press("/");
    await page.keyboard.type("chief");
    for (const key of ["Tab", "Enter", "Space"]) await page.keyboard.press(key);
    assert.deepEqual(await column(page, 1), ["TIDCHIEF", "EMBCHIEF"]);

    for (const key of ["/", "Enter"]) await page.keyboard.press(key);
    await page.locator(".byline").getByText("TIDCHIEF", { exact: true }).waitFor();
  }));

test("arrow keys cross the slot map, past free slots", () => {
  const weapons = [1, 5, 37].map((id) => `[W${id}]{ID=${id};}`).join("");
  return visit(`${report(writeMod("slots", { "weapons/w.tdf": weapons }))}#slots`, async (page) => {
    await page.locator(".slots a").first().focus();
    await page.keyboard.press("ArrowRight");
    assert.equal(await focusedText(page), "5 W5");
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows(page, "W37");
  });
});

test("a long table comes in parts, and is searched and sorted whole", () => {
  const ids = Array.from({ length: 1200 }, (_, id) => id);
  const files = {
    "tadb.toml": "[limits]\nweapons = 16000",
    "weapons/w.tdf": ids.map((id) => `[W${id}]{ID=${id};}`).join("\n"),
  };
  return visit(`${report(writeMod("long", files))}#weapons`, async (page) => {
    assert.equal(await page.locator("tbody tr").count(), 500);
    await page.getByText("Show 500 more").click();
    assert.equal(await focusedText(page), "W500");
    assert.equal(await page.locator("tbody tr").count(), 1000);
    await page.locator("th", { hasText: "Slot" }).click();
    assert.equal(await page.locator("tbody a").first().innerText(), "W1199");
    await page.getByRole("searchbox").fill("w0");
    assert.deepEqual(await column(page, 1), ["W0"]);
  });
});

test("an address that names no view shows the overview", () =>
  visit(`${address}#unit-%NOBODY`, (page) => shows(page, "mod-v1")));

test("without scripts, links still lead to each view", () =>
  visit(
    address,
    async (page) => {
      await shows(page, "mod-v1");
      await page.getByRole("navigation").getByRole("link", { name: "Units" }).click();
      await page.getByRole("link", { name: "EMBCHIEF" }).click();
      assert.match(await page.locator(".byline:visible").innerText(), /^EMBCHIEF/);
      assert.equal(await page.locator("h1:visible").count(), 1);
    },
    { javaScriptEnabled: false },
  ));

test("the colours follow the reader's scheme", () =>
  visit(address, async (page) => {
    const brightness = () =>
      page.evaluate(() =>
        Number(getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)),
      );
    assert.ok((await brightness()) > 200);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.ok((await brightness()) < 50);
  }));

for (const [name, url] of Object.entries({ report: address, diff: changes })) {
  test(`no view of a ${name} is wider than a phone`, () =>
    visit(
      url,
      async (page) => {
        for await (const id of everyView(page)) {
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, id);
        }
      },
      { viewport: { width: 360, height: 740 } },
    ));
}

test("a diff's bars are as long as their percentages", () =>
  visit(changes, async (page) => {
    const bars = await page.locator(".percent").all();
    assert.ok(bars.length > 0);
    for (const bar of bars) {
      const percent = Math.abs(Number.parseFloat(await bar.innerText()));
      const [whole, part] = await Promise.all(
        ["svg", "rect"].map(async (it) => (await bar.locator(it).boundingBox())?.width ?? 0),
      );
      assert.ok(whole && part && Math.abs((200 * part) / whole - Math.min(percent, 100)) < 2.5);
    }
  }));
