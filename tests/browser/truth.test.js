// A page says what it knows and what it does not, and shows each unit's own picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diff, fbi, report, tadb, visit, writeMod } from "./support.js";

/** @import { Locator } from "playwright-core" */

/**
 * A PCX file of 2 by 2 pixels in one colour.
 * @param {[number, number, number]} colour
 */
function pcx(colour) {
  const header = Buffer.alloc(128);
  header.set([10, 5, 1, 8, 0, 0, 0, 0, 1, 0, 1, 0]);
  header.set([1, 2], 65);
  const palette = Buffer.alloc(768);
  palette.set(colour, 7 * 3);
  return Buffer.concat([header, Buffer.from([7, 7, 7, 7, 12]), palette]);
}

/**
 * The colour of the picture on a tile, if it has one.
 * @param {Locator} tile
 */
function colourOf(tile) {
  return tile.evaluate(async (element) => {
    const [, url] = getComputedStyle(element).backgroundImage.split('"');
    if (!url) return null;
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const canvas = document.createElement("canvas").getContext("2d");
    canvas?.drawImage(image, 0, 0);
    return [...(canvas?.getImageData(1, 1, 1, 1).data.slice(0, 3) ?? [])];
  });
}

/** @param {1 | 2} version */
function game(version) {
  return writeMod(`game${version}`, {
    ...fbi("LAB", `Builder=1;Name=Lab ${version};`),
    ...fbi("RED", `MaxDamage=${version};Name=Red ${version};`),
    ...fbi("TORN", ""),
    ...fbi("BARE", ""),
    "gamedata/sidedata.tdf": "[CANBUILD]{[LAB]{canbuild1=RED;}}",
    "UnitPics/Red.PCX": pcx([255, 0, 0]),
    "UnitPics/torn.pcx": pcx([0, 255, 0]).subarray(0, 130),
  });
}

const [older, newer] = [game(1), game(2)];

test("a unit's picture shows in its record, in menus and in a diff", async () => {
  const rules = report(newer);
  for (const [url, tile] of /** @type {const} */ ([
    [`${rules}#unit-RED`, ".title .pic"],
    [`${rules}#menus`, ".menu .pic"],
    [`${diff(older, newer)}#unit-RED`, ".pic"],
  ])) {
    await visit(url, async (page) =>
      assert.deepEqual(await colourOf(page.locator(tile)), [255, 0, 0]),
    );
  }
  for (const unit of ["TORN", "BARE"]) {
    await visit(`${rules}#unit-${unit}`, async (page) => {
      assert.ok(await page.locator(".title .pic").isVisible());
      assert.equal(await colourOf(page.locator(".title .pic")), null);
    });
  }
});

test("--no-pictures leaves them out", async () => {
  for (const url of [report(newer, "--no-pictures"), diff(older, newer, "--no-pictures")]) {
    await visit(`${url}#unit-RED`, async (page) => {
      assert.equal(await page.locator(".pic").count(), 0);
      assert.doesNotMatch(await page.content(), /base64/);
    });
  }
});

test("against a manifest, each card says what the hashes tell", () => {
  writeMod(".", { "old.json": tadb(0, ["hash", older, "--manifest"]) });
  return visit(diff("old.json", newer), async (page) => {
    await page.getByText("The old version is a manifest, which has only hashes").waitFor();
    await page.getByRole("navigation").getByRole("link", { name: "Changes" }).click();
    await page.getByText("gameplay differs, and its presentation may too").waitFor();
    await page.getByText("presentation differs, and its gameplay does not").waitFor();
  });
});

test("a page of gameplay alone says that it is filtered", () =>
  visit(diff(older, newer, "--gameplay"), (page) =>
    page.getByText("This page is filtered").waitFor(),
  ));

test("a diagnostic has its whole message, its excerpt and every place", () => {
  const name = "NO_SUCH_WEAPON_".repeat(8);
  const units = Array.from({ length: 12 }, (_, n) => fbi(`U${n}`, `\nWeapon1=${name};\n`));
  const files = Object.assign({ "weapons/w.tdf": "[GUN]{ID=1;ballistic=1;}" }, ...units);
  return visit(
    `${report(writeMod("faulty", files))}#diagnostics?code=unknown-weapon`,
    async (page) => {
      const finding = page.locator(".findings > details");
      await finding.evaluate((it) => it.setAttribute("open", ""));
      assert.match(await finding.locator("> pre").innerText(), /^ *--> /);
      await page.getByText("Likewise in 11 more places").click();
      assert.equal((await finding.locator(".places pre").innerText()).split("\n").length, 11);
    },
  );
});

