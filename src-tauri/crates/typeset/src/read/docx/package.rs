//! The parts of a Word file, unpacked within a limit, and small helpers for their XML.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node, ParsingOptions};
use zip::ZipArchive;

use crate::{Error, limits};

/// How Word's older files begin. A DOCX with a password is wrapped in one.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
pub const NOTHING: &str = "<nothing/>";

/// Each part's XML. One that the file lacks is an empty element.
pub struct Package {
    pub document: String,
    pub styles: String,
    pub numbering: String,
    pub footnotes: String,
    pub endnotes: String,
    pub settings: String,
    pub theme: String,
    pub properties: String,
}

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    room: u64,
}

impl Package {
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(Error::ProtectedDocx);
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut archive = Archive { zip, room: limits::MARKUP_BYTES as u64 };
        let top = archive.part(Some("_rels/.rels".into()))?;
        let main = target(&top, "", "officeDocument")?.unwrap_or_else(|| "word/document.xml".into());
        let (folder, name) = main.split_at(main.rfind('/').map_or(0, |slash| slash + 1));
        let links = archive.part(Some(format!("{folder}_rels/{name}.rels")))?;
        let mut linked = |kind| match target(&links, folder, kind)? {
            Some(name) if archive.zip.index_for_name(&name).is_none() && kind != "theme" => {
                Err(damaged(format!("its {kind} cannot be found")))
            }
            None if kind == "theme" => archive.part(Some(format!("{folder}theme/theme1.xml"))),
            name => archive.part(name.or(Some(format!("{folder}{kind}.xml")))),
        };
        Ok(Self {
            styles: linked("styles")?,
            numbering: linked("numbering")?,
            footnotes: linked("footnotes")?,
            endnotes: linked("endnotes")?,
            settings: linked("settings")?,
            theme: linked("theme")?,
            properties: archive.part(target(&top, "", "core-properties")?)?,
            document: archive.part(Some(main))?,
        })
    }
}

impl Archive<'_> {
    fn part(&mut self, name: Option<String>) -> Result<String, Error> {
        let Some(index) = name.and_then(|name| self.zip.index_for_name(&name)) else { return Ok(NOTHING.into()) };
        let file = self.zip.by_index(index).map_err(damaged)?;
        // The stated size gives the quick refusal, and `take` holds a file that lies about it.
        let mut bytes = Vec::new();
        if file.size() > self.room
            || file.take(self.room + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 > self.room
        {
            return Err(Error::TooLarge { limit: limits::MARKUP_BYTES });
        }
        self.room -= bytes.len() as u64;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

fn target(relationships: &str, folder: &str, kind: &str) -> Result<Option<String>, Error> {
    let relationships = parse(relationships)?;
    let is_wanted = |link: &Node| link.attribute("Type").and_then(|uri| uri.rsplit('/').next()) == Some(kind);
    let target = relationships.root_element().children().find(is_wanted).and_then(|link| link.attribute("Target"));
    Ok(target.map(|path| resolved(folder, path)))
}

fn resolved(folder: &str, path: &str) -> String {
    let mut steps = Vec::new();
    let start = if path.starts_with('/') { "" } else { folder };
    for step in start.split('/').chain(path.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/")
}

pub fn parse(xml: &str) -> Result<Document<'_>, Error> {
    let options = ParsingOptions { nodes_limit: limits::NODES as u32, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => Error::TooComplex,
        other => damaged(other),
    })
}

pub fn damaged(cause: impl ToString) -> Error {
    Error::DamagedDocx(cause.to_string())
}

/// Names are compared without their namespace, which differs between Word's "strict" and usual files.
pub trait Xml<'a>: Sized {
    fn name(self) -> &'a str;
    fn all(self, name: &'static str) -> impl Iterator<Item = Self>;
    fn get(self, attribute: &str) -> Option<&'a str>;

    fn child(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The `val` of a child.
    fn value(self, name: &'static str) -> Option<&'a str> {
        self.child(name)?.get("val")
    }

    fn number<T: std::str::FromStr>(self, name: &'static str) -> Option<T> {
        self.value(name)?.parse().ok()
    }

    /// A child that turns something on by being there, unless its `val` turns it off.
    fn switch(self, name: &'static str) -> Option<bool> {
        Some(!matches!(self.child(name)?.get("val"), Some("0" | "false" | "off" | "none")))
    }
}

impl<'a> Xml<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    fn get(self, attribute: &str) -> Option<&'a str> {
        self.attributes().find(|other| other.name() == attribute).map(|found| found.value())
    }
}
