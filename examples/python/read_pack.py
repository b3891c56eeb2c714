"""Reads a tadb pack with the standard library alone, by docs/format.md.

It names no key: the layouts that the pack stores say where everything is.

usage: read_pack.py PACK TABLE [NAME]
"""

import json
import struct
import sys
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

NUMBERS = {"u8": "<B", "i16": "<h", "u16": "<H", "i32": "<i", "u32": "<I", "f32": "<f"}
NONE = 0xFFFF_FFFF


@dataclass
class Line:
    """One line of the layouts, with those that are indented below it."""

    words: list[str]
    fields: list["Line"] = field(default_factory=list)


class Pack:
    """The rules in one pack. Records come out as `tadb dump` prints them."""

    def __init__(self, data: bytes) -> None:
        """Check the header and the checksum, and find the parts."""
        self.data = data
        if data[:12] != b"TADB\r\n\x1a\n" + struct.pack("<I", 2):
            raise ValueError("not a pack of format 2")
        if data[16:32] != struct.pack("<QQ", zlib.crc32(data[:16] + data[24:]), len(data)):
            raise ValueError("the pack is damaged")

        start, count = self._entry(len(data) - 8)
        within = [Line([])]
        for text in data[start : start + count].decode().splitlines():
            del within[len(text) - len(text.lstrip()) + 1 :]
            within.append(Line(text.split()))
            within[-2].fields.append(within[-1])
        self.parts = {part.words[0]: part for part in within[0].fields}
        root = len(data) - 8 * len(self.parts)
        self.entries = {name: self._entry(root + 8 * n) for n, name in enumerate(self.parts)}
        self.tables = [name for name, part in self.parts.items() if "table" in part.words[2:3]]

    def table(self, name: str) -> list[Any]:
        """Return every record of a table."""
        return [self._item(name, n) for n in range(self.entries[name][1])]

    def find(self, table: str, name: str) -> Any:
        """Return the record with this name in any case, or None, through the table's index."""
        info = self._offset("tables", self.tables.index(table))
        first, slots = struct.unpack_from("<II", self.data, info + 80)
        rows, folded = self.entries[table][1], name.encode().lower()
        for n in range(name_hash(folded) * rows >> 31, slots):
            (slot,) = struct.unpack_from("<I", self.data, self._offset("name_slots", first + n))
            if slot == NONE:
                break
            record = self._item(table, slot % (1 << rows.bit_length()))
            if record[self.parts[table].words[3]].encode().lower() == folded:
                return record
        return None

    def _entry(self, at: int) -> tuple[int, int]:
        distance, count = struct.unpack_from("<iI", self.data, at)
        return at + distance, count

    def _offset(self, part: str, index: int) -> int:
        return self.entries[part][0] + index * int(self.parts[part].words[1])

    def _text(self, at: int) -> str:
        start = self._offset("pool", struct.unpack_from("<I", self.data, at)[0])
        return self.data[start : self.data.index(0, start)].decode()

    def _item(self, part: str, index: int) -> dict[str, Any]:
        return self._record(self.parts[part].fields, self._offset(part, index))

    def _record(self, fields: list[Line], base: int) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for line in fields:
            key, at = line.words[0], base + int(line.words[2])
            match line.words[1].split(":"):
                case ["bit", bit]:
                    record[key] = self.data[at + int(bit) // 8] >> int(bit) % 8 & 1 == 1
                case ["text"]:
                    record[key] = self._text(at)
                case ["ref", _]:
                    (target,), name = struct.unpack_from("<I", self.data, at), self._text(at + 4)
                    record[key] = None if target == NONE else {"id": target, "name": name}
                    if target == NONE and name:
                        record.setdefault("unresolved", {})[key] = name
                case ["list", part]:
                    record[key] = self._list(part, *struct.unpack_from("<II", self.data, at))
                case ["record"]:
                    record[key] = self._record(line.fields, at)
                case [number]:
                    (record[key],) = struct.unpack_from(NUMBERS[number], self.data, at)
        return record

    def _list(self, part: str, first: int, count: int) -> Any:
        items = [self._item(part, first + n) for n in range(count)]
        values = [list(item.values()) for item in items]
        match self.parts[part].words[2]:
            case "map":
                return {row[0]: row[-1] for row in values}
            case "single":
                return [row[0] for row in values]
            case "tuple":
                return values
        return items


def name_hash(name: bytes) -> int:
    """Return the hash by which an index places a name, in any case."""
    state = len(name)
    for start in range(0, max(len(name), 1), 16):
        piece = name[start : start + 16]
        size, step = len(piece), min(len(piece) - 4, 4)
        if size >= 4:
            words = b"".join(piece[at : at + 4] for at in (0, step, size - 4, size - 4 - step))
        else:
            words = piece[:1] + piece[size // 2 :][:1] + piece[-1:]
        a, b = struct.unpack("<QQ", bytes(byte | 0x20 for byte in words.ljust(16, b"\0")))
        product = (a ^ 0x243F6A8885A308D3) * (b ^ state ^ 0x13198A2E03707344)
        state = (product >> 64 ^ product) * 0xA4093822299F31D1 % 2**64
    return state >> 32


def main() -> None:
    """Print a table, or one of its records, as JSON."""
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    path, table, *name = sys.argv[1:]
    try:
        pack = Pack(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        sys.exit(f"{path}: {error}")
    if table not in pack.tables:
        sys.exit(f"the tables are {', '.join(pack.tables)}")
    print(json.dumps(pack.find(table, *name) if name else pack.table(table), indent=2))


if __name__ == "__main__":
    main()
