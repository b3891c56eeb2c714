// Finding a record on either page, and finding one's place again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diff, fbi, ids, report, shows, visit, writeMod } from "./support.js";

/** @import { Page } from "playwright-core" */

/**
 * A game whose second version adds many units, and changes a few records by known amounts.
 * @param {1 | 2} version
 */
function game(version) {
  const added = Array.from({ length: version === 2 ? 120 : 0 }, (_, n) => fbi(`NEW${n}`, ""));
  return writeMod(`game${version}`, {
    ...Object.assign({}, ...added),
    ...fbi("GANTRY", "Name=Titan Gantry;Side=South;Builder=1;Category=PLANT;"),
    ...fbi("LAB", "Name=Bot Lab;Side=North;Builder=1;Category=PLANT;Description=Makes a Runner;"),
    ...fbi("RUN", "Name=Runner;Side=North;BMcode=1;Category=BOT;Weapon1=GUN;MovementClass=LEGS;"),
    ...fbi("TITAN2", "Name=Titan;Side=South;Category=BOT;Description=Northern;Weapon1=BEAM;"),
    ...fbi("ZAPPER", `Name=Zapper;MaxDamage=${version === 1 ? 1 : 400};`),
    ...(version === 1 ? fbi("GONE", "") : {}),
    "weapons/w.tdf": `[GUN]{ID=1;range=${version}00;} [BEAM]{ID=2;}`,
    "gamedata/moveinfo.tdf": `[CLASS0]{Name=LEGS;MaxSlope=${10 + version};}`,
    "gamedata/sidedata.tdf": "[CANBUILD]{[LAB]{canbuild1=RUN;}[GANTRY]{canbuild1=TITAN2;}}",
  });
}

const [older, newer] = [game(1), game(2)];
const [rules, changes] = [report(newer), diff(older, newer)];

/** @param {Page} page */
function scrolled(page) {
  return page.evaluate(() =>
    Math.round(scrollY + (document.querySelector(".scroll")?.scrollTop ?? 0)),
  );
}

test("an exact name comes first, however it is written", () =>
  visit(`${rules}#units`, async (page) => {
    for (const query of ["titan", "Titan (TITAN2)", "titan2"]) {
      await page.getByRole("searchbox").fill(query);
      assert.equal((await ids(page))[0], "TITAN2", query);
    }
    await page.getByRole("searchbox").fill("runner");
    assert.deepEqual(await ids(page), ["RUN", "LAB"]);
    await page.getByRole("button", { name: "Unit" }).click();
    assert.deepEqual(await ids(page), ["LAB", "RUN"]);
    await page.getByRole("searchbox").press("Enter");
    await shows(page, "Runner");
  }));

test("what is typed on the overview goes on in the list", () =>
  visit(rules, async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("Titan");
    assert.equal(await page.getByRole("searchbox").inputValue(), "Titan");
    await page.keyboard.press("Enter");
    await shows(page, "Titan");
  }));

test("filters narrow units by side, category and builder, and weapons by side", () =>
  visit(`${rules}#units`, async (page) => {
    await page.getByLabel("Filter by side").selectOption("NORTH");
    assert.deepEqual(await ids(page), ["LAB", "RUN"]);
    await page.getByLabel("Filter by category").selectOption("BOT");
    assert.deepEqual(await ids(page), ["RUN"]);
    await page.getByLabel("Filter by side").selectOption("");
    await page.getByLabel("Filter by builder").selectOption({ label: "Titan Gantry (GANTRY)" });
    assert.deepEqual(await ids(page), ["TITAN2"]);

    await page.getByRole("navigation").getByRole("link", { name: "Weapons" }).click();
    await shows(page, "Weapons");
    await page.getByLabel("Filter by side").selectOption("SOUTH");
    assert.deepEqual(await ids(page), ["BEAM"]);
  }));

test("one search of a diff finds a unit, and the weapon and class that reach it", () =>
  visit(changes, async (page) => {
    await page.getByRole("searchbox").fill("runner");
    assert.deepEqual(await ids(page), ["RUN", "GUN", "LEGS"]);
    const card = await page.getByRole("article").first().innerText();
    assert.match(card, /Weapon GUN\s+Range\s+100 px → 200 px.*class LEGS\s+Steepest slope/s);
  }));

test("a diff opens on a summary that leads to each group", () =>
  visit(changes, async (page) => {
    assert.match(await page.locator(".largest li").first().innerText(), /^Zapper.*\+39900%/s);
    assert.ok((await page.evaluate(() => document.body.scrollHeight)) < 2000);
    await page.getByRole("link", { name: "1 removed" }).click();
    await shows(page, "Changes");
    assert.deepEqual(await ids(page), ["GONE"]);

    await page.getByLabel("Filter by table").selectOption("");
    await page.getByLabel("Filter by kind").selectOption("changed");
    await page.getByLabel("Order").selectOption({ label: "Largest change first" });
    assert.deepEqual(await ids(page), ["ZAPPER", "GUN", "LEGS"]);
  }));

for (const [name, url, heading] of /** @type {const} */ ([
  ["report", `${rules}#units?q=new&sort=-0`, "Units"],
  ["diff", `${changes}#changes?q=new&kind=added&sort=0`, "Changes"],
])) {
  test(`in a ${name}, search, order, filters, scroll and focus survive Back and reload`, () =>
    visit(url, async (page) => {
      const more = page.getByRole("button", { name: "more" });
      while (await more.isVisible()) await more.click();
      await page.getByRole("link", { name: "NEW60", exact: true }).focus();
      const state = async () => ({
        ids: await ids(page),
        query: await page.getByRole("searchbox").inputValue(),
        scroll: await scrolled(page),
        focus: await page.evaluate(() => document.activeElement?.textContent),
      });
      const before = await state();
      assert.ok(before.scroll > 500 && before.ids.length === 120);

      await page.keyboard.press("Enter");
      await shows(page, "NEW60");
      await page.evaluate(() => history.back());
      await shows(page, heading);
      assert.deepEqual(await state(), before);
      await page.reload();
      assert.deepEqual(await state(), before);

      await page.getByRole("searchbox").dispatchEvent("input");
      assert.equal(await scrolled(page), 0);
    }));
}

test("an address works in any letter case, and an unknown one says so", async () => {
  for (const url of [rules, changes]) {
    await visit(`${url}#UNIT-zapper`, (page) => shows(page, "Zapper"));
    await visit(`${url}#unit-%NOBODY`, async (page) => {
      await shows(page, "Not found");
      assert.match(await page.locator(".alert").innerText(), /#unit-%NOBODY/);
    });
  }
});
