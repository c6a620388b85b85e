//! Reads and lays out a Word file. It may be refused, but may not panic, hang or swell.
//!
//! A changed ZIP would only fail its checksum, so the input is the parts themselves, each after a line `==== name`.

#![no_main]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(|parts: &str| {
    if let Ok(file) = zipped(parts) {
        drop(typeset::typeset(typeset::Format::Docx, &file));
    }
});

fn zipped(parts: &str) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts.split("==== ").filter_map(|part| part.split_once('\n')) {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))?;
        zip.write_all(xml.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
