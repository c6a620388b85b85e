"""Writes the citation reader's lists of reporters, codes, journals and abbreviations.

They come from the Free Law Project's reporters-db (BSD-2-Clause), whose licence is written beside them. To take a newer
release, change VERSION and SHA256 and run this again. It needs pip.
"""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

VERSION = "3.2.67"
SHA256 = "b008c6683710b9702ceeefb59ac733712e357a44e521a8d64ef0b7734f96efef"
OUTPUT = Path(__file__).resolve().parent.parent / "src-tauri/crates/cites/data"
CREDIT = f"# From reporters-db {VERSION}, by the Free Law Project: see LICENSE. Written by scripts/reporters.py.\n"
# The list gives 1988 as the year in which the second series took over.
CORRECTED_YEARS = {"F. Supp.": ("1932", "1998"), "F. Supp. 2d": ("1998", "2014")}
# Ordinary words and agencies' names, which the list has for the sake of their serial numbers.
NOT_CODES = {"ASBCA", "CBCA", "CFPB", "CFTC", "N.Y.", "Registration", "SBA", "U.S. Patent"}


class Row(NamedTuple):
    key: str
    rank: int
    """Among the rows of one key, the lowest is preferred."""
    kind: str
    standard: str
    first_year: str = ""
    last_year: str = ""


def key(spelling: str) -> str:
    """Must agree with how src/table.rs reads a spelling."""
    return re.sub(r"(?<=\d)[nr]d", "d", re.sub(r"[^a-z0-9]", "", spelling.lower()))


def reporters(listed: dict[str, Any]) -> Iterator[Row]:
    for reporter in (it for same_name in listed.values() for it in same_name):
        kind = "neutral" if reporter["cite_type"] == "neutral" else "case"
        is_local = reporter["cite_type"] not in ("federal", "state_regional", "scotus_early")
        editions = reporter["editions"]
        for spelling, standard in [*zip(editions, editions, strict=True), *reporter["variations"].items()]:
            dates = [(editions[standard][end] or "")[:4] for end in ("start", "end")]
            rank = 4 * (key(spelling) != key(standard)) + 2 * is_local + bool(dates[1])
            yield Row(key(spelling), rank, kind, standard, *CORRECTED_YEARS.get(standard, dates))


def others(listed: dict[str, Any], kind: str) -> Iterator[Row]:
    for standard, same_name in listed.items():
        if standard not in NOT_CODES:
            for spelling in [standard, *(it for entry in same_name for it in entry.get("variations", []))]:
                yield Row(key(spelling), 3 if spelling == standard else 8, kind, standard)


def table(rows: list[Row]) -> str:
    best: dict[tuple[str, str], Row] = {}
    for row in sorted(rows):
        best.setdefault((row.key, row.kind), row)
    return "".join("\t".join([row.key, *row[2:]]).rstrip() + "\n" for row in best.values() if row.key)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", *download, f"reporters-db=={VERSION}"], check=True)
        path = next(Path(folder).glob("*.whl"))
        if hashlib.sha256(path.read_bytes()).hexdigest() != SHA256:
            sys.exit(f"{path.name} is not the file that SHA256 names.")
        with zipfile.ZipFile(path) as wheel:
            names = ["reporters", "laws", "journals", "case_name_abbreviations", "state_abbreviations"]
            cases, laws, journals, words, states = (
                json.loads(wheel.read(f"reporters_db/data/{it}.json")) for it in names
            )
            licence = wheel.read(f"reporters_db-{VERSION}.dist-info/licenses/LICENSE")
    rows = [*reporters(cases), *others(laws, "law"), *others(journals, "journal")]
    abbreviations = sorted({key(word) for word in [*words, *states] if word.endswith(".")})
    OUTPUT.mkdir(exist_ok=True)
    (OUTPUT / "reporters.tsv").write_bytes((CREDIT + table(rows)).encode())
    (OUTPUT / "abbreviations.txt").write_bytes((CREDIT + "\n".join(abbreviations) + "\n").encode())
    (OUTPUT / "LICENSE").write_bytes(licence)


if __name__ == "__main__":
    main()
