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
