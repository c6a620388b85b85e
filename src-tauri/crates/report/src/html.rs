use std::fmt::Display;
use std::io::{self, Write};

use askama::Template;
use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use locate::ChangeKind;
use review::Verdict;

use crate::summary::Summary;
use crate::{Citation, Gravity, Note, Picture, Redline, Report, Ruling, Safe};

/// Shows a 216 dpi capture at about 130 pixels to the inch, where a court's print is as large as the report's.
const DISPLAY_SCALE: f32 = 0.6;

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
pub(crate) struct Page<'a> {
    pub report: &'a Report,
    pub summary: Summary<'a>,
}

/// Writes the client report.
pub fn write_html(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    Page { report, summary: Summary::of(report) }.write_into(out)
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

fn heading(gravity: &Gravity) -> &'static str {
    match gravity {
        Gravity::Problem => "Problems found",
        Gravity::Unchecked => "Could not be checked",
        Gravity::Doubt => "Needs a second look",
        Gravity::Settled => "Queried, then confirmed by the reviewer",
    }
}

impl Citation {
    fn note(&self) -> Option<&Note> {
        self.ruling.as_ref()?.note.as_ref()
    }

    /// Whether a reviewer confirmed a citation that is flagged all the same.
    fn is_confirmed(&self) -> bool {
        self.verdict() == Some(Verdict::Confirmed) && self.gravity() != Some(Gravity::Settled)
    }
}

impl Ruling {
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
