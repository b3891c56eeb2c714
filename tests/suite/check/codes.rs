//! Every code has a mod that draws it, and a near miss that does not.

use std::collections::BTreeSet;

use tadb::diagnostics::Code::{self, *};
use tadb_tests::{Fixture, stored_archive};

use super::{BOT, Files, SIDES, WEAPONS, found, game};

const GUN: (&str, &str) = (WEAPONS, "[GUN]{ID=1;ballistic=1;}");
const LAB: (&str, &str) = ("units/lab.fbi", "[UNITINFO]{<C>UnitName=LAB;Builder=1;}");
const TANK: (&str, &str) = ("units/tank.fbi", "[UNITINFO]{<C>UnitName=TANK;}");
const CLASS: (&str, &str) = ("gamedata/moveinfo.tdf", "[CLASS0]{Name=TRACKS;}");
const VOICE: (&str, &str) = ("gamedata/sound.tdf", "[VOICE]{ok1=a;}");
const WRECK: (&str, &str) = ("features/f.tdf", "[wreck]{}");
const FIRER: (&str, &str) = (BOT, "[UNITINFO]{<C>UnitName=BOT;Weapon1=GUN;}");
const FX: (&str, &str) = ("anims/fx.gaf", "<GAF boom>");
const PAGES: (&str, &str) = ("guis/armdl.gui", "<PAGE>");
const TANKS_FILES: [(&str, &str); 3] =
    [("objects3d/tank.3do", "x"), ("scripts/tank.cob", "x"), ("unitpics/tank.pcx", "x")];
const OVER_BASE: (&str, &str) = ("tadb.toml", "base = ['base']");

