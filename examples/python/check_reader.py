"""Holds read_pack.py against `tadb dump`: every record, and a lookup of every name.

usage: check_reader.py TADB SOURCE...
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from read_pack import Pack


def single(decimal: str) -> float:
    """Return the 32-bit float that `dump` printed as this decimal."""
    return float(struct.unpack("f", struct.pack("f", float(decimal)))[0])


def check(tadb: str, source: str, path: Path) -> int:
    """Compare the pack of one source, and return how many records it has."""
    subprocess.run([tadb, "build", source, "-o", path], check=True, capture_output=True)
    dump = json.loads(subprocess.check_output([tadb, "dump", path]), parse_float=single)
    pack = Pack(path.read_bytes())
    assert pack.tables == [key for key, value in dump.items() if isinstance(value, list)]
    for table in pack.tables:
        assert pack.table(table) == dump[table], f"{source}: {table} differs"
        key = pack.parts[table].words[3]
        first = {record[key].encode().upper(): record for record in reversed(dump[table])}
        for name, record in first.items():
            assert pack.find(table, name.decode()) == record, f"{source}: {name!r} is not found"
        assert pack.find(table, "no such name") is None
    return sum(len(dump[table]) for table in pack.tables)


def main() -> None:
    """Check each source."""
    tadb, *sources = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            print(f"{source}: {check(tadb, source, Path(folder, 'rules.tadb'))} records agree")


if __name__ == "__main__":
    main()
