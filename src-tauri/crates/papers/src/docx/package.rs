//! The zip file that holds a Word document's parts.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::xml::{self, DECLARATION};
use crate::Error;

/// The zip file's comment, by which Citelight knows its own. Word drops it on saving, and so makes a new draft.
pub const SIGNATURE: &str = "Written by Citelight";
pub const TYPES: &str = "[Content_Types].xml";
pub const NO_LINKS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;
const MOST_PART_BYTES: u64 = 64_000_000;

/// Each part's XML, by its name.
pub type Parts = BTreeMap<String, String>;

pub struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
}

/// A part, as another refers to it.
pub struct Link {
    /// The relationship's type.
    pub kind: String,
    pub name: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes))? })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn part(&mut self, name: &str) -> Result<String, Error> {
        let mut xml = String::new();
        let read = self.zip.by_name(name)?.take(MOST_PART_BYTES + 1).read_to_string(&mut xml);
        match read.map_err(|error| Error::DamagedDocx(error.to_string()))? as u64 {
            ..=MOST_PART_BYTES => Ok(xml.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(xml)),
            _ => Err(Error::DamagedDocx("a part of it is too large".into())),
        }
    }

    /// The part that `owner` has of this kind, such as `footnotes`. The package's own name is empty.
    pub fn linked(&mut self, owner: &str, kind: &str) -> Result<Option<Link>, Error> {
        if !self.has(&links_of(owner)) {
            return Ok(None);
        }
        let links = self.part(&links_of(owner))?;
        for link in xml::parse(&links)?.root_element().children() {
            if let (Some(found), Some(target)) = (link.attribute("Type"), link.attribute("Target"))
                && found.rsplit('/').next() == Some(kind)
            {
                return Ok(Some(Link { kind: found.to_owned(), name: beside(owner, target) }));
            }
        }
        Ok(None)
    }

    /// The same file with these parts, which replace any of the same name. The rest are not even unpacked.
    pub fn with(mut self, mut parts: Parts) -> Result<Vec<u8>, Error> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..self.zip.len() {
            let file = self.zip.by_index_raw(index)?;
            match parts.remove_entry(AsRef::<str>::as_ref(&file.name()?)) {
                Some((name, xml)) => add(&mut writer, &name, &xml)?,
                None => writer.raw_copy_file(file)?,
            }
        }
        finish(writer, &parts)
    }
}

/// A file of these parts alone. Each is given its XML declaration.
pub fn new(parts: &[(&str, &str)]) -> Result<Vec<u8>, Error> {
    let parts = parts.iter().map(|(name, xml)| ((*name).to_owned(), format!("{DECLARATION}{xml}"))).collect();
    finish(ZipWriter::new(Cursor::new(Vec::new())), &parts)
}

fn add(writer: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, xml: &str) -> Result<(), Error> {
    writer.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))?;
    Ok(writer.write_all(xml.as_bytes())?)
}

fn finish(mut writer: ZipWriter<Cursor<Vec<u8>>>, parts: &Parts) -> Result<Vec<u8>, Error> {
    for (name, xml) in parts {
        add(&mut writer, name, xml)?;
    }
    writer.set_comment(SIGNATURE)?;
    Ok(writer.finish()?.into_inner())
}

/// The name of the part that lists what this one refers to.
pub fn links_of(owner: &str) -> String {
    beside(owner, &format!("_rels/{}.rels", owner.rsplit('/').next().unwrap_or_default()))
}

/// The name of what `owner` calls `target`.
pub fn beside(owner: &str, target: &str) -> String {
    let mut steps: Vec<_> = owner.split('/').collect();
    steps.truncate(if target.starts_with('/') { 0 } else { steps.len() - 1 });
    for step in target.split('/').filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." {
            steps.pop();
        } else {
            steps.push(step);
        }
    }
    steps.join("/")
}
