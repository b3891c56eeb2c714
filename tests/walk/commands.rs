//! Does to a pack what each command that reads one does.

use std::io::sink;
use std::sync::LazyLock;

use tadb::diff::{Diff, Manifest};
use tadb::internals::{
    Dump, HashTree, JsonDiff, Notes, Scope, audit, report, show, write_csv, write_json,
    write_markdown, write_text,
};
use tadb_runtime::{Pack, Table};

/// The golden pack with every stored hash changed, so that a diff with it looks at every field.
static OTHER: LazyLock<Pack<'static>> = LazyLock::new(|| {
    let mut bytes = include_bytes!("../../runtime/testdata/current.tadb").to_vec();
    let pack = Pack::from_bytes(bytes.clone()).unwrap();
    let of_table =
        |&table| pack.record_hashes(table).iter().copied().chain([pack.table_hashes(table)]);
    for hashes in Table::ALL.iter().flat_map(of_table).chain([pack.hashes()]) {
        let at = bytes.windows(16).position(|window| window == hashes.content.half()).unwrap();
        bytes[at] ^= 1;
    }
    Pack::from_bytes_without_checksum(bytes).unwrap()
});

/// Anyone can give damaged bytes a right checksum, so the commands meet such packs too.
pub(crate) fn run_all(pack: &Pack<'_>) {
    write_json(sink(), &Dump { pack, tables: Table::ALL }).unwrap();
    write_json(sink(), &Manifest::of(pack)).unwrap();
    let is_hashed_right = HashTree::of(pack).root == pack.hashes();
    assert!(is_hashed_right || audit(pack).is_err());
    report::rules_page("title", pack, None, false);

    let mut page = show::Page::new(false);
    show::summary(&mut page, pack, None);
    for &table in Table::ALL {
        write_csv(sink(), pack.rows(table)).unwrap();
        show::table(&mut page, pack, table);
        pack.rows(table).take(2).for_each(|row| show::record(&mut page, pack, table, row));
    }

    for diff in [Diff::new(&*OTHER, pack), Diff::new(pack, &*OTHER)] {
        let notes = Notes::new(&diff, Scope::Everything);
        write_json(sink(), &JsonDiff::new(&diff, Scope::Everything, &[])).unwrap();
        write_text(&mut sink(), &notes, false).unwrap();
        write_markdown(&mut sink(), &notes).unwrap();
        report::diff_page("title", &notes, &[]);
    }
}
