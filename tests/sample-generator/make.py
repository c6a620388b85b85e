"""Writes the sample's authorities, manifest, aggregate and Word brief. `../README.md` says how to run it."""

import json
from pathlib import Path

from authorities import agreement, opinion, scan
from rows import CASES, ROWS
from word import brief

ROOT = Path(__file__).parent.parent / "sample"
RUN_ID = "sample"
BRIEF = "input/brief.md"
TITLE = "Quillfield Orchards: Opposition to Summary Judgment (fictional)"
UNCHECKED = "P0014"
NOTE_ANCHOR = "P0009"
SEVERITIES = ["red", "amber", "yellow", "green"]
PINNACE = "Pinnace Marine, Inc. v. Tern Harbor Commission, 198 Ald. 640 (2012)"


def write(path, content):
    if not isinstance(content, bytes):
        content = (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()
    (ROOT / path).parent.mkdir(exist_ok=True)
    (ROOT / path).write_bytes(content)


def authority(source_id, filename, content):
    write(f"authorities/{filename}", content)
    name, _, citation = CASES.get(source_id, PINNACE).rpartition(", ")
    identity = {"caseName": name, "reporterCitation": citation.split(" (")[0]} if name else {"title": citation}
    return {
        "sourceId": source_id,
        "path": f"authorities/{filename}",
        "filename": filename,
        "readability": "readable",
        "contentIdentity": identity,
    }


def units():
    """Each of the brief's paragraphs, with its text."""
    lines = enumerate((ROOT / BRIEF).read_text(encoding="utf-8").splitlines(), 1)
    for index, (line, text) in enumerate((pair for pair in lines if pair[1]), 1):
        kind = {"##": "heading", "**": "caption", "[^": "footnote"}.get(text[:2], "paragraph")
        is_note = kind == "footnote"
        unit = {"unitId": "F0001" if is_note else f"P{index:04}", "kind": kind, "path": BRIEF}
        yield (
            unit | {"lineStart": line, "lineEnd": line, "footnoteAnchorUnitId": NOTE_ANCHOR if is_note else None},
            text,
        )


def state(unit_id):
    return "failed" if unit_id == UNCHECKED else "complete" if unit_id in ROWS else "no_citations_found"


def result(unit_id, text):
    rows = ROWS.get(unit_id, [])
    return {
        "unitId": unit_id,
        "disposition": "citations_found" if rows else "no_citations_found",
        "severity": min((row["severity"] for row in rows), key=SEVERITIES.index, default="green"),
        "unitText": text,
        "citations": rows,
    }


def manifest():
    return {
        "schemaVersion": "cite-check.manifest.v2",
        "runId": RUN_ID,
        "target": {"path": BRIEF, "fullDocumentRef": BRIEF, "displayName": TITLE},
        "authorities": [
            authority("larkspur", "larkspur.pdf", opinion("larkspur", "LARKSPUR v. NORTHGATE", "212 Ald.", 418)),
            authority(
                "bellwether", "bellwether.pdf", opinion("bellwether", "BELLWETHER v. CAUSEWAY", "88 Ald. App.", 731)
            ),
            authority("pinnace", "pinnace.pdf", opinion("pinnace", "PINNACE v. TERN HARBOR", "198 Ald.", 640)),
            authority("agreement", "storage-agreement.docx", agreement()),
            authority("order", "order-scan.pdf", scan(opinion("order", "ORDER", "Dkt. 41", 1))),
        ],
        "units": [unit for unit, _ in units()],
        "limitations": [
            "This matter is fictional. Its brief, authorities and cite-check results were all written as a sample.",
            "No citator was consulted, so later history and negative treatment are unknown.",
        ],
    }


def aggregate():
    results = [result(unit["unitId"], text) for unit, text in units() if unit["unitId"] != UNCHECKED]
    return {
        "schemaVersion": "cite-check.report.v2",
        "runId": RUN_ID,
        "target": {
            "displayName": TITLE,
            "intendedUse": "Court filing",
            "tribunal": "Superior Court of Aldermere (fictional)",
            "jurisdiction": "Aldermere (fictional)",
            "proceduralPosture": "Opposition to summary judgment",
            "asOfDate": "2026-09-14",
        },
        "coverage": {
            "schemaVersion": "cite-check.coverage.v2",
            "runId": RUN_ID,
            "phase": "final",
            "status": "incomplete",
            "isComplete": False,
            "retriedUnitIds": [],
            "unitStates": [{"unitId": unit["unitId"], "state": state(unit["unitId"])} for unit, _ in units()],
        },
        "unitResults": sorted(results, key=lambda unit: SEVERITIES.index(unit["severity"])),
        "limitations": [{"code": "unit_failed", "message": "The check of this paragraph failed.", "unitId": UNCHECKED}],
        "notes": [],
    }


if __name__ == "__main__":
    write("manifest.json", manifest())
    write("report/cite-check-results.json", aggregate())
    write("Opposition (fictional).docx", brief((ROOT / BRIEF).read_text(encoding="utf-8")))
