//! Invents `units/`, and the menus that build them: `download/` and `[CANBUILD]`.

use super::gamedata::{CLASSES, LANGUAGES};
use super::{Writer, names};

/// One unit in so many is a builder.
const BUILDER_EVERY: usize = 8;
const ROLES: [&str; 6] = ["TANK", "WALKER", "SHIP", "AIR", "DEFENCE", "ECONOMY"];

pub(super) fn write(out: &mut Writer) {
    for number in 0..out.spec.units {
        out.section("UNITINFO", |out| unit(out, number));
        out.save(format_args!("units/{}.fbi", names::unit(number)));
    }
    for number in (1..out.spec.units).step_by(BUILDER_EVERY / 2) {
        download(out, number);
    }
}

pub(super) fn canbuild(out: &mut Writer) {
    for builder in (0..out.spec.units).step_by(BUILDER_EVERY) {
        out.section(names::unit(builder), |out| {
            for n in 1..=out.rng.u32(4..=20) {
                let n = n + u32::from(out.fault(3)) * 40;
                out.refer_to_any(format_args!("canbuild{n}"), names::unit, out.spec.units);
            }
        });
    }
}

fn download(out: &mut Writer, number: u32) {
    let place = number % BUILDER_EVERY as u32;
    out.section("MENUENTRY1", |out| {
        out.refer("UNITMENU", &names::unit(number - place), 25);
        // Past the longest CANBUILD list, so that no two units share a button.
        out.key("MENU", 6);
        out.key("BUTTON", place);
        out.key("UNITNAME", names::unit(number));
    });
    out.save(format_args!("download/{}.tdf", names::unit(number)));
}

fn unit(out: &mut Writer, number: u32) {
    identity(out, number);
    economy(out, number);
    if out.chance(45) {
        building(out);
    } else {
        mobile(out);
    }
    // Each unit of a faulty mod names a weapon that does not exist, and as few as can be the same.
    if out.spec.faulty || out.chance(48) {
        armament(out, number);
    }
    out.refer_to_any("ExplodeAs", names::weapon, out.spec.weapons().min(20));
    out.refer_to_any("SelfDestructAs", names::weapon, out.spec.weapons().min(20));
    out.refer_to_any("SoundCategory", names::sound_category, out.spec.sound_categories());
    if out.chance(82) {
        out.refer("Corpse", &names::wreck(number), 25);
    }
}

fn identity(out: &mut Writer, number: u32) {
    let (name, side) = (names::unit(number), names::side(number));
    out.key("UnitName", &name);
    out.key("Version", 1);
    out.key("Side", side);
    out.key("Objectname", &name);
    out.key("Designation", format_args!("{}-{number}", names::word(number)));
    for language in [""].iter().chain(&LANGUAGES) {
        out.prose(format_args!("{language}Name"), 16);
        out.prose(format_args!("{language}Description"), 28);
    }
    let (role, level) = (ROLES[out.rng.usize(..ROLES.len())], out.rng.u32(1..=3));
    out.key("Category", format_args!("{side} {role} LEVEL{level} NOTAIR NOTSUB"));
    out.key("TEDClass", role);
    out.key("UnitNumber", number + 1);
    out.flags("ThreeD ZBuffer");
    out.key("NoAutoFire", 0);
    if !out.fault(5) {
        out.key("Copyright", "Copyright 1997 Humongous Entertainment. All rights reserved.");
    }
}

fn economy(out: &mut Writer, number: u32) {
    let revised = out.spec.revised && number.is_multiple_of(10);
    for (key, most) in [("BuildCostMetal", 4000), ("BuildTime", 90_000), ("MaxDamage", 9000)] {
        let value = out.rng.u32(40..most);
        out.key(key, if revised { value * 9 / 10 } else { value });
    }
    out.ints("BuildCostEnergy", 200..=60_000);
    out.ints("SightDistance RadarDistance", 0..=900);
    out.ints("EnergyStorage MetalStorage WorkerTime", 0..=200);
    out.decimals("EnergyUse EnergyMake", 0..=300);
    let builder = (number as usize).is_multiple_of(BUILDER_EVERY);
    out.key("Builder", u8::from(builder));
    if builder {
        out.ints("BuildDistance", 40..=120);
        out.flags("CanReclamate");
    }
    if out.chance(7) {
        out.ints("CloakCost MinCloakDistance", 20..=400);
    }
}

fn building(out: &mut Writer) {
    let (x, z) = (out.rng.usize(1..=7), out.rng.usize(1..=7));
    out.key("BMcode", 0);
    out.key("FootprintX", x);
    out.key("FootprintZ", z);
    out.key("YardMap", vec!["o".repeat(x); z].join(" "));
    out.ints("MaxSlope MaxWaterDepth", 0..=30);
    out.ints("BuildAngle", 0..=16_384);
    out.flags("Ovradjust");
    if out.chance(60) {
        out.flags("ActivateWhenBuilt OnOffable");
    }
}

fn mobile(out: &mut Writer) {
    out.flags("BMcode CanMove CanPatrol CanStop CanGuard MobileStandOrders StandingMoveOrder");
    out.key("DefaultMissionType", "Standby");
    out.ints("FootprintX FootprintZ", 2..=4);
    out.ints("MaxSlope MaxWaterDepth", 10..=40);
    out.ints("TurnRate ManeuverLeashLength", 100..=1300);
    out.ints("SteeringMode", 1..=2);
    out.decimals("MaxVelocity", 60..=1100);
    out.decimals("Acceleration BrakeRate", 1..=50);
    if out.chance(80) {
        out.refer_to_any("MovementClass", names::class, CLASSES);
    } else {
        out.flags("CanFly");
        out.ints("CruiseAlt", 60..=220);
        out.decimals("BankScale", 50..=200);
    }
}

fn armament(out: &mut Writer, number: u32) {
    out.flags("CanAttack ShootMe FireStandOrders");
    out.key("StandingFireOrder", 2);
    out.refer("Weapon1", &names::weapon(number % out.spec.weapons()), 100);
    if out.chance(20) {
        out.refer_to_any("Weapon2", names::weapon, out.spec.weapons());
    }
    if out.chance(75) {
        out.key("wpri_badTargetCategory", "AIR");
        out.key("NoChaseCategory", "AIR");
    }
}
