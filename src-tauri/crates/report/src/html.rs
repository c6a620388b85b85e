use std::fmt::Display;
use std::io::{self, Write};

use askama::Template;
use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use locate::ChangeKind;
use review::Verdict;
use scraper::Html;

use crate::summary::Summary;
use crate::{
    Citation, Concern, Exhibit, Figure, Fix, Gravity, Key, Picture, Printed, Redline, Report, Ruling, Safe, read_back,
    seal,
};

/// Shows a 216 dpi capture at about 130 pixels to the inch, where a court's print is as large as the report's.
const DISPLAY_SCALE: f32 = 0.6;
/// As shown. The print of a wider image would be too small to read beside the words, so it goes under them.
const WIDEST_BESIDE: u32 = 720;

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
pub(crate) struct Page<'a> {
    pub report: &'a Report,
    pub summary: Summary<'a>,
}

/// Writes the client report, with its seal.
pub fn write_html(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let html = render(report)?;
    let seal = seal::element(&Html::parse_document(&html));
    let (head, rest) = html.split_at(html.find("<title>").unwrap_or_default());
    [head, &seal, rest].iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
}

/// What [`crate::read_back`] would read in the report, but for its seal.
pub fn as_printed(report: &Report) -> io::Result<Printed> {
    Ok(read_back::sealed(&Html::parse_document(&render(report)?)))
}

fn render(report: &Report) -> io::Result<String> {
    Page { report, summary: Summary::of(report) }.render().map_err(io::Error::other)
}

/// The class that gives a status its colour and shape.
fn tone(gravity: Option<Gravity>) -> &'static str {
    gravity.as_ref().map_or("clear", class)
}

fn joined(parts: &[Safe], separator: &str) -> String {
    parts.iter().map(Safe::as_str).collect::<Vec<_>>().join(separator)
}

fn class(gravity: &Gravity) -> &'static str {
    match gravity {
        Gravity::Problem => "problem",
        Gravity::Unchecked => "unchecked",
        Gravity::Doubt => "doubt",
        Gravity::Settled => "settled",
    }
}

impl Summary<'_> {
    /// Whether a long row of what needs attention has explained it for all its citations.
    fn explains(&self, concern: &Concern) -> bool {
        self.explained.contains(&(&concern.label, concern.detail.as_ref()))
    }
}

impl Report {
    fn citator_checks(&self) -> usize {
        self.citations.iter().filter(|citation| citation.has_citator_check).count()
    }

    fn has_redline(&self) -> bool {
        self.citations.iter().any(|citation| {
            let redlines = citation.findings.iter().map(|it| &it.redline);
            redlines.chain(citation.exhibits.iter().map(|it| &it.redline)).flatten().any(Redline::differs)
        })
    }
}

impl Citation {
    /// Those that neither the verdict nor a finding tells under the same words.
    fn other_concerns(&self) -> impl Iterator<Item = &Concern> {
        self.concerns.iter().filter(|concern| {
            self.verdict().is_none_or(|verdict| verdict.label() != concern.label.as_str())
                && self.findings.iter().all(|finding| finding.heading != concern.label)
        })
    }

    fn own_claim(&self) -> Option<&Safe> {
        self.claim.as_ref().filter(|_| self.shares_sentence.is_none())
    }

    fn figures(&self) -> Vec<&Figure> {
        self.exhibits.iter().flat_map(|exhibit| &exhibit.figures).collect()
    }

    fn has_wide_figure(&self) -> bool {
        self.figures().iter().any(|figure| figure.picture.width().is_some_and(|width| width > WIDEST_BESIDE))
    }
}

impl Exhibit {
    fn key(&self) -> &'static str {
        match (self.is_reviewers, self.is_found) {
            (true, _) => Key::Highlight.name(),
            (false, true) => Key::Passage.name(),
            (false, false) => Key::Excerpt.name(),
        }
    }
}

impl Ruling {
    /// "Confirmed" needs no gloss, and neither does a verdict that its note explains.
    fn meaning(&self) -> Option<&'static str> {
        self.verdict.filter(|verdict| *verdict != Verdict::Confirmed && self.note.is_none()).map(Verdict::meaning)
    }

    /// What follows the name in the signature.
    fn date(&self) -> &str {
        self.signature.as_str().strip_prefix(self.reviewer.as_str()).unwrap_or_default()
    }

    fn tone(&self) -> &'static str {
        tone(match self.verdict {
            Some(Verdict::Confirmed) => None,
            Some(Verdict::Unverifiable) | None => Some(Gravity::Unchecked),
            Some(_) => Some(Gravity::Problem),
        })
    }
}

impl Picture {
    fn base64(&self) -> impl Display + '_ {
        Base64Display::new(&self.bytes, &STANDARD)
    }

    /// A PNG's width as shown, from its header. The style sheet keeps any picture within the page.
    fn width(&self) -> Option<u32> {
        let header = self.bytes.strip_prefix(b"\x89PNG")?.get(12..16)?;
        Some((u32::from_be_bytes(header.try_into().ok()?) as f32 * DISPLAY_SCALE).ceil() as u32)
    }
}

/// Each piece with the element that marks it.
fn pieces(redline: &Redline) -> impl Iterator<Item = (Option<&'static str>, &str)> {
    redline.pieces.iter().map(|(kind, text)| {
        let element = match kind {
            ChangeKind::Same => None,
            ChangeKind::OnlyInQuote => Some("del"),
            ChangeKind::OnlyInSource => Some("ins"),
        };
        (element, text.as_str())
    })
}
