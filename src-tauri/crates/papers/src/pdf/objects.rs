//! Numbered objects, written as they come so that none need be kept.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Dictionary, Document, Object, Stream, StringFormat, Writer, dictionary};

use super::Sheaf;

/// The comment is how Citelight knows its own files.
pub const HEADER: &[u8] = b"%PDF-1.7\n%\xE2\xE3\xCF\xD3 Citelight\n";

pub struct File<'a> {
    out: &'a mut dyn Write,
    length: u64,
    /// Where each object starts, by its number. Zero for one that is not written.
    starts: Vec<u64>,
}

impl<'a> File<'a> {
    pub fn begin(out: &'a mut dyn Write) -> io::Result<Self> {
        out.write_all(HEADER)?;
        Ok(Self { out, length: HEADER.len() as u64, starts: vec![0] })
    }

    /// A whole document, under the numbers that it has.
    pub fn rewrite(document: &Document, out: &'a mut dyn Write) -> io::Result<()> {
        let mut file = Self::begin(out)?;
        for ((number, _), object) in &document.objects {
            file.put(*number, object)?;
        }
        let mut trailer = Dictionary::new();
        for key in ["Root", "Info"] {
            if let Ok(value) = document.trailer.get(key.as_bytes()) {
                trailer.set(key, value.clone());
            }
        }
        file.end(trailer)
    }

    pub fn next_number(&self) -> u32 {
        self.starts.len() as u32
    }

    /// A number for an object that is written later.
    pub fn reserve(&mut self) -> u32 {
        self.starts.push(0);
        self.next_number() - 1
    }

    pub fn add(&mut self, object: impl Into<Object>) -> io::Result<Object> {
        let number = self.reserve();
        self.put(number, &object.into())?;
        Ok(reference(number))
    }

    pub fn put(&mut self, number: u32, object: &Object) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes, number, object)?;
        self.note(number, self.length);
        self.append(&bytes)
    }

    /// `sheaf` must have been numbered from [`Self::next_number`].
    pub fn take(&mut self, sheaf: &Sheaf, bytes: &[u8]) -> io::Result<()> {
        let room = self.next_number()..sheaf.next;
        if sheaf.starts.len() != room.len() || !sheaf.starts.iter().all(|(number, _)| room.contains(number)) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        sheaf.starts.iter().for_each(|(number, start)| self.note(*number, self.length.saturating_add(*start)));
        self.append(bytes)
    }

    pub fn finish(mut self, catalogue: Dictionary, title: &str) -> io::Result<()> {
        let root = self.add(catalogue)?;
        let info = self.add(dictionary! { "Title" => text(title), "Producer" => text("Citelight") })?;
        self.end(dictionary! { "Root" => root, "Info" => info })
    }

    fn end(self, mut trailer: Dictionary) -> io::Result<()> {
        write!(self.out, "xref\n0 {}\n", self.starts.len())?;
        for start in &self.starts {
            match start {
                0 => self.out.write_all(b"0000000000 65535 f \n")?,
                _ => writeln!(self.out, "{start:010} 00000 n ")?,
            }
        }
        trailer.set("Size", self.starts.len() as i64);
        self.out.write_all(b"trailer\n")?;
        Writer::write_object(self.out, &trailer.into())?;
        write!(self.out, "\nstartxref\n{}\n%%EOF\n", self.length)
    }

    fn note(&mut self, number: u32, start: u64) {
        self.starts.resize(self.starts.len().max(number as usize + 1), 0);
        self.starts[number as usize] = start;
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}

pub fn write(bytes: &mut Vec<u8>, number: u32, object: &Object) -> io::Result<()> {
    writeln!(bytes, "{number} 0 obj")?;
    Writer::write_object(bytes, object)?;
    bytes.write_all(b"\nendobj\n")
}

pub fn reference(number: u32) -> Object {
    Object::Reference((number, 0))
}

/// Always as Unicode, since a PDF's own 8-bit coding has no place for some of a line's characters.
pub fn text(words: &str) -> Object {
    let units = [0xFEFF].into_iter().chain(words.encode_utf16());
    Object::String(units.flat_map(u16::to_be_bytes).collect(), StringFormat::Hexadecimal)
}

pub fn numbers(values: impl IntoIterator<Item = f32>) -> Object {
    let rounded = |value: f32| if value.is_finite() { (f64::from(value) * 1e4).round() / 1e4 } else { 0.0 };
    Object::Array(values.into_iter().map(|value| rounded(value).into()).collect())
}

pub fn deflated(mut dictionary: Dictionary, content: &[u8]) -> io::Result<Stream> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(content)?;
    dictionary.set("Filter", "FlateDecode");
    Ok(Stream::new(dictionary, encoder.finish()?))
}
