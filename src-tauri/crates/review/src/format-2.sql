-- From format 1 to format 2. No entry is rewritten: one with none of these columns is judged as format 1 judged it.

ALTER TABLE entries ADD COLUMN step INTEGER; -- the first entry of the same act
ALTER TABLE entries ADD COLUMN matter TEXT;  -- which of the matters that share the file
ALTER TABLE entries ADD COLUMN anchor TEXT;  -- JSON: the citation's wording and place

CREATE TABLE rosters (
    sha256 TEXT PRIMARY KEY,
    lines  BLOB NOT NULL -- 16 bytes for each citation: digests of its wording and of its paragraph's ID
) STRICT;

CREATE TRIGGER rosters_no_update BEFORE UPDATE ON rosters
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;
CREATE TRIGGER rosters_no_delete BEFORE DELETE ON rosters
BEGIN SELECT RAISE(ABORT, 'the review is append-only'); END;
CREATE TRIGGER rosters_no_replace BEFORE INSERT ON rosters
WHEN EXISTS (SELECT 1 FROM rosters WHERE sha256 = NEW.sha256)
BEGIN SELECT RAISE(IGNORE); END;
