//! A pack opened without its checksum: every accessor, the C interface, and the commands' readers.

#![no_main]

#[path = "../../walk/mod.rs"]
mod walk;

use std::io;

use tadb::diff::Diff;
use tadb::output::{Dump, write_csv, write_json};
use tadb::pack::HashTree;
use tadb_runtime::{Pack, Table};

const GOLDEN: &[u8] = include_bytes!("../../../runtime/testdata/format-1.tadb");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !walk::everything(bytes) {
        return;
    }
    // Anyone can give a pack a right checksum, so the commands meet such bytes too.
    let pack = &Pack::from_bytes_without_checksum(bytes).unwrap();
    write_json(io::sink(), &Dump { pack, tables: Table::ALL }).unwrap();
    write_csv(io::sink(), pack.rows(Table::Unit)).unwrap();
    HashTree::of(pack);
    Diff::new(&Pack::from_bytes(GOLDEN).unwrap(), pack);
    tadb::report::of_rules("fuzz", pack, None);
});
