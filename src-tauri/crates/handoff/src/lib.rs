//! Untrusted run files in, evidence items out.
