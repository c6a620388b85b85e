CREATE TABLE entries (
    id            INTEGER PRIMARY KEY,
    author        TEXT NOT NULL,
    time          TEXT NOT NULL, -- RFC 3339, UTC
    evidence_id   TEXT,
    source_id     TEXT,          -- instead of evidence_id, for an entry about an authority
    row_sha256    TEXT,
    source_sha256 TEXT,
    act           TEXT NOT NULL, -- JSON
    CHECK ((evidence_id IS NULL) <> (source_id IS NULL))
) STRICT;

CREATE TABLE images (
    sha256 TEXT PRIMARY KEY,
    bytes  BLOB NOT NULL
) STRICT;

CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;
CREATE TRIGGER images_no_update BEFORE UPDATE ON images
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;
CREATE TRIGGER images_no_delete BEFORE DELETE ON images
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;

-- INSERT OR REPLACE removes a row without firing its delete trigger.
CREATE TRIGGER entries_no_replace BEFORE INSERT ON entries
WHEN EXISTS (SELECT 1 FROM entries WHERE id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;
CREATE TRIGGER images_no_replace BEFORE INSERT ON images
WHEN EXISTS (SELECT 1 FROM images WHERE sha256 = NEW.sha256)
BEGIN SELECT RAISE(IGNORE); END;
