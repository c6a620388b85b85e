//! Checks a brief by itself, against a folder of authorities.

mod supplied;
