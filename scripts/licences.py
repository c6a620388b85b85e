"""Writes THIRD-PARTY-LICENCES.txt from the crates, npm packages and fonts that Citelight ships.

Run it after changing a dependency, once `ui/node_modules` is installed. With --check it only says whether that is due.
PDFium's licences come with its library, so the build adds them.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "THIRD-PARTY-LICENCES.txt"
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
COPYRIGHT = re.compile(r"^\W*copyright\s*(\(c\)|©|\d{4}).*$", re.IGNORECASE | re.MULTILINE)
INTRODUCTION = """\
Citelight is built with the Rust crates, npm packages and fonts below, all unmodified. Each entry names the packages,
then gives their copyright notices and licence. Each package's source is published under its name at crates.io or
npmjs.com. The fonts of laid-out pages are under typst-assets. The lists of reporters and codes are drawn from
reporters-db, which is published at pypi.org."""


def crates():
    """The crates that are linked into a release, on any of its platforms."""
    filters = [f"--filter-platform={target}" for target in TARGETS]
    command = ["cargo", "metadata", "--format-version=1", "--locked", *filters]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    packages = {package["id"]: package for package in metadata["packages"]}
    nodes = {node["id"]: node for node in metadata["resolve"]["nodes"]}
    waiting, seen = [metadata["resolve"]["root"]], set()
    while waiting:
        package = packages[waiting.pop()]
        if package["id"] in seen or any("proc-macro" in target["kind"] for target in package["targets"]):
            continue
        seen.add(package["id"])
        uses = nodes[package["id"]]["deps"]
        waiting += [use["pkg"] for use in uses if any(kind["kind"] is None for kind in use["dep_kinds"])]
        if package["source"]:
            yield package["name"], package["license"], Path(package["manifest_path"]).parent


def npm_packages():
    lock = json.loads((ROOT / "ui/package-lock.json").read_text(encoding="utf-8"))
    for path, package in lock["packages"].items():
        if path and not package.get("dev"):
            yield path.rpartition("node_modules/")[2], package.get("license"), ROOT / "ui" / path


def carried_data():
    yield "reporters-db", "BSD-2-Clause", ROOT / "src-tauri/crates/cites/data"


def licence_texts(declared, folder):
    files = sorted(path for path in folder.iterdir() if path.is_file() and LICENCE_FILE.match(path.name))
    # Where the package offers a choice that includes the MIT licence, that is the one taken.
    if "AND" not in (declared or "") and any("MIT" in path.name.upper() for path in files):
        files = [path for path in files if "APACHE" not in path.name.upper()]
    texts = [path.read_text(encoding="utf-8", errors="replace") for path in files]
    return texts or [f"These packages declare their licence as {declared}, and carry no copy of its text."]


def notices():
    """Licences that differ only in their copyright lines or spacing are given once."""
    names, holders, wording = defaultdict(set), defaultdict(set), {}
    for name, declared, folder in sorted(
        [*crates(), *npm_packages(), *carried_data()], key=lambda package: (package[0], package[2].name)
    ):
        for text in licence_texts(declared, folder):
            is_short = len(text) < 2000
            terms = COPYRIGHT.sub("", text) if is_short else text
            key = re.sub(r"\W+", "", terms).lower()
            names[key].add(name)
            holders[key].update(line[0].strip() for line in COPYRIGHT.finditer(text) if is_short)
            wording.setdefault(key, "\n".join(line.rstrip() for line in terms.splitlines()))
    entries = [INTRODUCTION]
    for key, terms in wording.items():
        heading = textwrap.fill(", ".join(sorted(names[key])), 120, break_on_hyphens=False)
        entries.append("\n\n".join(["=" * 120, heading, "\n".join(sorted(holders[key])), terms]))
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(entries)).rstrip() + "\n"


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        OUTPUT.write_bytes(notices().encode())
    elif OUTPUT.read_bytes() != notices().encode():
        sys.exit(f"{OUTPUT.name} is out of date. Run: python3 scripts/licences.py")
