"""Makes the blocking client from the async one, in the folder that the argument names."""

import sys
from pathlib import Path

import unasync

SOURCE = Path("src/daybit/_async")

# unasync removes `async` and `await`, and knows the names that Python itself has in two forms.
SYNC_NAMES = {
    "AsyncCall": "Call",
    "AsyncClient": "Client",
    "AsyncDaybit": "Daybit",
    "AsyncItems": "Items",
    "AsyncTransport": "Transport",
    "aclose": "close",
}


def main() -> None:
    target = Path(sys.argv[1])
    rule = unasync.Rule(str(SOURCE), str(target), additional_replacements=SYNC_NAMES)
    unasync.unasync_files([str(path) for path in SOURCE.glob("*.py")], [rule])
    for path in target.glob("*.py"):
        header = f"# Generated from _async/{path.name} by `./check generate`. Do not edit.\n"
        path.write_text(header + path.read_text(encoding="utf-8"), encoding="utf-8")


if __name__ == "__main__":
    main()
