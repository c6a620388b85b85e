//! The append-only review file.
