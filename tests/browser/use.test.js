// The pages as a reader uses them: by pointer, by keyboard, on a phone, and without scripts.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chromiumOnly,
  column,
  diff,
  everyView,
  example,
  ids,
  report,
  shows,
  visit,
  writeMod,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const address = report(example("mod-v1"));
const changes = diff(example("mod-v1"), example("mod-v2"));

/** @param {Page} page */
function focusedText(page) {
  return page.locator(":focus").textContent();
}

test("a search keeps the rows that hold every word, in any case", () =>
  visit(`${address}#units`, async (page) => {
    await page.getByRole("searchbox").fill("chief");
    assert.deepEqual(await ids(page), ["EMBCHIEF", "TIDCHIEF"]);
    await page.getByRole("searchbox").fill(" tide  Chief");
    assert.deepEqual(await ids(page), ["TIDCHIEF"]);
    assert.equal(await page.getByRole("status").innerText(), "1 of 15");
    await page.getByRole("searchbox").fill("");
    assert.equal((await ids(page)).length, 15);
  }));

test("a heading sorts by number, both ways, with blanks last", () =>
  visit(`${address}#units`, async (page) => {
    const numbers = async () => (await column(page, 8)).map(Number.parseFloat);
    const blanks = (await numbers()).filter(Number.isNaN);
    const ascending = (await numbers()).filter(Number.isFinite).sort((a, b) => a - b);
    assert.ok(blanks.length > 0 && ascending.length > 2);

    const heading = page.getByRole("button", { name: "Damage" });
    await heading.click();
    assert.deepEqual(await numbers(), [...ascending.toReversed(), ...blanks]);
    await heading.click();
    assert.deepEqual(await numbers(), [...ascending, ...blanks]);
    assert.match(await page.locator("th[aria-sort=ascending]").innerText(), /^Damage/);
  }));

test("links lead from a unit to its weapon and back, and the search survives", () =>
  visit(address, async (page) => {
    await page.getByRole("navigation").getByRole("link", { name: "Units" }).click();
    await shows(page, "Units");
    await page.getByRole("searchbox").fill("chief");
    await page.getByRole("link", { name: "EMBCHIEF" }).click();
    await page.locator("tbody").getByRole("link", { name: "Heat Ray" }).click();
    await shows(page, "Heat Ray");
    assert.equal(await page.locator("nav [aria-current]").innerText(), "Weapons");
    await page.locator(".sets").getByRole("link", { name: "EMBCHIEF" }).first().waitFor();

    await page.goBack();
    await page.goBack();
    await shows(page, "Units");
    assert.deepEqual(await ids(page), ["EMBCHIEF", "TIDCHIEF"]);
  }));

test("a value has a player's label, with its key and stored number a step away", () =>
  visit(`${address}#weapon-10`, async (page) => {
    const label = page.getByTitle("reloadtime: The time between shots.");
    const shown = async () => [await label.innerText(), await label.locator("+ dd").innerText()];
    assert.deepEqual(await shown(), ["Reload time", "0.5 s"]);
    await page.getByLabel("Show keys").check();
    await page.reload();
    assert.deepEqual(await shown(), ["Reload time reloadtime", "0.5 s 15 ticks"]);
  }));

test("the keyboard alone navigates, sorts, searches and opens a unit", () =>
  visit(address, async (page) => {
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await shows(page, "Units");
    assert.equal(await focusedText(page), "Units");

    await page.keyboard.press("/");
    await page.keyboard.type("chief");
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter", "Space"])
      await page.keyboard.press(key);
    assert.deepEqual(await ids(page), ["TIDCHIEF", "EMBCHIEF"]);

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
  const slots = Array.from({ length: 1200 }, (_, id) => id);
  const files = {
    "tadb.toml": "[limits]\nweapons = 16000",
    "weapons/w.tdf": slots.map((id) => `[W${id}]{ID=${id};}`).join("\n"),
  };
  return visit(`${report(writeMod("long", files))}#weapons`, async (page) => {
    assert.equal(await page.locator("tbody tr").count(), 500);
    await page.getByText("Show 500 more").click();
    assert.equal(await focusedText(page), "W500");
    assert.equal(await page.locator("tbody tr").count(), 1000);
    await page.locator("th", { hasText: "Slot" }).click();
    assert.equal(await page.locator("tbody a").first().innerText(), "W1199");
    await page.getByRole("searchbox").fill("w0");
    assert.deepEqual(await ids(page), ["W0"]);
  });
});

test("without scripts, links still lead to each view", chromiumOnly, () =>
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
  ),
);

test("the colours follow the reader's scheme", chromiumOnly, () =>
  visit(address, async (page) => {
    const brightness = () =>
      page.evaluate(() =>
        Number(getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)),
      );
    assert.ok((await brightness()) > 200);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.ok((await brightness()) < 50);
  }),
);

for (const [name, url] of Object.entries({ report: address, diff: changes })) {
  test(`no view of a ${name} is wider than a phone`, () =>
    visit(
      url,
      async (page) => {
        for await (const id of everyView(page)) {
          assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360, id);
        }
      },
      { viewport: { width: 360, height: 740 } },
    ));
}

test("on a phone, every link of the navigation, slot number and reason can be read", async () => {
  const phone = { viewport: { width: 360, height: 740 } };
  /** @param {Page} page @param {string} selector */
  const areInSight = (page, selector) =>
    page.locator(selector).evaluateAll((all) => {
      const fits = (/** @type {Element} */ it) => it.getBoundingClientRect().right <= innerWidth;
      const isLarge = (/** @type {Element} */ it) =>
        parseFloat(getComputedStyle(it).fontSize) >= 12;
      return all.length > 0 && all.every((it) => fits(it) && isLarge(it));
    });
  await visit(
    `${address}#slots`,
    async (page) => assert.ok(await areInSight(page, "nav a, .slots > *")),
    phone,
  );
  await visit(
    `${changes}#no-effect`,
    async (page) => {
      await page.getByText("10 ticks").waitFor();
      assert.ok(await areInSight(page, ".rows span"));
    },
    phone,
  );
});

test("a diff's bars are as long as their percentages", () =>
  visit(`${changes}#changes`, async (page) => {
    const bars = await page.locator(".percent:has(svg)").all();
    assert.ok(bars.length > 0);
    for (const bar of bars) {
      const percent = Math.abs(Number.parseFloat(await bar.innerText()));
      const [whole, part] = await Promise.all(
        ["svg", "rect"].map(async (it) => (await bar.locator(it).boundingBox())?.width ?? 0),
      );
      assert.ok(whole && part && Math.abs((200 * part) / whole - Math.min(percent, 100)) < 2.5);
    }
  }));
