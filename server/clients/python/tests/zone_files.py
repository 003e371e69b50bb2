"""Zone rules for the server that differ from this machine's, whichever version it has."""

import struct


def write_zoneinfo(folder, hours_by_zone):
    """Writes a folder for `--zoneinfo`, in which each zone is always so many hours east of UTC."""
    # The server wants a folder that has UTC, and is newer than its built-in rules.
    for zone, hours in ({"UTC": 0} | hours_by_zone).items():
        file = folder / zone
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(fixed_offset_file(hours))
    (folder / "tzdata.zi").write_text("# version 2099a\n")


def fixed_offset_file(hours):
    """A TZif file of version 1, with no transitions."""
    name = b"FIX\0"
    offset_count = 1
    header = struct.pack(">4s32xII", b"TZif", offset_count, len(name))
    return header + struct.pack(">i2x", hours * 3600) + name
