//! Client-safe types and the exports.
