//! Pages that OCR has read, kept so that a scan is read once. They are no part of the log, and can be made again.

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use crate::{Error, Presence, Review, file};

/// Outside the numbered formats, so that reading a scan never upgrades a review.
const TABLE: &str = "CREATE TABLE IF NOT EXISTS recognised (
    sha256 TEXT NOT NULL, page INTEGER NOT NULL, version INTEGER NOT NULL, words BLOB NOT NULL,
    PRIMARY KEY (sha256, page, version)
)";

impl Review {
    /// `sha256` is the source's, and `version` that of the way that it was read.
    pub fn recognised(&self, sha256: &str, page: u32, version: u32) -> Result<Option<Vec<u8>>, Error> {
        let Some(db) = self.connect_if_present()? else { return Ok(None) };
        if !db.table_exists(None, "recognised")? {
            return Ok(None);
        }
        let query = "SELECT words FROM recognised WHERE sha256 = ?1 AND page = ?2 AND version = ?3";
        Ok(db.query_row(query, params![sha256, page, version], |row| row.get(0)).optional()?)
    }

    /// Does nothing where there is no review yet.
    pub fn keep_recognised(&self, sha256: &str, page: u32, version: u32, words: &[u8]) -> Result<(), Error> {
        let Some(mut db) = self.connect_if_present()? else { return Ok(()) };
        let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if file::format(&db)? > 0 {
            db.execute_batch(TABLE)?;
            db.execute(
                "INSERT OR REPLACE INTO recognised VALUES (?1, ?2, ?3, ?4)",
                params![sha256, page, version, words],
            )?;
        }
        Ok(db.commit()?)
    }

    fn connect_if_present(&self) -> Result<Option<Connection>, Error> {
        if self.presence() == Presence::Present { file::connect_to_write(self.path(), false) } else { Ok(None) }
    }
}
