//! Pleadings, testimony, exhibits, docket entries, appendices and Bates numbers.

use super::Found;
use super::parenthetical::is_month;
use super::pinpoint::{self, Pin, Unit};
use crate::Kind;
use crate::cursor::{Cursor, DASHES, tidy};
use crate::table::key;
use crate::words::{self, Word, is_among};

/// Abbreviated, so that a bare number after one is its page.
const PAPERS: &str = "compl dep depo tr decl dec aff br mot mem opp oppn pet op rep rpt resp stip countercl ans hrg app appx \
    add stmt reply";
/// Ordinary words, which need "at" or "¶".
const TITLES: &str = "complaint answer deposition transcript declaration affidavit brief motion memorandum opposition \
    petition order opinion report response judgment indictment agreement contract statement demurrer appendix record";
/// Pleadings that go by their initials.
const PLEADINGS: [&str; 14] =
    ["UMF", "EBT", "FAC", "SAC", "TAC", "AC", "CAC", "SUMF", "SMF", "SOF", "SUF", "PSR", "MSJ", "MTD"];
/// Volumes that are paged straight through.
const APPENDICES: [&str; 26] = [
    "JA", "SA", "SJA", "SPA", "ROA", "ER", "SER", "FER", "RT", "CT", "AA", "RA", "AR", "CR", "RR", "R", "A", "PageID",
    "Appx", "CAJA", "AOB", "ARB", "RB", "EOR", "SCR", "SRR",
];

pub(super) fn cite(at: Cursor, floor: usize) -> Option<Found> {
    docket_entry(at)
        .or_else(|| exhibit(at, floor))
        .or_else(|| bates(at))
        .or_else(|| appendix(at, floor))
        .or_else(|| paper(at, floor))
}

fn with_pin(start: usize, name_end: Cursor) -> Found {
    let lines = || pinpoint::numbers(name_end.maybe(",")).filter(|(pin, _)| pin.unit == Unit::Line);
    let after_colon = || name_end.touching(":").filter(|it| it.is_glued()).and_then(pinpoint::numbers);
    let pinned = pinpoint::introduced(name_end).or_else(lines).or_else(after_colon);
    let (pin, end) = pinned.map_or((None, name_end), |(pin, end)| (Some(pin), end));
    Found::work(start, end, Kind::Record, &name_end.text[start..name_end.at], pin)
}

/// "ECF No. 27-1 at 3", "Dkt. #27", "D.I. 27".
fn docket_entry(at: Cursor) -> Option<Found> {
    let initials = ["D.I.", "D.E.", "DE ", "R. Doc.", "Rec. Doc."].iter().find_map(|it| at.touching(it));
    let mut from = initials.or_else(|| at.keyword(&["ecf", "dkt", "doc", "docket", "nyscef"]))?;
    for word in ["doc", "entry", "no", "nos"] {
        from = from.keyword(&[word]).unwrap_or(from);
    }
    let (_, mut end) = from.maybe("#").digits()?;
    if let Some((_, attachment)) = end.touching("-").and_then(Cursor::digits) {
        end = attachment;
    }
    Some(with_pin(at.at, end))
}

/// "Ex. B at 4", "Ames Decl., Ex. 3", "PX 12".
fn exhibit(at: Cursor, floor: usize) -> Option<Found> {
    let from =
        at.keyword(&["ex", "exh", "exs", "exhibit", "px", "dx", "gx", "jx", "ptx", "dtx", "attach", "attachment"])?;
    let from = from.keyword(&["no"]).or(from.touching("-")).unwrap_or(from);
    let letters = from.word().filter(|(word, _)| word.len() <= 3 && word.chars().all(|ch| ch.is_ascii_uppercase()));
    let (_, end) = letters.or_else(|| from.digits())?;
    let end = end.touching("-").filter(|it| it.is_glued()).unwrap_or(end).skip(|ch| ch.is_ascii_alphanumeric());
    let previous = words::before(at.text, floor, at.at).next();
    let is_owned = previous.is_some_and(|it| is_among(PAPERS, &it.key()) || it.text.contains(['’', '\'']));
    let start = words::title_start(at.text, floor, at.at, 3, |_, _| false).filter(|_| is_owned);
    Some(with_pin(start.unwrap_or(at.at), end))
}

