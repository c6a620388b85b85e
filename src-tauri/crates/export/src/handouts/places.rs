//! A cite-check's passages by their headings, in words that are few enough for a margin.

use std::collections::HashMap;

use model::sentence::Paragraph;
use model::{Contents, UnitKind};
use report::Scrubber;

/// In characters.
const LONGEST_HEADING: usize = 36;

/// By unit ID. Empty for a brief that was opened by itself, whose own places are short.
pub(super) fn short_places<'a>(contents: &'a Contents, scrubber: &Scrubber) -> HashMap<&'a str, String> {
    let (mut places, mut heading, mut paragraphs, mut notes) = (HashMap::new(), String::new(), 0, 0);
    for unit in contents.units.iter().filter(|_| contents.origin.is_cite_check()) {
        let place = match unit.kind {
            UnitKind::Heading => {
                // Scrubbed before it is cut, since half of a hidden phrase would not be recognised.
                let words = scrubber.text(Paragraph::read(unit.text().unwrap_or_default()).text());
                (heading, paragraphs) = (papers::shortened(words.as_str(), LONGEST_HEADING), 0);
                heading.clone()
            }
            UnitKind::Footnote => {
                notes += 1;
                format!("footnote {notes}")
            }
            UnitKind::Paragraph | UnitKind::ListItem => {
                paragraphs += 1;
                if heading.is_empty() { format!("¶ {paragraphs}") } else { format!("{heading}, ¶ {paragraphs}") }
            }
            _ => continue,
        };
        places.insert(unit.unit_id.as_str(), place);
    }
    places
}
