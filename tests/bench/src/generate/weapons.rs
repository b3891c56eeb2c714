//! Invents `weapons/`: a few long files and many of one weapon, as in the stock game.

use std::collections::BTreeSet;

use super::{Writer, names};

pub(super) fn write(out: &mut Writer) {
    let count = out.spec.weapons();
    for number in 0..count {
        let remark = out.phrase(40);
        out.line(format_args!("// {remark}"));
        out.section(names::weapon(number), |out| weapon(out, number));
        if number % 50 > 30 || number + 1 == count {
            out.save(format_args!("weapons/{}.tdf", names::weapon(number)));
        }
    }
}

fn weapon(out: &mut Writer, number: u32) {
    let slot = if out.fault(5) { number / 2 } else { number };
    out.key("ID", slot);
    out.prose("name", 24);
    out.ints("range weaponvelocity", 120..=1400);
    out.ints("areaofeffect", 8..=160);
    out.decimals("reloadtime", 10..=800);
    out.assets("soundstart soundhit", 60);
    out.assets("explosiongaf waterexplosiongaf lavaexplosiongaf", 2);
    out.assets("explosionart waterexplosionart lavaexplosionart", 12);
    match number % 4 {
        0 => {
            out.flags("ballistic turret startsmoke");
            out.key("rendertype", 4);
            out.ints("color", 0..=4);
            out.ints("accuracy", 0..=900);
        }
        1 => {
            out.flags("lineofsight turret beamweapon");
            out.key("rendertype", 0);
            out.ints("color color2 energypershot firestarter", 10..=240);
            out.decimals("duration", 2..=20);
        }
        2 => {
            out.flags("lineofsight rendertype selfprop guidance tracks smoketrail startsmoke");
            out.ints("startvelocity weaponacceleration", 100..=500);
            out.ints("turnrate tolerance", 4000..=32_000);
            out.decimals("weapontimer smokedelay", 10..=500);
            out.assets("model", 20);
        }
        _ => {
            out.flags("dropped commandfire");
            out.key("rendertype", 6);
            out.ints("shakemagnitude firestarter", 1..=90);
            out.decimals("edgeeffectiveness shakeduration", 10..=90);
            out.assets("model", 20);
        }
    }
    out.section("DAMAGE", damage);
}

fn damage(out: &mut Writer) {
    let default = out.rng.u32(5..=2500) + u32::from(out.fault(5)) * 70_000;
    out.key("default", default);
    if out.chance(17) {
        let targets: BTreeSet<_> = (0..20).map(|_| out.rng.u32(..out.spec.units)).collect();
        for target in targets {
            out.ints(&names::unit(target), 5..=900);
        }
    }
}
