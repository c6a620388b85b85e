//! The SQLite file: connecting, its format, and its rows.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

use crate::{About, Basis, CleanImage, Entry, EntryId, Error};

/// "CtLt", in the file's header.
const APPLICATION_ID: i64 = 0x4374_4c74;
const FORMAT: i64 = 1;
/// Far longer than another Citelight holds the lock.
const PATIENCE: Duration = Duration::from_secs(30);

/// `None` where no review has been written yet.
pub(crate) fn connect_existing(path: &Path) -> Result<Option<Connection>, Error> {
    // Asks for write access only so that SQLite can roll back a write that a crash cut short. It does without in a
    // read-only place.
    is_there(path)?.then(|| connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)).transpose()
}

pub(crate) fn connect_to_write(path: &Path) -> Result<Connection, Error> {
    is_there(path)?;
    let db = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    // The default rollback journal leaves no side file. Deleting it is the commit, and only EXTRA syncs that.
    db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
    Ok(db)
}

/// A run folder comes from elsewhere, and a link in it must not lead a write out of it.
fn is_there(path: &Path) -> Result<bool, Error> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_file() => Ok(true),
        Ok(_) => Err(Error::NotAFile),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(Error::Other(error.to_string())),
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Error> {
    // SQLite gives a meaning of its own to a relative name such as ":memory:" or "file:x".
    let path = std::path::absolute(path).map_err(|error| Error::Other(error.to_string()))?;
    let db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(PATIENCE)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    Ok(db)
}

/// False for an empty file, which is what another process leaves while it makes the first write.
pub(crate) fn has_tables(db: &Connection) -> Result<bool, Error> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT) => Ok(true),
        (APPLICATION_ID, format) if format > FORMAT => Err(Error::Newer(format)),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(false),
        _ => Err(Error::Foreign),
    }
}

pub(crate) fn create_tables(db: &Connection) -> Result<(), Error> {
    db.execute_batch(include_str!("schema.sql"))?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

pub(crate) fn entries_from(db: &Connection, first: EntryId) -> Result<Vec<Entry>, Error> {
    let mut query = db.prepare(
        "SELECT id, author, time, evidence_id, source_id, row_sha256, source_sha256, act
         FROM entries WHERE id >= ?1 ORDER BY id",
    )?;
    query.query_and_then([first], read_entry)?.collect()
}

fn read_entry(row: &Row) -> Result<Entry, Error> {
    let id = row.get(0)?;
    let damaged = |error: &dyn std::error::Error| Error::Damaged(format!("entry {id}: {error}"));
    Ok(Entry {
        id,
        author: row.get(1)?,
        time: row.get::<_, String>(2)?.parse().map_err(|error: jiff::Error| damaged(&error))?,
        about: match row.get(3)? {
            Some(evidence_id) => About::Citation(evidence_id),
            None => About::Authority(row.get(4)?),
        },
        basis: Basis { row: row.get(5)?, source: row.get(6)? },
        act: serde_json::from_str(&row.get::<_, String>(7)?).map_err(|error| damaged(&error))?,
    })
}

pub(crate) fn insert_entry(db: &Connection, entry: &Entry) -> Result<(), Error> {
    let Entry { id, author, time, about, basis, act } = entry;
    let (evidence_id, source_id) = match about {
        About::Citation(id) => (Some(id), None),
        About::Authority(id) => (None, Some(id)),
    };
    let act = serde_json::to_string(act).map_err(|error| Error::Other(error.to_string()))?;
    db.prepare_cached("INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)")?.execute(params![
        id,
        author,
        time.to_string(),
        evidence_id,
        source_id,
        basis.row,
        basis.source,
        act
    ])?;
    Ok(())
}

pub(crate) fn insert_image(db: &Connection, image: &CleanImage) -> Result<(), Error> {
    db.execute("INSERT INTO images VALUES (?1, ?2)", params![image.fingerprint().sha256, image.bytes()])?;
    Ok(())
}

pub(crate) fn image(db: &Connection, sha256: &str) -> Result<Option<Vec<u8>>, Error> {
    Ok(db.query_row("SELECT bytes FROM images WHERE sha256 = ?1", [sha256], |row| row.get(0)).optional()?)
}
