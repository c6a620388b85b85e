//! The SQLite file: connecting, its format, and its rows.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use model::{Fingerprint, MatterId};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

use crate::{About, Basis, Entry, EntryId, Error, Roster, StepId};

/// "CtLt", in the file's header.
const APPLICATION_ID: i64 = 0x4374_4c74;
/// Each makes the format after the last, and the first makes format 1 of an empty file.
const MIGRATIONS: [&str; 2] = [include_str!("format-1.sql"), include_str!("format-2.sql")];
pub(crate) const FORMAT: i64 = MIGRATIONS.len() as i64;
/// Far longer than another Citelight holds the lock.
const PATIENCE: Duration = Duration::from_secs(30);

/// `None` where no review has been written yet.
pub(crate) fn connect_existing(path: &Path) -> Result<Option<Connection>, Error> {
    // Asks for write access only so that SQLite can roll back a write that a crash cut short. It does without in a
    // read-only place.
    is_there(path)?.then(|| connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)).transpose()
}

/// `None` where there is no file, and none may be made.
pub(crate) fn connect_to_write(path: &Path, may_create: bool) -> Result<Option<Connection>, Error> {
    if !is_there(path)? && !may_create {
        return Ok(None);
    }
    let db = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    // The default rollback journal leaves no side file. Deleting it is the commit, and only EXTRA syncs that.
    db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
    Ok(Some(db))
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

/// 0 for an empty file, which is what another process leaves while it makes the first write.
pub(crate) fn format(db: &Connection) -> Result<i64, Error> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION_ID, format @ 1..=FORMAT) => Ok(format),
        (APPLICATION_ID, format) if format > FORMAT => Err(Error::Newer(format)),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
        _ => Err(Error::Foreign),
    }
}

/// Called inside the transaction of a write, so that a failed one leaves the earlier format whole.
pub(crate) fn migrate(db: &Connection, from: i64) -> Result<(), Error> {
    if from == FORMAT {
        return Ok(());
    }
    for migration in MIGRATIONS.iter().skip(from as usize) {
        db.execute_batch(migration)?;
    }
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

pub(crate) fn entries_from(db: &Connection, format: i64, first: EntryId) -> Result<Vec<Entry>, Error> {
    let later_columns = if format == 1 { "NULL, NULL, NULL" } else { "step, matter, anchor" };
    let mut query = db.prepare(&format!(
        "SELECT id, author, time, evidence_id, source_id, row_sha256, source_sha256, act, {later_columns}
         FROM entries WHERE id >= ?1 ORDER BY id"
    ))?;
    query.query_and_then([first], read_entry)?.collect()
}

fn read_entry(row: &Row) -> Result<Entry, Error> {
    let id = row.get(0)?;
    let damaged = |error: &dyn std::error::Error| Error::Damaged(format!("entry {id}: {error}"));
    let anchor = row.get::<_, Option<String>>(10)?.as_deref().map(serde_json::from_str).transpose();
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
        step: StepId(row.get::<_, Option<EntryId>>(8)?.unwrap_or(id)),
        matter: row.get::<_, Option<String>>(9)?.map(MatterId::new),
        anchor: anchor.map_err(|error| damaged(&error))?,
    })
}

pub(crate) fn insert_entry(db: &Connection, entry: &Entry) -> Result<(), Error> {
    let Entry { id, author, time, about, basis, act, step, matter, anchor } = entry;
    let (evidence_id, source_id) = match about {
        About::Citation(id) => (Some(id), None),
        About::Authority(id) => (None, Some(id)),
    };
    let unwritable = |error: serde_json::Error| Error::Other(error.to_string());
    let act = serde_json::to_string(act).map_err(unwritable)?;
    let anchor = anchor.as_ref().map(serde_json::to_string).transpose().map_err(unwritable)?;
    let (time, matter) = (time.to_string(), matter.as_deref());
    db.prepare_cached("INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)")?.execute(
        params![id, author, time, evidence_id, source_id, basis.row, basis.source, act, step.0, matter, anchor],
    )?;
    Ok(())
}

pub(crate) fn insert_roster(db: &Connection, roster: &Roster) -> Result<(), Error> {
    db.execute("INSERT INTO rosters VALUES (?1, ?2)", params![roster.sha256, roster.to_bytes()])?;
    Ok(())
}

pub(crate) fn roster(db: &Connection, sha256: &str) -> Result<Roster, Error> {
    let query = db.query_row("SELECT lines FROM rosters WHERE sha256 = ?1", [sha256], |row| row.get::<_, Vec<u8>>(0));
    let roster = query.optional()?.map(|bytes| Roster::from_bytes(&bytes)).filter(|roster| roster.sha256 == sha256);
    roster.ok_or_else(|| Error::Damaged("a list of citations is missing or altered".into()))
}

pub(crate) fn insert_image(db: &Connection, bytes: &[u8]) -> Result<(), Error> {
    db.execute("INSERT INTO images VALUES (?1, ?2)", params![Fingerprint::of(bytes).sha256, bytes])?;
    Ok(())
}

pub(crate) fn image(db: &Connection, sha256: &str) -> Result<Option<Vec<u8>>, Error> {
    Ok(db.query_row("SELECT bytes FROM images WHERE sha256 = ?1", [sha256], |row| row.get(0)).optional()?)
}
