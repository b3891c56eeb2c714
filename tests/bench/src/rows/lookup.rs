//! Finding a unit in an open pack and reading one field, by name and by id.
//! Invariant: contenders are timed only once they have given the same answers.

use std::hint::black_box;
use std::iter;

use anyhow::{Result, ensure};
use fastrand::Rng;
use tadb_c::Pack;
use tadb_runtime::{UnitId, records};

use crate::bench::{Bench, Data};
use crate::race::{Contender, race};
use crate::table::{Figure, Goal, Measured, Row};
use crate::{from_c, rivals};

const LOOKUPS_PER_SAMPLE: usize = 4096;

pub(super) fn rows(bench: &Bench, data: &Data) -> Result<Vec<Row>> {
    let pack = Pack::read(bench.compile(&data.path)?)?;
    ensure!(pack.units().len() > 0, "the mod has no units");
    let mut rows = by_name(bench, data, &pack)?;
    rows.extend(by_id(bench, data, &pack));
    Ok(rows)
}

fn by_name(bench: &Bench, data: &Data, pack: &Pack) -> Result<Vec<Row>> {
    let entries: Vec<_> = pack.units().map(|unit| (unit.unitname(), unit.maxdamage)).collect();
    let buffer = rivals::write_flatbuffer(&entries);
    let database = rivals::write_sqlite(&entries, &bench.scratch("units.sqlite"))?;
    let mut hash_map = rivals::hash_map(&entries);
    let mut flatbuffer = rivals::flatbuffer(&buffer)?;
    let mut sqlite = rivals::sqlite(&database)?;
    let ours = |name: &str| pack.unit(name).map(|unit| unit.maxdamage);

    let (hits, misses) = queries(&entries);
    let mut rows = Vec::new();
    for (outcome, names) in [("hit", &hits), ("miss", &misses)] {
        for name in names {
            let theirs = [hash_map(name), flatbuffer(name), sqlite(name)?];
            ensure!(theirs == [ours(name); 3], "the contenders disagree on {name}");
        }
        let contenders = [
            Contender::each(names, |name| Ok(ours(name))),
            from_c::by_name(pack, names),
            Contender::each(names, |name| Ok(hash_map(name))),
            Contender::each(names, |name| Ok(flatbuffer(name))),
            Contender::each(names, |name| sqlite(name)),
        ];
        let [ours, in_c, hash_map, flatbuffer, sqlite] = race(bench.duration / 4, contenders);
        for (language, time) in [("Rust", ours), ("C", in_c)] {
            let row =
                Row::new(&format!("lookup by name, {outcome}, {language}"), &data.name, &time);
            rows.extend([
                row.against("`HashMap` with case folding", &hash_map).goal(Goal::Faster(2.0)),
                row.against("FlatBuffers", &flatbuffer).goal(Goal::Faster(2.0)),
                row.against("SQLite, prepared", &sqlite).goal(Goal::Faster(50.0)),
            ]);
        }
    }

    let counted = allocation_counter::measure(|| {
        for name in hits.iter().chain(&misses) {
            black_box(ours(name));
        }
    });
    let allocations = Measured::Is(Figure::Count(counted.count_total));
    let row = Row::new("lookup by name, allocations", &data.name, &allocations);
    rows.push(row.goal(Goal::Zero).note(format!("in {} lookups", hits.len() + misses.len())));
    Ok(rows)
}

/// Names in random order and letter case; and the same with a last character that no name has,
/// which is the miss that takes longest to tell.
fn queries(entries: &rivals::Entries) -> (Vec<String>, Vec<String>) {
    let mut rng = Rng::with_seed(1);
    let query = || {
        let (name, _) = entries[rng.usize(..entries.len())];
        let flip =
            |c: char| if rng.bool() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let hit: String = name.chars().map(flip).collect();
        let mut miss = hit.clone();
        miss.pop();
        (hit, miss + ";")
    };
    iter::repeat_with(query).take(LOOKUPS_PER_SAMPLE).unzip()
}

fn by_id(bench: &Bench, data: &Data, pack: &Pack) -> [Row; 3] {
    let units = pack.records::<records::Unit>().to_vec();
    let mut rng = Rng::with_seed(1);
    let random_id = || units[rng.usize(..units.len())].id;
    let ids: Vec<UnitId> = iter::repeat_with(random_id).take(LOOKUPS_PER_SAMPLE).collect();

    let [call, index] = from_c::by_id(pack, &ids);
    let contenders = [
        Contender::each(&ids, |&id| Ok(pack.unit(id).map_or(0, |unit| unit.maxdamage))),
        Contender::each(&ids, |id| Ok(units[id.0 as usize - 1].maxdamage)),
        call,
        index,
    ];
    let [ours, vec, call, index] = race(bench.duration / 4, contenders);
    [("Rust", ours), ("C, a call each", call), ("C, indexing `tadb_units`", index)].map(
        |(way, time)| {
            let row = Row::new(&format!("lookup by id, then a field, {way}"), &data.name, &time);
            row.against("indexing a `Vec`", &vec).goal(Goal::Within(2.0))
        },
    )
}
