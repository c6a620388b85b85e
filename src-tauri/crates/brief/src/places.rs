//! A place in the brief, as a lawyer would say it.

use locate::Text;

use crate::wording::Pattern;

/// In characters. A longer heading is cut short.
const LONGEST_HEADING: usize = 60;

pub struct Places<'a> {
    text: &'a Text,
    /// The pages are Citelight's, so headings stand for them.
    is_typeset: bool,
    heading: Option<String>,
    /// The last heading that was only a roman number.
    part: Option<String>,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a Text, is_typeset: bool) -> Self {
        Self { text, is_typeset, heading: None, part: None }
    }

    pub fn pass_heading(&mut self, heading: &str) {
        static PART: Pattern = Pattern::new(r"^[IVX]+$");
        static SUBPART: Pattern = Pattern::new(r"^[A-H]$");
        let bare = heading.trim_end_matches(['.', ':']);
        self.heading = Some(match &self.part {
            _ if PART.is_in(bare) => self.part.insert(format!("Part {bare}")).clone(),
            Some(part) if SUBPART.is_in(bare) => format!("{part}.{bare}"),
            _ => shortened(bare),
        });
    }

    /// `note` is empty in the body.
    pub fn name(&self, page: u32, note: &str) -> String {
        let note = if note.is_empty() { String::new() } else { format!(" n.{note}") };
        match (self.is_typeset, &self.heading, self.text.page_number(page)) {
            (true, Some(heading), _) if note.is_empty() => heading.clone(),
            (true, Some(heading), _) => format!("{heading},{note}"),
            (true, None, _) if note.is_empty() => "Opening text".to_owned(),
            (true, None, _) => note.trim_start().to_owned(),
            (false, _, Some(number)) => format!("p. {number}{note}"),
            (false, _, None) => format!("PDF p. {page}{note}"),
        }
    }
}

fn shortened(heading: &str) -> String {
    let Some((end, _)) = heading.char_indices().nth(LONGEST_HEADING) else { return heading.to_owned() };
    let start = &heading[..end];
    format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words))
}
