//! Reads and lays out an RTF file. It may be refused, but may not panic, hang or swell.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(typeset::typeset(typeset::Format::Rtf, bytes)));
