//! The stored hashes of a pack, of its tables and of their records.

use std::io::Write;

use tadb_runtime::{Digest, Hashes, Table};

use crate::boundary::Out;
use crate::declare::exports;
use crate::{Pack, Slice, Status, TADB_OK};

/// A digest as 64 hex digits and a NUL.
pub type Hex = [u8; 65];

exports! { "Hashes":
    /// Writes the hashes of the whole pack.
    fn tadb_root_hashes(pack: &Pack, hashes: Out<Hashes>) -> Status {
        hashes.write(pack.hashes());
        TADB_OK
    }

    /// Writes the hashes of a table. Both are zero if it is empty.
    fn tadb_table_hashes(pack: &Pack, table: Table, hashes: Out<Hashes>) -> Status {
        hashes.write(pack.table_hashes(table));
        TADB_OK
    }

    /// The hashes of a table's records, in their order.
    fn tadb_record_hashes(pack: &Pack, table: Table) -> Slice<Hashes> {
        pack.record_hashes(table).into()
    }

    /// Writes a digest as `tadb hash` prints it.
    fn tadb_digest_hex(digest: &Digest, hex: Out<Hex>) -> Status {
        write!(hex.write([0; _]).as_mut_slice(), "{digest}").ok()?;
        TADB_OK
    }
}