test("the overview says that all is well only if all was checked and nothing allowed", async () => {
  const weapons = { "weapons/w.tdf": "[GUN]{ID=1;ballistic=1;}" };
  const assets = { "anims/fx.gaf": Buffer.alloc(12) };
  const allowed = {
    "tadb.toml": '[lints]\nnumber-prefix = "allow"',
    "weapons/w.tdf": "[GUN]{ID=1;ballistic=1;range=13O;}",
  };
  const base = writeMod("base", { "weapons/b.tdf": "[OLD]{ID=2;ballistic=1;range=13O;}" });
  for (const [url, words, isWell] of /** @type {const} */ ([
    [report(writeMod("well", { ...weapons, ...assets })), /has 0 warnings/, true],
    [report(writeMod("unchecked", weapons)), /were not checked/, false],
    [report(writeMod("allowed", { ...allowed, ...assets })), /hide, 1 other diagnostic/, false],
    [report("well", "--base", base), /The base has 1 diagnostic of its own/, false],
  ])) {
    await visit(url, async (page) => {
      const text = await page.locator(".alert").innerText();
      assert.match(text, words);
      assert.equal(text.includes("loads what the files say"), isWell, text);
    });
  }
});

test("a menu page is drawn from its own gadgets, with a missing unit in its place", () => {
  const gadgets = [
    ["LOST", 0, 10, 64],
    ["BOT", 128, 10, 64],
    ["IGPATCH", 0, 74, 192],
  ].map(([name, x, y, width]) => {
    return `[G]{[COMMON]{id=1;name=${name};xpos=${x};ypos=${y};width=${width};height=64;}}`;
  });
  const page = { "guis/lab1.gui": "[G]{}".repeat(4) + gadgets.join("") };
  const mod = writeMod("pages", { ...fbi("LAB", "Builder=1;"), ...fbi("BOT", ""), ...page });
  return visit(`${report(mod)}#unit-LAB`, async (page) => {
    const buttons = page.locator(".menu foreignObject");
    assert.deepEqual(await buttons.allTextContents(), ["LOST", "BOT", ""]);
    assert.equal(await buttons.getByTitle("Not found").innerText(), "LOST");
    const places = await buttons.evaluateAll((all) => {
      const [first, ...others] = all.map((it) => it.getBoundingClientRect());
      const [x = 0, y = 0, size = 1] = [first?.x, first?.y, first?.width];
      return others.map((it) => [it.x - x, it.y - y, it.width].map((n) => Math.round(n / size)));
    });
    assert.deepEqual(places, [
      [2, 0, 1],
      [0, 1, 3],
    ]);
  });
});

test("a weapon's figures add up, its users are told apart, and its slot's loser is traced", async () => {
  const base = writeMod("arsenal", {
    "weapons/zap.tdf": "[GUN]{ID=1;burst=2;reloadtime=0.25;[DAMAGE]{default=50;}}",
  });
  const mod = writeMod("armed", {
    ...fbi("BOT", "Weapon1=GUN;"),
    ...fbi("MINE", "ExplodeAs=GUN;"),
    "weapons/old.tdf": "[OLD]{ID=1;}",
  });
  const rules = report(mod, "--base", base);
  for (const [view, words] of /** @type {const} */ ([
    ["weapon-1", /50 damage × 2 shots every 0\.233 s \(7 ticks\) makes 429 per second/],
    ["weapon-1", /Fired by\s+BOT\s+Death blast of\s+MINE/],
    ["unit-MINE", /no weapon\s+Damage per s/],
    ["slots", /OLD\s+weapons\/old.tdf in armed.*GUN\s+weapons\/zap.tdf in arsenal/s],
  ])) {
    await visit(`${rules}#${view}`, async (page) => {
      assert.match(await page.locator("main").innerText(), words);
    });
  }
});