/// A code, its level, and a mod. In any path or text, `‹fault|miss›` is the one difference.
#[rustfmt::skip]
const CASES: &[(Code, &str, Files<'_>)] = &[
    (NoGameData, "error", &[("weapons/w.‹txt|tdf›", "[A]{ID=1;}")]),
    (NothingRead, "warning", &[GUN, ("‹|units/›tank.fbi", TANK.1)]),
    (LimitPassed, "error", &[("gamedata/x.tdf", "<1..‹65|64›:[A]{><1..‹65|64›:}>")]),
    (ByteOrderMark, "error", &[(WEAPONS, "‹\u{ef}\u{bb}\u{bf}|›[A]{ID=1;}")]),
    (ByteOrderMark, "warning", &[("m.ufo:weapons/w.tdf", "‹\u{ef}\u{bb}\u{bf}|›[A]{ID=1;}")]),
    (RefusedFile, "warning", &[(WEAPONS, "[A]{ID=1;‹|}›")]),
    (RefusedFile, "warning", &[("gamedata/‹sound|unitview›.tdf", "[A]{};")]),
    (StrayBrace, "warning", &[(WEAPONS, "[A]{ID=1;}‹}|›[B]{ID=2;}")]),
    (StrayBrace, "warning", &[(WEAPONS, "[A]{ID=1;}‹\0|›[B]{ID=2;}")]),
    (EmptyFile, "warning", &[OVER_BASE, ("base/weapons/w.tdf", "[A]{ID=1;}"), ("weapons/‹x|w›.tdf", "")]),
    (Utf8Text, "warning", &[(WEAPONS, "[A]{ID=1;name=K‹\u{c3}\u{a4}|\u{e4}›fer;}")]),
    (MissingSemicolon, "warning", &[(WEAPONS, "[A]{ID=1;burst=3‹|;›\nrange=1;}")]),
    (MissingSemicolon, "warning", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;YardMap=oo\r\n‹Side=|›oo;}")]),
    (StrayText, "warning", &[(WEAPONS, "[A]{ID=1;‹|//›oops\nrange=1;}")]),
    (UnclosedComment, "warning", &[(WRECK.0, "// rocks\r‹|\n›[a]{metal=1;}\r")]),
    (UnclosedComment, "warning", &[(WRECK.0, "[a]{}‹|//›/* [b]{metal=1;}\n")]),
    (UnclosedHeader, "warning", &[(WRECK.0, "[a‹|]›{metal=1;}[b]{}")]),
    (KeyOutsideSection, "warning", &[(WEAPONS, "[A]{ID=1;‹}range=1;|range=1;}›")]),
    (SectionNotRead, "warning", &[(WEAPONS, "[A]{ID=1;[‹DAMGE|damage›]{default=1;}}")]),
    (DuplicateKey, "warning", &[(WEAPONS, "[A]{ID=1;range=1;RANGE=‹2|1›;}")]),
    (DuplicateSection, "warning", &[("features/f.tdf", "[a]{metal=1;}[‹A|B›]{metal=2;}")]),
    (NumberPrefix, "warning", &[(WEAPONS, "[A]{ID=1;reloadtime=1‹,|.›5;}")]),
    (ValueWraps, "warning", &[(WEAPONS, "[A]{ID=1;turret=‹2|1›;}")]),
    (ValueWraps, "warning", &[(WEAPONS, "[A]{ID=1;[DAMAGE]{default=‹32768|32767›;}}")]),
    (TextCut, "warning", &[(WEAPONS, "[A]{ID=1;model=<1..‹256|255›:x>;}")]),
    (UnknownKey, "warning", &[(WEAPONS, "[A]{ID=1;‹relaod|reload›time=1;}")]),
    (UnknownKey, "warning", &[("features/f.tdf", "[a]{featurerecla‹ma|›mate=a;}")]),
    (UnpairedArt, "warning", &[(WEAPONS, "[A]{ID=1;explosiongaf=fx;‹|explosionart=a;›}")]),
    (WeaponSkipped, "warning", &[(WEAPONS, "[A]{ID=‹256|255›;}")]),
    (WeaponReplaced, "warning", &[(WEAPONS, "[A]{ID=7;}[B]{ID=‹7|8›;}")]),
    (WeaponNameReused, "warning", &[(WEAPONS, "[A]{ID=7;}[‹a|b›]{ID=8;}")]),
    (WeaponNotLoaded, "warning", &[GUN, ("weapons/‹more/|›x.tdf", "[X]{ID=2;}")]),
    (WeaponNotLoaded, "warning", &[GUN, ("gamedata/weapons.tdf", "[‹X|GUN›]{ID=2;}")]),
    (NoArchetype, "warning", &[FIRER, (WEAPONS, "[GUN]{ID=1;dropped=‹0|1›;}")]),
    (UnknownWeapon, "warning", &[GUN, (BOT, "[UNITINFO]{<C>UnitName=BOT;Weapon1=‹GUM|gun›;}")]),
    (UnknownUnit, "warning", &[LAB, (SIDES, "[CANBUILD]{[LAB]{canbuild1=‹LAP|lab›;}}")]),
    (UnknownMovementClass, "warning", &[CLASS, (BOT, "[UNITINFO]{<C>UnitName=BOT;MovementClass=TRACK‹|S›;}")]),
    (UnknownSoundCategory, "warning", &[VOICE, (BOT, "[UNITINFO]{<C>UnitName=BOT;SoundCategory=VO‹|I›CE;}")]),
    (UnknownFeature, "warning", &[WRECK, (BOT, "[UNITINFO]{<C>UnitName=BOT;Corpse=‹reck|›;}")]),
    (MissingTable, "warning", &[FIRER, ("base/weapons/w.tdf", GUN.1), ("tadb.toml", "‹#|›base = ['base']")]),
    (ClassNotRead, "warning", &[(CLASS.0, "[CLASS‹32|31›]{Name=A;}")]),
    (SideNotRead, "warning", &[(SIDES, "[SIDE0]{<HUD>}[SIDE‹2|1›]{<HUD>}")]),
    (SideNotRead, "warning", &[(SIDES, "<0..‹5|4›:[SIDE#]{<HUD>}>")]),
    (MissingHudRectangle, "warning", &[(SIDES, "[SIDE0]{<HUD‹-1|›>}")]),
    (HudOffScreen, "warning", &[(SIDES, "[SIDE0]{<HUD-1>[RELOAD3]{x2=‹641|640›;}}")]),
    (NumberingGap, "warning", &[LAB, (SIDES, "[CANBUILD]{[LAB]{canbuild1=LAB;canbuild‹3|2›=LAB;}}")]),
    (NumberingGap, "warning", &[(VOICE.0, "[VOICE]{ok1=a;ok‹3|2›=b;}")]),
    (NotABuilder, "warning", &[LAB, TANK, (SIDES, "[CANBUILD]{[‹TANK|LAB›]{canbuild1=LAB;}}")]),
    (MenuFull, "warning", &[LAB, (SIDES, "[CANBUILD]{[LAB]{<1..‹31|30›:canbuild#=LAB;>}}")]),
    (ButtonClash, "warning", &[LAB, TANK, ("download/d.tdf", "[A]{UNITMENU=LAB;MENU=2;UNITNAME=LAB;}[B]{UNITMENU=LAB;MENU=2;UNITNAME=‹TANK|LAB›;}")]),
    (DownloadNotRead, "warning", &[LAB, ("download/d.tdf", "<1..‹6|5›:[E#]{UNITMENU=LAB;MENU=2;BUTTON=#;UNITNAME=LAB;}>")]),
    (RetailDropsUnit, "warning", &[(BOT, "[UNITINFO]{‹|<C>›UnitName=BOT;}")]),
    (RetailDropsUnit, "warning", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;Version=‹3.2|3.19›;}")]),
    (RetailDropsUnit, "warning", &[(BOT, "[UNITINFO]{<C>UnitName=‹DROID|Bot›;}")]),
    (DuplicateUnit, "warning", &[TANK, (BOT, "[UNITINFO]{<C>UnitName=‹TANK|BOT›;}")]),
    (NoUnitinfo, "warning", &[(BOT, "[UNIT‹|INFO›]{<C>UnitName=BOT;}")]),
    (ShortYardmap, "warning", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;FootprintX=2;FootprintZ=2;YardMap=oo‹g|G›;}")]),
    (TooManyUnits, "warning", &[LAB, TANK, ("tadb.toml", "limits.units = ‹1|2›")]),
    (EmptyObject, "warning", &[(WRECK.0, "[wreck]{object=‹|hulk›;}")]),
    (ShortLosLine, "warning", &[("gamedata/los.tdf", "[TABLEINFO]{numtables=1;}[TABLE1]{numlines=1;line1=‹2|1›,0,1;}")]),
    (IncompleteMeteor, "warning", &[GUN, ("gamedata/meteor.tdf", "[Default]{MeteorWeapon=GUN;MeteorRadius=‹0|1›;MeteorDensity=1;MeteorDuration=1;MeteorInterval=1;}")]),
    (HiddenFile, "warning", &[OVER_BASE, ("base/b.‹ccx|hpi›:weapons/w.tdf", GUN.1), ("m.ufo:weapons/w.tdf", GUN.1)]),
    (HiddenWhenPacked, "warning", &[OVER_BASE, ("base/b.‹ccx|hpi›:weapons/w.tdf", GUN.1), GUN]),
    (ArchiveNotMounted, "warning", &[TANK, ("rev‹30|31›.gp3:features/f.tdf", "[a]{}")]),
    (LooseFileIgnored, "warning", &[TANK, ("‹totala1.hpi|m.ufo›:features/f.tdf", "[a]{}")]),
    (FileNotRead, "warning", &[GUN, ("weapons/‹.|›x.tdf", "[X]{ID=2;}")]),
    (FolderNotRead, "warning", &[GUN, ("units‹M|›/tank.fbi", TANK.1)]),
    (PackerOrder, "warning", &[("features/a.tdf", "[x]{metal=1;}"), ("features/‹Z|z›.tdf", "[x]{metal=2;}")]),
    (ButtonClash, "warning", &[LAB, TANK, PAGES, ("guis/lab1.gui", "<PAGE LAB>"), ("download/d.tdf", "[A]{UNITMENU=LAB;MENU=2;BUTTON=‹0|1›;UNITNAME=TANK;}")]),
    (NoSuchButton, "warning", &[LAB, ("download/d.tdf", "[A]{UNITMENU=LAB;MENU=‹1|2›;UNITNAME=LAB;}")]),
    (NoSuchButton, "warning", &[LAB, PAGES, ("download/d.tdf", "[A]{UNITMENU=LAB;MENU=2;BUTTON=‹6|5›;UNITNAME=LAB;}")]),
    (NoSuchButton, "warning", &[LAB, PAGES, ("download/d.tdf", "[A]{UNITMENU=LAB;MENU=2;BUTTON=‹99|0›;UNITNAME=LAB;}")]),
    (MenuFull, "warning", &[LAB, (SIDES, "[CANBUILD]{[LAB]{<1..‹30|29›:canbuild#=LAB;>}}"), ("download/d.tdf", "[A]{UNITMENU=LAB;MENU=9;UNITNAME=LAB;}")]),
    (UnknownUnit, "warning", &[LAB, ("guis/lab1.gui", "<PAGE ‹LAP|LAB›>")]),
    (RefusedFile, "warning", &[LAB, ("guis/lab‹1|2›.gui", "<PAGE>;")]),
    (UnknownWeapon, "warning", &[("weaponP/w.tdf", GUN.1), (BOT, "[UNITINFO]{<C>UnitName=BOT;TransportedExplodeAs=‹GUM|GUN›;}")]),
    (YardmapSize, "warning", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;FootprintX=2;FootprintZ=2;YardMap=oc‹o|› oc‹o|›;}")]),
    (MissingCompanion, "warning", &[(WEAPONS, "[A]{ID=1;dropped=1;rendertype=6;‹|model=bomb;›}")]),
    (MissingCompanion, "warning", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;canload=1;‹|transportsize=2;›}")]),
    (WreckLoop, "warning", &[(WRECK.0, "[a]{object=a;featuredead=b;}[b]{object=b;‹featuredead=a;|›}")]),
    (MissingModel, "warning", &[FX, TANK, ("objects3d/‹tonk|TANK›.3do", "x"), TANKS_FILES[1], TANKS_FILES[2]]),
    (MissingModel, "warning", &[FX, (WEAPONS, "[A]{ID=1;‹model=;|›}")]),
    (MissingModel, "warning", &[FX, TANKS_FILES[0], TANKS_FILES[1], TANKS_FILES[2], (TANK.0, "[UNITINFO]{<C>UnitName=TANK;Corpse=a;}"), (WRECK.0, "[a]{featuredead=b;}[b]{object=‹hulk|tank›;}")]),
    (MissingFeatureModel, "warning", &[FX, TANKS_FILES[0], (WRECK.0, "[a]{object=‹rock|tank.3do›;}")]),
    (MissingScript, "warning", &[FX, TANK, TANKS_FILES[0], ("scripts/tank.cob", "‹|x›"), TANKS_FILES[2]]),
    (MissingArt, "warning", &[FX, (WEAPONS, "[A]{ID=1;lavaexplosiongaf=‹fy|FX›;lavaexplosionart=boom;}")]),
    (MissingArt, "warning", &[FX, (WEAPONS, "[A]{ID=1;explosiongaf=fx;explosionart=‹bang|BOOM›;}")]),
    (MissingArt, "warning", &[("anims/fx.gaf", "‹\0\0\0\0\u{ff}\u{7f}\0\0\0\0\0\0\u{ff}\u{ff}\u{ff}\u{ff}|<GAF boom>›"), (WEAPONS, "[A]{ID=1;explosiongaf=fx;explosionart=boom;}")]),
    (MissingArt, "warning", &[FX, ("fonts/‹b|a›.fnt", "x"), (SIDES, "[SIDE0]{font=a;<HUD>}")]),
    (MissingArt, "warning", &[FX, (SIDES, "[SIDE0]{intgaf=‹a|fx›;<HUD>}")]),
    (MissingPicture, "warning", &[FX, TANKS_FILES[0], TANKS_FILES[1], (TANK.0, "[UNITINFO]{<C>UnitName=TANK;‹|NoRestrict=1;›}")]),
    (MissingPicture, "warning", &[FX, TANK, TANKS_FILES[0], TANKS_FILES[1], TANKS_FILES[2], ("anims/tank_gadget.gaf", "<GAF ‹bot|tank›>"), ("download/d.tdf", "[A]{UNITMENU=TANK;MENU=2;UNITNAME=TANK;}")]),
    (MissingPicture, "warning", &[FX, (WRECK.0, "[a]{filename=‹trees|fx›;seqname=boom;seqnamedie=boom;}")]),
    (MissingSound, "warning", &[FX, ("sounds/‹b|a›.wav", "x"), (VOICE.0, "[VOICE]{ok1=a;ok2=;}")]),
    // What released mods do on purpose.
    (UnreachableUnit, "note", &[LAB, TANK, (SIDES, "[SIDE0]{commander=LAB;<HUD>}"), ("guis/lab1.gui", "<PAGE ‹LAB|TANK›>")]),
    (NoSuchButton, "note", &[LAB, ("download/d.tdf", "[A]{UNITMENU=LAB;UNITNAME=LAB;‹|MENU=2;›}")]),
    (WreckLoop, "note", &[(WRECK.0, "[scar]{‹featuredead=scar;|›}")]),
    (MissingCompanion, "note", &[FIRER, (WEAPONS, "[GUN]{ID=1;dropped=1;burstrate=1;‹|burst=2;›}")]),
    (UnknownUnit, "note", &[TANK, (WEAPONS, "[A]{ID=1;[DAMAGE]{‹tonk|tank›=2;}}")]),
    (UnknownUnit, "note", &[LAB, ("download/d.tdf", "[A]{UNITMENU=‹BLANK|LAB›;UNITNAME=LAB;}")]),
    (UnknownSoundCategory, "note", &[VOICE, (BOT, "[UNITINFO]{<C>UnitName=BOT;SoundCategory=‹NONE|VOICE›;}")]),
    (UnknownKey, "note", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;‹Author|TEDClass›=a;}")]),
    (TextCut, "note", &[(BOT, "[UNITINFO]{<C>UnitName=BOT;Description=<1..‹64|63›:x>;}")]),
    (NumberPrefix, "note", &[(WEAPONS, "[A]{ID=1;range=1‹.5|›;}")]),
    (ValueWraps, "note", &[(WRECK.0, "[wreck]{height=‹256|255›;}")]),
    (DuplicateKey, "note", &[("gamedata/translate.tdf", "[Go]{German=a;}[‹Go|go›]{German=b;}")]),
    (DuplicateSection, "note", &[(WRECK.0, "[a]{metal=1;}[‹A|B›]{ METAL = 1; }")]),
    (NoSprite, "note", &[(WEAPONS, "[A]{ID=1;rendertype=4;color=‹5|4›;}")]),
    (OverriddenByClass, "note", &[CLASS, (BOT, "[UNITINFO]{<C>UnitName=BOT;MaxSlope=9;‹MovementClass=TRACKS;|›}")]),
    (NoArchetype, "note", &[FIRER, (WEAPONS, "[GUN]{ID=1;vlaunch=1;‹|lineofsight=1;›}")]),
    (NoArchetype, "note", &[(WEAPONS, "[GUN]{ID=1;‹|ballistic=1;›}")]),
    (NotABuilder, "note", &[(LAB.0, "[UNITINFO]{<C>UnitName=LAB;Builder=‹0|1›;}"), (SIDES, "[CANBUILD]{[LAB]{canbuild1=LAB;}}")]),
    (HiddenFile, "note", &[("totala1.hpi:weapons/w.tdf", GUN.1), ("rev31.gp3:weapons/‹w|x›.tdf", GUN.1)]),
];

/// These need an archive that is damaged byte by byte, and have tests of their own below.
const OF_DAMAGED_ARCHIVES: [Code; 2] = [UnreadableFile, MissingAdler];

/// `text` with one side of each `‹fault|miss›`.
fn choose(text: &str, side: usize) -> String {
    let pieces = text.split(['‹', '›']).enumerate();
    pieces
        .map(|(n, piece)| if n % 2 == 0 { piece } else { piece.split('|').nth(side).unwrap() })
        .collect()
}

fn found_on(side: usize, files: Files<'_>) -> Vec<String> {
    let chosen: Vec<_> =
        files.iter().map(|file| [file.0, file.1].map(|it| choose(it, side))).collect();
    let files: Vec<_> = chosen.iter().map(|[path, text]| (&**path, &**text)).collect();
    found(&game(&files), &["--all"])
}

#[test]
fn every_code_has_a_case() {
    let covered: BTreeSet<_> = CASES.iter().map(|case| case.0).chain(OF_DAMAGED_ARCHIVES).collect();
    assert_eq!(Vec::from_iter(covered), Code::ALL);
}

#[test]
fn each_fault_is_reported_once_and_its_near_miss_never() {
    let failures = CASES.iter().filter_map(|&(code, level, files)| {
        let [fault, miss] = [0, 1].map(|side| found_on(side, files));
        let mut new = fault.clone();
        // Notes come and go with the records that a fault loses.
        new.retain(|it| it.ends_with(code.name()) || !it.starts_with("note") && !miss.contains(it));
        let is_right =
            new == [format!("{level} {code}")] && !miss.iter().any(|it| it.ends_with(code.name()));
        (!is_right).then(|| format!("{code} in {files:?}: {fault:?}, and the near miss {miss:?}"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn found_in_archive(bytes: &[u8]) -> Vec<String> {
    found(Fixture::new().file("m.ufo", bytes), &["m.ufo"])
}

/// An archive whose one member is these bytes, said to be a zlib chunk of `len` bytes of text.
fn zlib_archive(stream: &[u8], len: usize) -> Vec<u8> {
    let checksum: usize = stream.iter().copied().map(usize::from).sum();
    let word = |n: usize| u32::try_from(n).unwrap().to_le_bytes();
    let head =
        [&b"SQSH\x02\x02\x00"[..], &word(stream.len()), &word(len), &word(checksum)].concat();
    let member = [&word(head.len() + stream.len())[..], &head, stream].concat();
    let mut archive = stored_archive([(WEAPONS, &member)]);
    // The member's record ends the directory: its size, and then its method.
    let end = u32::from_le_bytes(archive[8..12].try_into().unwrap()) as usize;
    archive[end - 5..end].copy_from_slice(&[&word(len)[..], &[2]].concat());
    archive
}

#[test]
fn a_member_is_read_without_its_checksum_but_not_with_a_wrong_one() {
    // One stored block of eight spaces, then its Adler-32.
    let stream = b"\x78\x01\x01\x08\x00\xf7\xff        \x04\x88\x01\x01";
    let found = |stream: &[u8]| found_in_archive(&zlib_archive(stream, 8));
    assert_eq!(found(stream), [""; 0]);
    assert_eq!(found(&stream[..15]), ["warning missing-adler"]);
    assert_eq!(found(&[&stream[..15], &[0; 4]].concat()), ["error unreadable-file"]);
}
