//! Copies what a page draws, and nothing else of its file.
//!
//! Pages often share one list of resources, which would bring the pictures and words of every other page along. So only
//! the resources that a page's content names are followed.

use std::collections::{HashMap, HashSet};

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::{jpeg, reference};

const MOST_CONTENT: usize = 256 << 20;
/// Of objects inside objects. A real page's go about ten deep.
const DEEPEST: usize = 100;
const RESOURCES: [&str; 6] = ["Font", "XObject", "ExtGState", "ColorSpace", "Pattern", "Shading"];
/// Used without being named.
const DEFAULT_COLOURS: [&[u8]; 3] = [b"DefaultGray", b"DefaultRGB", b"DefaultCMYK"];
/// No drawing needs these entries, in a stream or a dictionary that says what it is.
const UNDRAWN: [&[u8]; 12] = [
    b"Metadata",
    b"PieceInfo",
    b"LastModified",
    b"StructParent",
    b"StructParents",
    b"OC",
    b"AF",
    b"AA",
    b"OPI",
    b"Alternates",
    b"Ref",
    b"Length",
];
const NOT_DRAWINGS: [&[u8]; 8] =
    [b"Catalog", b"Pages", b"Page", b"Annot", b"Action", b"Filespec", b"EmbeddedFile", b"Metadata"];

/// Why a page cannot be copied as it is.
#[derive(Debug)]
pub struct Unfit;

impl From<lopdf::Error> for Unfit {
    fn from(_: lopdf::Error) -> Self {
        Self
    }
}

type Names = HashSet<Vec<u8>>;

pub struct Cleaner<'a> {
    document: &'a Document,
    /// Says whether the file shows all of its layers. A copy has no layers, and so shows everything.
    shows_every_layer: &'a dyn Fn() -> bool,
    numbers: HashMap<ObjectId, u32>,
    /// The number of the first of `objects`.
    first: u32,
    objects: Vec<Object>,
}

impl<'a> Cleaner<'a> {
    pub fn new(document: &'a Document, shows_every_layer: &'a dyn Fn() -> bool) -> Self {
        Self { document, shows_every_layer, numbers: HashMap::new(), first: 0, objects: Vec::new() }
    }

    /// The page's content, its resources, and those of their objects that no earlier page had, numbered from `first`.
    pub fn page(&mut self, page: ObjectId, first: u32) -> Result<(Vec<u8>, Dictionary, Vec<Object>), Unfit> {
        (self.first, self.objects) = (first, Vec::new());
        match self.content_and_resources(page) {
            Ok((content, resources)) => Ok((content, resources, std::mem::take(&mut self.objects))),
            Err(unfit) => {
                self.numbers.retain(|_, number| *number < first);
                Err(unfit)
            }
        }
    }

    fn content_and_resources(&mut self, page: ObjectId) -> Result<(Vec<u8>, Dictionary), Unfit> {
        let mut content = Vec::new();
        for id in self.document.get_page_contents(page) {
            let stream = self.document.get_object(id)?.as_stream()?;
            content.extend(stream.get_plain_content_with_limit(MOST_CONTENT.saturating_sub(content.len()))?);
            content.push(b'\n');
        }
        let resources = self.resources(self.document.get_dictionary(page)?, names_in(&content), 0)?;
        Ok((content, resources))
    }

    fn resources(&mut self, owner: &'a Dictionary, mut names: Names, depth: usize) -> Result<Dictionary, Unfit> {
        let mut kept = Dictionary::new();
        let all = self.dictionary(owner, b"Resources");
        if let Some(all) = all {
            self.add_borrowed_names(all, &mut names)?;
        }
        // Marked content may describe itself in words that no reader sees.
        if names.contains(b"Alt".as_slice()) || (names.contains(b"OC".as_slice()) && !(self.shows_every_layer)()) {
            return Err(Unfit);
        }
        let Some(all) = all else { return Ok(kept) };
        for kind in RESOURCES.into_iter().chain(["Properties"]) {
            let mut used = Dictionary::new();
            for (name, value) in self.dictionary(all, kind.as_bytes()).into_iter().flat_map(Dictionary::iter) {
                if names.contains(name) || (kind == "ColorSpace" && DEFAULT_COLOURS.contains(&name.as_slice())) {
                    let copy = if kind == "Properties" { self.property(value)? } else { self.object(value, depth)? };
                    used.set(name.clone(), copy);
                }
            }
            if !used.is_empty() {
                kept.set(kind, used);
            }
        }
        Ok(kept)
    }

    /// A form with no resources of its own draws with its owner's.
    fn add_borrowed_names(&self, resources: &'a Dictionary, names: &mut Names) -> Result<(), Unfit> {
        let Some(forms) = self.dictionary(resources, b"XObject") else { return Ok(()) };
        let mut waiting: Vec<_> = names.iter().cloned().collect();
        while let Some(name) = waiting.pop() {
            if let Ok(Object::Stream(form)) = forms.get_deref(&name, self.document)
                && is(&form.dict, b"Subtype", b"Form")
                && !form.dict.has(b"Resources")
            {
                let inner = names_in(&form.get_plain_content_with_limit(MOST_CONTENT)?);
                waiting.extend(inner.into_iter().filter(|name| names.insert(name.clone())));
            }
        }
        Ok(())
    }

