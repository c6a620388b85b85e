//! Finds an excerpt in a source, draws it and records what was done.
