//! The part that holds a Word file's comments, which is made if there is none.

use super::package::{self, Link, NO_LINKS, Package, Parts, TYPES};
use super::xml::{self, DECLARATION, appended, binding, escaped, spliced, written_name};
use crate::marking::Stand;
use crate::{Error, Mark};

const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";

pub struct Comments {
    name: String,
    pub xml: String,
    /// The other parts that must change so that Word finds it.
    parts: Parts,
}

impl Comments {
    /// `word` is the namespace of the document's elements.
    pub fn open(package: &mut Package, document: &Link, word: &str) -> Result<Self, Error> {
        if let Some(Link { name, .. }) = package.linked(&document.name, "comments")? {
            return Ok(Self { xml: package.part(&name)?, name, parts: Parts::new() });
        }
        let mut target = "comments.xml".to_owned();
        while package.has(&package::beside(&document.name, &target)) {
            target.insert(0, '_');
        }
        let (name, links_name) = (package::beside(&document.name, &target), package::links_of(&document.name));
        let links =
            if package.has(&links_name) { package.part(&links_name)? } else { format!("{DECLARATION}{NO_LINKS}") };
        let mut id = "rIdComments".to_owned();
        while links.contains(&id) {
            id.push('1');
        }
        // Word's "strict" files name their relationships differently.
        let kind = escaped(document.kind.trim_end_matches("officeDocument"));
        let links =
            with_entry(&links, "Relationship", &format!(r#"Id="{id}" Type="{kind}comments" Target="{target}""#))?;
        let (mut types, part_name) = (package.part(TYPES)?, format!(r#"PartName="/{}""#, escaped(&name)));
        if !types.contains(&part_name) {
            types = with_entry(&types, "Override", &format!(r#"{part_name} ContentType="{CONTENT_TYPE}""#))?;
        }
        let xml = format!(r#"{DECLARATION}<w:comments xmlns:w="{}"/>"#, escaped(word));
        Ok(Self { name, xml, parts: Parts::from([(links_name, links), (TYPES.to_owned(), types)]) })
    }

    /// Each comment comes with its ID, and where it stands. Gives every part that has changed.
    pub fn with(mut self, comments: &[(u32, &Mark, Stand)], time: &str) -> Result<Parts, Error> {
        let part = xml::parse(&self.xml)?;
        let (w, time, mut added) = (binding(part.root_element()), escaped(time), String::new());
        for (id, mark, stand) in comments {
            let initials: String =
                mark.author.split_whitespace().filter_map(|word| word.chars().next()).take(4).collect();
            let (author, initials) = (escaped(&mark.author), escaped(&initials));
            added +=
                &format!(r#"<w:comment{w} w:id="{id}" w:author="{author}" w:date="{time}" w:initials="{initials}">"#);
            let mut opening = "<w:r><w:annotationRef/></w:r>";
            for paragraph in mark.comment(*stand) {
                let (opening, words) = (std::mem::take(&mut opening), escaped(&paragraph));
                added +=
                    &format!(r#"<w:p>{FORMAT}{opening}<w:r>{SIZE}<w:t xml:space="preserve">{words}</w:t></w:r></w:p>"#);
            }
            added += "</w:comment>";
        }
        self.parts.insert(self.name, spliced(&self.xml, vec![appended(part.root_element(), &added)]));
        Ok(self.parts)
    }
}

/// A brief's own style is often double-spaced and indented, and no style may be added to it.
const FORMAT: &str =
    r#"<w:pPr><w:spacing w:before="0" w:after="60" w:line="240" w:lineRule="auto"/><w:ind w:firstLine="0"/></w:pPr>"#;
const SIZE: &str = r#"<w:rPr><w:sz w:val="20"/></w:rPr>"#;

fn with_entry(list: &str, name: &str, attributes: &str) -> Result<String, Error> {
    let part = xml::parse(list)?;
    let root = written_name(part.root_element());
    let prefix = &root[..root.find(':').map_or(0, |colon| colon + 1)];
    Ok(spliced(list, vec![appended(part.root_element(), &format!("<{prefix}{name} {attributes}/>"))]))
}