    /// Of what marked content says of itself, only the text that stands for it is kept.
    fn property(&self, value: &'a Object) -> Result<Object, Unfit> {
        let (mut kept, property) = (Dictionary::new(), self.document.dereference(value)?.1.as_dict()?);
        self.check_layer(property)?;
        if let Ok(words @ Object::String(..)) = property.get_deref(b"ActualText", self.document) {
            kept.set("ActualText", words.clone());
        }
        Ok(kept.into())
    }

    /// Something may be set to show only when a layer is off.
    fn check_layer(&self, layer: &Dictionary) -> Result<(), Unfit> {
        let is_inverted = layer.has(b"VE") || is(layer, b"P", b"AllOff") || is(layer, b"P", b"AnyOff");
        if is_inverted { Err(Unfit) } else { Ok(()) }
    }

    fn object(&mut self, object: &'a Object, depth: usize) -> Result<Object, Unfit> {
        if depth > DEEPEST {
            return Err(Unfit);
        }
        Ok(match object {
            Object::Reference(id) => self.referred(*id, depth + 1)?,
            Object::Array(members) => {
                Object::Array(members.iter().map(|member| self.object(member, depth + 1)).collect::<Result<_, _>>()?)
            }
            Object::Dictionary(entries) => {
                let mut copy = self.entries(entries, entries.has(b"Type") || entries.has(b"Subtype"), depth)?;
                if let Some(glyphs) = self.dictionary(entries, b"CharProcs") {
                    copy.set("Resources", self.resources(entries, self.names_in_glyphs(glyphs)?, depth + 1)?);
                }
                copy.into()
            }
            Object::Stream(stream) => self.stream(stream, depth)?.into(),
            plain => plain.clone(),
        })
    }

    fn referred(&mut self, id: ObjectId, depth: usize) -> Result<Object, Unfit> {
        if let Some(number) = self.numbers.get(&id) {
            return Ok(reference(*number));
        }
        let Some(object) = self.document.objects.get(&id) else { return Ok(Object::Null) };
        if object.type_name().is_ok_and(|kind| NOT_DRAWINGS.contains(&kind)) {
            return Ok(Object::Null);
        }
        let at = self.objects.len();
        let number = self.first + at as u32;
        self.numbers.insert(id, number);
        self.objects.push(Object::Null);
        self.objects[at] = self.object(object, depth)?;
        Ok(reference(number))
    }

    /// A dictionary that does not say what it is may have any names for keys, such as those of a font's glyphs.
    fn entries(&mut self, entries: &'a Dictionary, is_known: bool, depth: usize) -> Result<Dictionary, Unfit> {
        let mut copy = Dictionary::new();
        for (key, value) in entries.iter() {
            // A transfer function can turn dark type white.
            if matches!(key.as_slice(), b"TR" | b"TR2") && !entries.has(b"S") && value.as_name().is_err() {
                return Err(Unfit);
            }
            let is_undrawn = UNDRAWN.contains(&key.as_slice()) || key.starts_with(b"PTEX.") || key == b"Resources";
            if !(is_known && is_undrawn) {
                copy.set(key.clone(), self.object(value, depth + 1)?);
            }
        }
        Ok(copy)
    }

    fn stream(&mut self, stream: &'a Stream, depth: usize) -> Result<Stream, Unfit> {
        if let Some(layer) = self.dictionary(&stream.dict, b"OC") {
            self.check_layer(layer)?;
            if !(self.shows_every_layer)() {
                return Err(Unfit);
            }
        }
        let mut copy = self.entries(&stream.dict, true, depth)?;
        if stream.dict.has(b"Resources") {
            let names = names_in(&stream.get_plain_content_with_limit(MOST_CONTENT)?);
            copy.set("Resources", self.resources(&stream.dict, names, depth + 1)?);
        }
        let content = match stream.filters().as_deref() {
            Ok([b"DCTDecode"]) => jpeg::without_metadata(&stream.content).ok_or(Unfit)?,
            Ok([_, .., b"DCTDecode"]) => return Err(Unfit),
            _ => stream.content.clone(),
        };
        Ok(Stream::new(copy, content))
    }

    fn names_in_glyphs(&self, glyphs: &'a Dictionary) -> Result<Names, Unfit> {
        let mut names = Names::new();
        for (_, glyph) in glyphs.iter() {
            let glyph = self.document.dereference(glyph)?.1.as_stream()?;
            names.extend(names_in(&glyph.get_plain_content_with_limit(MOST_CONTENT)?));
        }
        Ok(names)
    }

    fn dictionary(&self, owner: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
        owner.get_deref(key, self.document).and_then(Object::as_dict).ok()
    }
}

pub fn is(dictionary: &Dictionary, key: &[u8], name: &[u8]) -> bool {
    dictionary.get(key).and_then(Object::as_name).is_ok_and(|found| found == name)
}

/// Whatever looks like a name, in strings too. One too many costs only a resource that is not drawn.
fn names_in(content: &[u8]) -> Names {
    let mut names = Names::new();
    for slash in memchr::memchr_iter(b'/', content) {
        let (mut name, mut rest) = (Vec::new(), &content[slash + 1..]);
        while let [first, after @ ..] = rest
            && !first.is_ascii_whitespace()
            && !b"\0()<>[]{}/%".contains(first)
        {
            let escaped = after.get(..2).filter(|_| *first == b'#').and_then(hex_byte);
            name.push(escaped.unwrap_or(*first));
            rest = if escaped.is_some() { &after[2..] } else { after };
        }
        names.insert(name);
    }
    names
}

fn hex_byte(digits: &[u8]) -> Option<u8> {
    u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}
