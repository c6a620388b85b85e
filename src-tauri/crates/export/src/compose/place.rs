//! Where a passage stands in the brief, as a client is told it: by its heading, and never by its own words.

use std::collections::HashMap;

use model::{Contents, Unit, UnitKind};
use report::{Safe, Scrubber};

const LONGEST_HEADING: usize = 8;

/// By unit ID.
pub(super) fn places<'a>(contents: &'a Contents, scrubber: &Scrubber) -> HashMap<&'a str, Safe> {
    let (mut places, mut heading, mut paragraphs) = (HashMap::new(), String::new(), 0);
    for unit in &contents.units {
        let place = match unit.kind {
            UnitKind::Heading => {
                (heading, paragraphs) = (heading_of(unit, scrubber), 0);
                format!("The heading “{heading}”")
            }
            UnitKind::Paragraph | UnitKind::ListItem => {
                paragraphs += 1;
                under(&heading, &format!("Paragraph {paragraphs}"))
            }
            UnitKind::Footnote | UnitKind::Endnote => {
                let number = note_number(unit).map(|number| format!(" {number}")).unwrap_or_default();
                format!("{}{number}", unit.kind.label())
            }
            UnitKind::Header | UnitKind::Footer => unit.kind.label().to_owned(),
            _ => under(&heading, unit.kind.label()),
        };
        places.insert(unit.unit_id.as_str(), scrubber.seen(&place));
    }
    places
}

fn under(heading: &str, what: &str) -> String {
    if heading.is_empty() { what.to_owned() } else { format!("{what} under “{heading}”") }
}

/// Scrubbed before it is cut, since half of a path or of a hidden phrase would not be recognised.
fn heading_of(unit: &Unit, scrubber: &Scrubber) -> String {
    let plain = unit.text().unwrap_or_default().trim_start_matches(['#', ' ']).replace('*', "");
    let scrubbed = scrubber.text(&plain);
    let words: Vec<_> = scrubbed.as_str().split_whitespace().collect();
    match words.get(..LONGEST_HEADING).filter(|_| words.len() > LONGEST_HEADING + 2) {
        Some(first) => format!("{}…", first.join(" ")),
        None => words.join(" "),
    }
}

/// From Markdown's `[^3]:`.
fn note_number(unit: &Unit) -> Option<u32> {
    unit.text()?.trim_start().strip_prefix("[^")?.split_once(']')?.0.parse().ok()
}
