//! Reads a client report again, for verification. It reads what a person sees: the report hides no data.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use scraper::{ElementRef, Html, Selector};

#[derive(Debug)]
pub struct Printed {
    pub citations: Vec<PrintedCitation>,
}

#[derive(Debug)]
pub struct PrintedCitation {
    pub title: String,
    pub support: String,
    /// Each name with its value.
    pub record: Vec<(String, String)>,
    pub exhibits: Vec<PrintedExhibit>,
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
    all(page.root_element(), "meta[name=generator][content=Citelight]").first()?;
    Some(Printed { citations: all(page.root_element(), "article").into_iter().map(citation).collect() })
}

fn citation(article: ElementRef) -> PrintedCitation {
    let (names, values) = (all(article, ".record dt"), all(article, ".record dd"));
    let mut exhibits: Vec<_> = all(article, ".exhibit").into_iter().map(exhibit).collect();
    exhibits.push(PrintedExhibit { quotation: None, images: images(article, "img:not(.exhibit img)") });
    PrintedCitation {
        title: first_text(article, "h3").unwrap_or_default(),
        support: first_text(article, ".support b").unwrap_or_default(),
        record: names.into_iter().map(text).zip(values.into_iter().map(text)).collect(),
        exhibits,
    }
}

fn exhibit(element: ElementRef) -> PrintedExhibit {
    PrintedExhibit { quotation: first_text(element, "blockquote"), images: images(element, "img") }
}

fn images(within: ElementRef, selector: &str) -> Vec<(String, Vec<u8>)> {
    let image = |image: ElementRef| {
        let data = image.attr("src").and_then(|src| src.strip_prefix("data:")?.split_once(";base64,"));
        let bytes = data.and_then(|(_, base64)| STANDARD.decode(base64).ok()).unwrap_or_default();
        (image.attr("title").unwrap_or("An image").to_owned(), bytes)
    };
    all(within, selector).into_iter().map(image).collect()
}

fn all<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    Selector::parse(selector).map(|selector| within.select(&selector).collect()).unwrap_or_default()
}

fn first_text(within: ElementRef, selector: &str) -> Option<String> {
    all(within, selector).first().copied().map(text)
}

fn text(element: ElementRef) -> String {
    element.text().collect::<String>().trim().to_owned()
}
