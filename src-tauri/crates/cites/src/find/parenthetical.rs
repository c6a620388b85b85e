//! The brackets after a citation: its court and year, whose opinion it is, and the name it will go by.

use locate::Part;

use super::pinpoint::{self, Pin};
use crate::cursor::{Cursor, tidy};
use crate::words::is_among;

const MONTHS: &str = "jan january feb february mar march apr april may jun june jul july aug august sep sept september oct \
    october nov november dec december";
const MOST_ASIDES: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Asides {
    /// Where the last of them closes.
    pub end: usize,
    pub part: Option<Part>,
    /// "Lockert II".
    pub alias: Option<String>,
    /// "(slip op., at 5)".
    pub slip: Option<Pin>,
}

pub(super) fn asides(mut at: Cursor) -> Asides {
    let mut asides = Asides::default();
    for _ in 0..MOST_ASIDES {
        let Some((inside, end)) = at.group() else { break };
        asides.part = asides.part.or_else(|| part(inside));
        asides.alias = asides.alias.or_else(|| alias(inside));
        asides.slip = asides.slip.or_else(|| pinpoint::slip(Cursor::new(inside, 0)).map(|(pin, _)| pin));
        at = end;
    }
    Asides { end: at.at, ..asides }
}

pub(super) fn is_month(word: &str) -> bool {
    is_among(MONTHS, &crate::table::key(word))
}

/// "9th Cir. 2004", "N.D. Ga. June 3, 2016", "Tex. App.—Dallas 2001, pet. denied". Not a remark that has a year in it.
pub(super) fn court_and_year(inside: &str) -> Option<(Option<String>, u16)> {
    if inside.len() > 100 || inside.starts_with(|ch: char| !ch.is_uppercase() && !ch.is_ascii_digit()) {
        return None;
    }
    let mut court_end = None;
    for word in inside.split_whitespace() {
        let start = word.as_ptr().addr() - inside.as_ptr().addr();
        if is_month(word) || word.contains('/') {
            court_end.get_or_insert(start);
        }
        // As in "D.Mass.1990" and "La. 1/5/2020".
        let last = word.trim_end_matches([',', '.', ';']).rsplit(['.', ',', '/']).next().unwrap_or(word);
        if let Some(year) = last.parse().ok().filter(|year| last.len() == 4 && (1600..2100).contains(year)) {
            let year_start = last.as_ptr().addr() - inside.as_ptr().addr();
            let court = tidy(inside[..court_end.unwrap_or(year_start)].trim_end_matches([',', ' ']));
            let is_cite = court.contains(" v. ") || court.contains('(');
            return (!is_cite).then(|| (Some(court).filter(|it| !it.is_empty()), year));
        }
    }
    None
}

fn part(inside: &str) -> Option<Part> {
    let own = inside.split(['(', '“', '"']).next().unwrap_or(inside).to_lowercase();
    let first = own.split([' ', ',']).next().unwrap_or("");
    let names_judge = ["j.,", "jj.,", "j.)", " j. ", "justice", "judge"].iter().any(|it| own.contains(it));
    let says_so = ["dis", "conc", "opinion", "syllabus", "headnote"].iter().any(|it| first.starts_with(it))
        && (own.split(' ').count() <= 3 || own.contains("opn.") || own.contains("opinion of"));
    let is_remark = inside.starts_with(char::is_lowercase) && first.ends_with("ing");
    if !says_so && (!names_judge || is_remark) {
        return None;
    }
    let parts = [
        ("dissent", Part::Dissent),
        ("dis. opn", Part::Dissent),
        ("concur", Part::Concurrence),
        ("conc. opn", Part::Concurrence),
        // A judge's own opinion, for less than the court.
        ("opinion of", Part::Concurrence),
        ("syllabus", Part::Syllabus),
        ("headnote", Part::Headnotes),
    ];
    parts.iter().find(|(word, _)| own.contains(word) && !own.contains("of the court")).map(|(_, part)| *part)
}

fn alias(inside: &str) -> Option<String> {
    let start = Cursor::new(inside, 0);
    let name = start.keyword(&["hereinafter", "hereafter", "the"]).unwrap_or(start).maybe(",").rest();
    let name = name.trim_matches([' ', '“', '”', '"']);
    let is_name = name.split(' ').count() <= 4
        && name.split(' ').all(|word| word.starts_with(char::is_uppercase) || word == "&")
        && !name.contains(|ch: char| ch == ',' || ch.is_ascii_digit());
    is_name.then(|| name.to_owned())
}