/// "ACME0001043", "ACME_0001043-45". The set is the authority, and the number its page.
fn bates(at: Cursor) -> Option<Found> {
    let prefix_end = at.skip(|ch| ch.is_ascii_uppercase() || matches!(ch, '_' | '-'));
    let (number, mut end) = prefix_end.digits().filter(|_| prefix_end.is_glued())?;
    let prefix = at.until(prefix_end);
    let is_padded = number.len() >= 6 || (number.len() >= 4 && number.starts_with("00"));
    if !(2..=24).contains(&prefix.len()) || !is_padded || end.is_glued() {
        return None;
    }
    if let Some((_, last)) = end.one_of(DASHES).and_then(|dash| dash.maybe(prefix).digits()) {
        end = last;
    }
    let pin = Pin { written: tidy(at.until(end)), unit: Unit::Page, first: number.parse().ok()? };
    Some(Found::work(at.at, end, Kind::Record, prefix.trim_end_matches(['_', '-']), Some(pin)))
}

/// "JA 114", "J.A. 114", "ROA.212", "2-ER-114", "1 CT 45", "R. at 12".
fn appendix(at: Cursor, floor: usize) -> Option<Found> {
    let dotted = at.skip(|ch| ch.is_ascii_uppercase() || ch == '.');
    let name_end = at.word().filter(|(word, _)| matches!(*word, "PageID" | "Appx")).map_or(dotted, |(_, end)| end);
    let (written, name) = (at.until(name_end), at.until(name_end).replace('.', ""));
    if !APPENDICES.contains(&&*name)
        || name_end.peek().is_some_and(char::is_lowercase)
        || at.text[..at.at].ends_with('.')
    {
        return None;
    }
    let from = name_end.touching("-").or(name_end.touching(".")).or(name_end.touching(":")).unwrap_or(name_end);
    let (pin, mut end) = pinpoint::introduced(from).or_else(|| pinpoint::numbers(from))?;
    if let Some((_, last)) = end.one_of(DASHES).and_then(|dash| dash.eat(written)?.digits()) {
        end = last;
    }
    // One letter is as often an initial, a heading's number or the article.
    let is_in_string = written == "R" && at.text[..at.at].trim_end().ends_with(['(', ';']);
    let stands_alone = end.word().is_none() && (written == "R." || is_in_string || from.is_glued() && pin.first > 9);
    if name.len() == 1 && !stands_alone {
        return None;
    }
    let volume = words::before(at.text, floor, at.at).next().filter(|word| {
        let number = word.text.trim_end_matches('-');
        number.len() <= 2 && number.parse::<u8>().is_ok()
    });
    let supplement = words::before(at.text, floor, at.at).next().filter(|word| word.text == "Supp.");
    let start = volume.or(supplement).map_or(at.at, |word| word.start);
    let name = if written.matches('.').count() == 1 && name.len() > 1 { &name } else { written };
    let pin = Pin { written: tidy(&pin_text(&pin, from.until(end), written)), ..pin };
    Some(Found::work(start, end, Kind::Record, &format!("{}{name}", &at.text[start..at.at]), Some(pin)))
}

/// Texas's "1RR22", with its volume run in.
pub(super) fn run_together(at: Cursor) -> Option<Found> {
    let (_, after) = at.digits().filter(|(volume, _)| volume.len() <= 2)?;
    let name_end = ["RR", "CR", "RT", "CT"].iter().find_map(|it| after.touching(it))?;
    let (pin, end) = pinpoint::numbers(name_end)?;
    Some(Found::work(at.at, end, Kind::Record, &format!("{} {}", at.until(after), after.until(name_end)), Some(pin)))
}

