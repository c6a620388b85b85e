//! Reads a client report again, for verification.

mod first_edition;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use scraper::{ElementRef, Html, Selector};

use crate::{Key, Part, Statement, Terms, seal};

#[derive(Debug, Default)]
pub struct Printed {
    pub citations: Vec<PrintedCitation>,
    /// What it states of the matter as a whole.
    pub statements: Vec<Statement>,
    /// None in a report of release 0.1.0, and where they cannot be read.
    pub terms: Option<Terms>,
    /// As they are now. A report of release 0.1.0 has none.
    pub parts: BTreeMap<String, Part>,
    /// The digest that each part had when the report was made.
    pub seal: BTreeMap<String, String>,
    /// What Citelight cannot have written, each with its part.
    pub faults: Vec<(String, &'static str)>,
}

#[derive(Debug, Default)]
pub struct PrintedCitation {
    /// As the report numbers it, which is also the name of its part.
    pub number: String,
    pub title: String,
    pub support: String,
    /// Each name with its value.
    pub record: Vec<(String, String)>,
    pub exhibits: Vec<PrintedExhibit>,
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub struct PrintedExhibit {
    /// What is set as a quotation from the source.
    pub quotation: Option<String>,
    /// Each image's name in the record, with its bytes. They are empty where the image is not embedded.
    pub images: Vec<(String, Vec<u8>)>,
}

/// `None` for a page that is not a client report.
pub fn read_back(html: &str) -> Option<Printed> {
    let page = Html::parse_document(html);
    let root = page.root_element();
    if first(root, "[data-part], meta[name^=citelight-]").is_none() {
        return (meta(root, "generator") == Some("Citelight")).then(|| first_edition::read(root));
    }
    Some(sealed(&page))
}

pub(crate) fn sealed(page: &Html) -> Printed {
    let root = page.root_element();
    let mut printed = Printed {
        terms: meta(root, "citelight-terms").and_then(|json| serde_json::from_str(json).ok()),
        parts: seal::parts(page),
        seal: seal::recorded(meta(root, seal::NAME).unwrap_or_default()),
        ..Printed::default()
    };
    let mut citations: BTreeMap<usize, PrintedCitation> = BTreeMap::new();
    // Only those that stand where the layout has them, so that none is read twice.
    for element in all(root, "body > header, body > main > section:not(#attention, #citations)") {
        printed.statements.extend(statements(element));
    }
    for element in all(root, "#citations > article, #appendix > [data-part]") {
        match element.attr("data-part").map(str::parse) {
            Some(Ok(number)) => citations.entry(number).or_default().take(element),
            _ => printed.statements.extend(statements(element)),
        }
    }
    let numbered = |(number, citation): (usize, _)| PrintedCitation { number: number.to_string(), ..citation };
    printed.citations = citations.into_iter().map(numbered).collect();
    printed
}

fn meta<'a>(root: ElementRef<'a>, name: &str) -> Option<&'a str> {
    first(root, &format!("meta[name={name}]"))?.attr("content")
}

impl PrintedCitation {
    fn take(&mut self, element: ElementRef) {
        for statement in statements(element) {
            match statement.key {
                Key::Title => self.title.clone_from(&statement.words),
                Key::Support => self.support.clone_from(&statement.words),
                _ => {}
            }
            self.statements.push(statement);
        }
        self.take_exhibits(element, "data-name");
    }

    /// `naming` is the attribute that gives an image's name in the record.
    fn take_exhibits(&mut self, element: ElementRef, naming: &str) {
        let (names, values) = (all(element, ".record dt"), all(element, ".record dd"));
        self.record.extend(names.into_iter().map(text).zip(values.into_iter().map(text)));
        let exhibit = |element| PrintedExhibit {
            quotation: first(element, "blockquote").map(text),
            images: images(element, "img", naming),
        };
        self.exhibits.extend(all(element, ".exhibit:not(.exhibit *)").into_iter().map(exhibit));
        let images = images(element, "img:not(.exhibit img)", naming);
        self.exhibits.push(PrintedExhibit { quotation: None, images });
    }
}

fn statements(within: ElementRef) -> Vec<Statement> {
    let mut statements = Vec::new();
    for element in all(within, "[data-key]:not([data-key] *)") {
        if let Some(key) = element.attr("data-key").and_then(Key::named) {
            statements.extend(stated(key, element));
        }
    }
    statements
}

/// A redline states two things: the words as they were quoted, and the source's.
fn stated(key: Key, element: ElementRef) -> Vec<Statement> {
    let without = |name: &str| -> String {
        let mut words = String::new();
        for child in element.children() {
            match ElementRef::wrap(child) {
                Some(marked) if marked.value().name() == name => {}
                Some(marked) => words.extend(marked.text()),
                None => words.extend(child.value().as_text().map(|text| &**text)),
            }
        }
        seal::single_spaced(words.trim())
    };
    if key == Key::Link {
        return vec![Statement { key, words: element.attr("href").unwrap_or_default().to_owned() }];
    }
    let mut statements = vec![Statement { key, words: without("ins") }];
    if first(element, "del, ins").is_some() {
        statements.push(Statement { key: Key::Redline, words: without("del") });
    }
    statements
}

fn images(within: ElementRef, selector: &str, naming: &str) -> Vec<(String, Vec<u8>)> {
    let image = |image: ElementRef| {
        let data = image.attr("src").and_then(|src| src.strip_prefix("data:")?.split_once(";base64,"));
        let bytes = data.and_then(|(_, base64)| STANDARD.decode(base64).ok()).unwrap_or_default();
        (image.attr(naming).unwrap_or("An image").to_owned(), bytes)
    };
    all(within, selector).into_iter().map(image).collect()
}

#[expect(clippy::expect_used, reason = "the selectors are constants, and the tests use each")]
fn all<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).expect("a valid selector")).collect()
}

fn first<'a>(within: ElementRef<'a>, selector: &str) -> Option<ElementRef<'a>> {
    all(within, selector).into_iter().next()
}

fn text(element: ElementRef) -> String {
    seal::single_spaced(element.text().collect::<String>().trim())
}
