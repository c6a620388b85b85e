//! The opt-in audit of cited links.