/// New York sets these in lower case: "Ames aff ¶ 4", "Bell EBT tr at 45".
pub(super) fn in_lower_case(at: Cursor, floor: usize) -> Option<Found> {
    let name_end = at.keyword(&["aff", "affirmation", "tr", "dep", "complaint"])?;
    let (pin, end) = pinpoint::introduced(name_end)?;
    let is_apart = at.text[..at.at].trim_end().ends_with(',');
    let start = words::title_start(at.text, floor, at.at, 3, |_, _| false).filter(|_| !is_apart);
    let start = start.or(at.text[..at.at].ends_with('(').then_some(at.at)).filter(|_| end.word().is_none())?;
    Some(Found::work(start, end, Kind::Record, &at.text[start..name_end.at], Some(pin)))
}

/// The rest of a title that begins with the kind of paper: "Decl. of Ann Ames", "Tr. of Oral Arg.", "Brief for Petitioner".
fn past_subject(at: Cursor) -> Option<Cursor> {
    let mut end = at.keyword(&["of", "for", "in"])?;
    for _ in 0..8 {
        let is_title = |word: &str| word.starts_with(char::is_uppercase) || matches!(word, "of" | "to" | "for" | "as");
        let Some((word, after)) = end.word().filter(|(word, _)| is_title(word)) else { break };
        end = after.touching(".").filter(|_| words::is_abbreviated(word)).unwrap_or(after);
        end = end.touching("’").unwrap_or(end);
    }
    at.until(end).contains(char::is_uppercase).then_some(end)
}

/// "JA114-JA116" is pages 114-116.
fn pin_text(pin: &Pin, whole: &str, prefix: &str) -> String {
    if whole.contains(prefix) { whole.replace(prefix, "") } else { pin.written.clone() }
}

/// "Compl. ¶ 12", "Ames Dep. 45:3-46:2", "Pet. App. 5a", "Opp'n at 2:15-18".
fn paper(at: Cursor, floor: usize) -> Option<Found> {
    let (word, after) = at.word()?;
    let name = key(word);
    let is_abbreviated = is_among(PAPERS, &name) || PLEADINGS.contains(&word);
    if !is_abbreviated && !is_among(TITLES, &name) {
        return None;
    }
    let name_end = if is_among(PAPERS, &name) { after.touching(".").unwrap_or(after) } else { after };
    // "Ames Dep. (Mar. 3, 2020) 45:3", "Tr. vol. 2, 45:3", "Compl. (ECF No. 1) ¶ 12".
    let volume = name_end.maybe(",").keyword(&["vol"]).and_then(|it| it.digits().or(it.word())).map(|(_, end)| end);
    let aside = name_end.group().filter(|(inside, _)| inside.len() < 30).map(|(_, end)| end);
    let numbered = name_end.keyword(&["no", "nos"]).filter(|_| PLEADINGS.contains(&word));
    let from = volume.or(aside).or(numbered).unwrap_or(name_end);
    let bare = |name_end: Cursor| {
        let (pin, end) = pinpoint::numbers(if volume.is_some() { from.maybe(",") } else { from })?;
        let is_page = is_abbreviated && !is_month(word) && (end.word().is_none() || name_end.at > after.at);
        (pin.unit == Unit::Line || is_page).then_some((pin, end))
    };
    let mut name_end = volume.unwrap_or(name_end);
    let (pin, end) = pinpoint::introduced(from).or_else(|| bare(name_end)).or_else(|| {
        name_end = past_subject(from)?;
        pinpoint::introduced(name_end).or_else(|| {
            pinpoint::numbers(name_end).filter(|(_, end)| end.word().is_none() && name_end.until(*end).len() != 4)
        })
    })?;
    let joins = |word: &Word, _: &str| matches!(word.text, "to" | "of" | "for");
    let is_apart = at.text[..at.at].trim_end().ends_with(',');
    let start = words::title_start(at.text, floor, at.at, 7, joins).filter(|_| !is_apart).unwrap_or(at.at);
    Some(Found::work(start, end, Kind::Record, &at.text[start..name_end.at], Some(pin)))
}
