//! Checks quotations in a brief or a note against their sources.
