// A mod's text stays text, in every place that it reaches.
//
// The pages are opened with their content security policy switched off, so that it is the escaping
// that is tested. The last test is of the policy itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  chromiumOnly,
  diff,
  everyView,
  example,
  report,
  shows,
  visit,
  writeMod,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const LONG = "</script><img src=x onerror=alert(1)>";
/** Fits the 31 bytes of a name, and would end an attribute and the view that it lies in. */
const NAME = `"'></noscript><img src=x>&lt`;
/** A key cannot hold `=`, nor a file's name `/`. */
const WORD = "<img>&amp";

const sides = readFileSync(`${example("mod-v1")}/gamedata/sidedata.tdf`, "latin1");
const hud = sides.match(/\[\w+\] +\{ x1=.*\}/g)?.slice(0, 30) ?? [];

/**
 * A mod with markup wherever text can stand. Its two versions differ in most of those places.
 * @param {1 | 2} version
 */
function hostileMod(version) {
  const text = `${LONG}${version}`;
  const extra = `${WORD}=${text};`;
  const unit = `Name=${NAME}${version};Description=${text};Side=${NAME};Category=${WORD}${version};
    Weapon1=${NAME};Weapon2=${text};MovementClass=${NAME};SoundCategory=${NAME};Corpse=${NAME};
    ObjectName=${NAME}${version};FrenchName=${text};Builder=1;MaxDamage=${version}${LONG};${extra}`;
  return writeMod(`${WORD}${version}`, {
    [`units/${WORD}.fbi`]: `[UNITINFO]{UnitName=${NAME};${unit}}`,
    "units/other.fbi": `[UNITINFO]{UnitName=${WORD}${version};${unit}}`,
    [`weapons/${WORD}.tdf`]: `[${LONG}]{ID=1;name=${text};}
      [${NAME}]{ID=1;name=${text};model=${text};range=${version};${extra}[DAMAGE]{${WORD}=${version};}}`,
    "features/all/f.tdf": `[${NAME}]{description=${WORD}${version};featuredead=${text};burnweapon=${NAME};}`,
    "download/d.tdf": `[E]{UNITMENU=${NAME};UNITNAME=${WORD}${version};MENU=2;BUTTON=0;}
      [E]{UNITMENU=${WORD};UNITNAME=${NAME}${version};}`,
    "gamedata/sidedata.tdf": `[SIDE0]{name=${NAME};commander=${NAME};font=${text};${extra}${hud.join("")}}
      [CANBUILD]{[${NAME}]{canbuild1=${NAME};}}`,
    "gamedata/moveinfo.tdf": `[CLASS0]{Name=${NAME};${extra}}`,
    "gamedata/sound.tdf": `[${NAME}]{select1=${text};ok1=${text};ok1text=${text};${extra}}`,
    "gamedata/allsound.tdf": `[${NAME}]{sound=${text};}`,
    "gamedata/category.tdf": `[${LONG}]{description=${text};}`,
    "gamedata/help.tdf": `[HELP]{line0=${text}|${text};}`,
    "gamedata/meteor.tdf": `[Default]{MeteorWeapon=${NAME};}`,
    "gamedata/translate.tdf": `[${LONG}]{${extra}}`,
    "gamedata/version.tdf": `[Version]{GPFVersion=${text};}`,
    [`gamedata/${WORD}.tdf`]: `${extra}[${LONG}]{[${NAME}]{${extra}}}`,
  });
}

const [older, newer] = [hostileMod(1), hostileMod(2)];
const address = report(newer, "--base", older, "--all", "--title", `</title>${LONG}`);

/**
 * Asserts that each view shows the mod's markup as text, and returns all that they show.
 * @param {Page} page
 */
async function readEveryView(page) {
  /** @type {Record<string, string>} */
  const texts = {};
  for await (const id of everyView(page)) {
    assert.equal(await page.locator("img, [onerror], [src]").count(), 0, id);
    assert.equal(await page.locator("script").count(), 1, id);
    texts[id] = await page.locator("main").innerText();
    assert.ok(texts[id].includes("<"), id);
  }
  return texts;
}

test("every view of a report shows markup as text", () =>
  visit(
    address,
    async (page) => {
      assert.equal(await page.title(), `</title>${LONG}`);
      const texts = await readEveryView(page);
      for (const id of [
        "overview",
        "diagnostics",
        "units",
        "weapons",
        "slots",
        "sides",
        "features",
        "gamedata",
      ]) {
        assert.ok(texts[id]?.includes(LONG), id);
      }
      for (const id of ["menus", "classes", "voices", "weapon-1", "class-0", "voice-0"]) {
        assert.ok(texts[id]?.includes(NAME), id);
      }
    },
    { bypassCSP: true },
  ));

test("a unit named in markup can be searched for and opened", () =>
  visit(
    `${address}#units`,
    async (page) => {
      await page.getByRole("searchbox").fill(LONG);
      await page.getByRole("link", { name: `${NAME}2 ${NAME}`, exact: true }).click();
      await shows(page, `${NAME}2`);
      await page.reload();
      await shows(page, `${NAME}2`);
    },
    { bypassCSP: true },
  ));

test("a report without scripts shows markup as text", chromiumOnly, () =>
  visit(
    `${address}#units`,
    async (page) => {
      assert.equal(await page.locator("img, [onerror], [src]").count(), 0);
      assert.ok((await page.locator("#units").innerText()).includes(LONG));
    },
    { bypassCSP: true, javaScriptEnabled: false },
  ),
);

test("every view of a diff shows markup as text", () =>
  visit(
    diff(older, newer),
    async (page) => {
      const texts = await readEveryView(page);
      assert.ok(texts["no-effect"]?.includes(`${LONG}2`));
      for (const id of ["changes"]) {
        assert.ok(texts[id]?.includes(`${LONG}2`) && texts[id].includes(NAME), id);
      }
    },
    { bypassCSP: true },
  ));

test("the policy stops a script that did get in", { timeout: 30_000 }, () =>
  visit(address, async (page, complaints) => {
    const directive = await page.evaluate(() => {
      const script = document.createElement("script");
      script.text = "document.title = 'ran'";
      document.body.append(script);
      return new Promise((done) => {
        document.addEventListener("securitypolicyviolation", (it) => done(it.effectiveDirective));
      });
    });
    assert.equal(directive, "script-src-elem");
    assert.notEqual(await page.title(), "ran");
    // The browser logs the refusal too, in its own time.
    while (complaints.length === 0) await page.title();
    assert.match(complaints.pop() ?? "", /script-src/);
  }),
);
