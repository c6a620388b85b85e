//! Whether a file is the statute, regulation or rule that a brief cites.

use std::collections::HashSet;

use locate::PrintedLine;

use super::words::{Word, bare, is_listed, words};
use super::{Basis, Fit, Pattern};

/// Where a download says which code it is from.
const TOP_LINES: usize = 12;

/// What a file says of the law in it.
pub(super) struct Provisions {
    /// The sections that it has headings for.
    sections: HashSet<String>,
    name: Label,
    top: Label,
}

struct Label {
    words: Vec<Word>,
    bare: String,
    /// "28", and whether that is of the C.F.R. rather than the U.S. Code.
    titles: Vec<(String, bool)>,
    sections: Vec<String>,
}

fn section(written: &str) -> String {
    written.trim_end_matches(['.', '-']).replace('–', "-").to_lowercase()
}

impl Label {
    fn new(text: &str) -> Self {
        static CODE: Pattern = Pattern::new(r"(?i)(?:^|[^0-9])([0-9]{1,2})[ _-]?U\.? ?S\.? ?C");
        static REGULATIONS: Pattern = Pattern::new(r"(?i)(?:^|[^0-9])([0-9]{1,2})[ _-]?C\.? ?F\.? ?R");
        static TITLE: Pattern = Pattern::new(r"(?i)\btitle[ _-]?([0-9]{1,2})(?:$|[^0-9])");
        static NUMBER: Pattern = Pattern::new(r"([0-9][0-9A-Za-z]*(?:[.:–-][0-9][0-9A-Za-z]*)*)");
        let bare = bare(text);
        let mut titles: Vec<_> = CODE.all(text).into_iter().map(|title| (title.to_owned(), false)).collect();
        titles.extend(REGULATIONS.all(text).into_iter().map(|title| (title.to_owned(), true)));
        let is_regulations = bare.contains("federalregulations");
        if is_regulations || bare.contains("unitedstatescode") || bare.contains("uscode") {
            titles.splice(0..0, TITLE.first(text).map(|title| (title.to_owned(), is_regulations)));
        }
        Self { words: words(text), bare, titles, sections: NUMBER.all(text).into_iter().map(section).collect() }
    }
}

impl Provisions {
    pub fn read(stem: &str, lines: &[PrintedLine]) -> Self {
        // A heading has a title or nothing after its number. A line that only begins with a reference goes on in lower case.
        static HEADING: Pattern = Pattern::new(
            r"^(?:(?:[0-9]{1,3} )?(?:[A-Z][\w.'’&]* ){0,7}§ ?|(?:SEC\.|Sec\.|SECTION|Section|RULE|Rule) )([0-9][0-9A-Za-z]*(?:[.:–-][0-9][0-9A-Za-z]*)*)(?:\.?$|\.? ?[-—–]? ?[\p{Lu}\[]|\. \()|^([0-9]{3,}(?:\.[0-9]+)?)\.(?:$| [A-Z(])",
        );
        let mut sections = HashSet::new();
        let mut is_after_a_stop = true;
        for line in lines {
            if is_after_a_stop && HEADING.is_in(&line.text) {
                sections.extend(HEADING.first(&line.text).map(section));
            }
            let last = line.text.rsplit(' ').next().unwrap_or_default();
            is_after_a_stop = !(last.chars().all(char::is_lowercase) || last.ends_with(',') || last.ends_with(".C."));
        }
        let is_heading = |line: &&str| {
            line.split(' ').filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase)).count() < 3
        };
        let top: Vec<&str> = lines.iter().take(TOP_LINES).map(|line| line.text.as_str()).filter(is_heading).collect();
        Self { sections, name: Label::new(stem), top: Label::new(&top.join(" , ")) }
    }
}

pub(super) struct Law {
    section: Option<String>,
    federal: Option<(String, bool)>,
    /// "Cal.", "Gov't", "Code".
    code: Vec<Word>,
    bare: String,
}

impl Law {
    pub fn new(name: &str) -> Self {
        static SECTION: Pattern = Pattern::new(
            r"(?i)(?:§|\bsec(?:tion|\.)|\brule|\bR\.|\bP\.|\bEvid\.|\bC\.?F\.?R\.?|\bU\.?S\.?C\.?) ?[0-9]",
        );
        let label = Label::new(name);
        let start = SECTION.find(name).filter(|_| !label.bare.contains("const")).map(|mark| mark.end() - 1);
        let mut code = words(&name[..start.unwrap_or(name.len())]);
        code.retain(|word| !is_listed("and ann of sec section the", &word.text));
        let section = start.and_then(|start| Label::new(&name[start..]).sections.into_iter().next());
        Self { section, federal: label.titles.into_iter().next(), code, bare: label.bare }
    }

    fn is_code_of(&self, label: &Label) -> bool {
        if let Some(title) = &self.federal {
            return label.titles.first() == Some(title);
        }
        let initials: String = label.words.iter().filter_map(|word| word.text.chars().next()).collect();
        let is_there = |word: &Word| {
            let is_number = word.text.chars().all(|ch| ch.is_ascii_digit() || "ivx".contains(ch));
            label.words.iter().any(|it| if is_number { it.text == word.text } else { word.is_like(it) })
                || (word.is_capitals && word.text.len() > 1 && !is_number && initials.contains(&word.text))
        };
        let own: String = self.code.iter().filter_map(|word| word.text.chars().next()).collect();
        !self.code.is_empty()
            && (self.code.iter().all(is_there) || (own.len() >= 3 && label.words.iter().any(|it| it.text == own)))
    }

    pub fn fit(&self, file: &Provisions) -> Option<Fit> {
        let Some(section) = &self.section else {
            if file.name.bare == self.bare || file.top.bare.starts_with(&self.bare) && self.is_code_of(&file.top) {
                return Some(Fit::by(Basis::Name));
            }
            return (self.is_code_of(&file.name) || self.is_code_of(&file.top)).then_some(Fit::Perhaps(1));
        };
        let (is_headed, is_named) = (file.sections.contains(section), file.name.sections.contains(section));
        if !is_headed && !is_named {
            return None;
        }
        if self.is_code_of(&file.top) && is_headed {
            return Some(Fit::by(Basis::Citation));
        }
        if !file.top.titles.is_empty() && !self.is_code_of(&file.top) {
            return None;
        }
        if self.is_code_of(&file.name) && (is_headed || file.sections.is_empty()) {
            return Some(Fit::by(Basis::Name));
        }
        // Every list has a 12, and every code a section 1.
        (section.len() >= 3 || (is_headed && is_named))
            .then_some(Fit::Perhaps(u8::from(is_headed) + u8::from(is_named)))
    }
}
