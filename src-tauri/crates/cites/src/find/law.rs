//! Statutes, regulations and constitutions.

use super::parenthetical::court_and_year;
use super::pinpoint::{self, Pin};
use super::{Found, What, Work, other};
use crate::Kind;
use crate::cursor::{Cursor, DASHES, tidy};
use crate::table::{self, Class, key};
use crate::words::{self, Word, is_among};

/// Codes that lawyers know by their initials, and cite with or without a section sign.
const INITIALS: &str = "rcw wac ors oar cplr cpl mcl mcla njsa njac ocga ilcs rc orc ars crs krs ksa nrs rsa rsmo nmsa mca \
    sdcl hrs ccp ucc irc ussg nycrr ccr cmr pacs ps gl mgl gs ncgs cgs vsa mrs mrsa tca usc cfr";
/// A title with one of these in it is a law's.
const CODE_WORDS: &str = "code codes stat stats statutes law laws act regs reg regulations ordinance charter ann proc";
const TREATISE_WORDS: &str = "practice prac jurisprudence treatise mpep tmep";
const DIVISIONS: [&str; 12] =
    ["tit", "title", "ch", "c", "chapter", "art", "article", "pt", "part", "div", "amend", "amendment"];

/// "28 U.S.C. § 1331", "735 ILCS 5/2-615", "85 Fed. Reg. 1234, 1236".
pub(super) fn by_title(start: Cursor) -> Option<Found> {
    let (title, after) = start.digits().filter(|(title, _)| title.len() <= 4)?;
    let pennsylvania = || ["Pa.C.S.A.", "Pa.C.S."].iter().find_map(|it| Some(("Pa.C.S.".to_owned(), after.eat(it)?)));
    let (code, end) = pennsylvania()
        .or_else(|| code(after))
        .or_else(|| code(after.eat(",")?).filter(|(code, _)| code == "U.S.C."))?;
    let has_pages = code == "Stat." || code.ends_with("Reg.") || code.ends_with("Laws") || code.ends_with("Acts");
    if has_pages && sign(end).is_none() {
        let (_, mut end) = end.digits().or_else(|| end.maybe(",").keyword(&["at"])?.digits())?;
        // "85 Fed. Reg. 12,345".
        end = end.touching(",").filter(|it| it.is_glued()).and_then(Cursor::digits).map_or(end, |(_, after)| after);
        let name = start.until(end);
        let (pin, end) = pinpoint::after_first_page(end, None).map_or((None, end), |(pin, end)| (Some(pin), end));
        return Some(Found::work(start.at, past_year(end), Kind::Law, name, pin));
    }
    let from = sign(end).or_else(|| end.keyword(&DIVISIONS)).unwrap_or(end);
    law(start.at, &format!("{title} {code}"), from)
}

/// "RCW 19.86.020", "Fla. Stat. 768.28", "Pub. L. No. 112-29".
pub(super) fn by_code(start: Cursor) -> Option<Found> {
    let order = start.keyword(&["exec", "executive"]).and_then(|it| it.keyword(&["order"]));
    let act = start.keyword(&["pub", "public"]).and_then(|it| it.keyword(&["l", "law"]));
    if let Some(after) = order.or(act) {
        let (_, end) = section(after.keyword(&["no"]).unwrap_or(after))?;
        let end = end.touching(",").filter(|it| it.is_glued()).and_then(Cursor::digits).map_or(end, |(_, end)| end);
        let name = start.until(end);
        let part = sign(end).and_then(section).map(|(_, after)| (Pin::section(end.maybe(",").until(after)), after));
        let (pin, end) = part.map_or((None, end), |(pin, after)| (Some(pin), after));
        return Some(Found::work(start.at, past_year(end), Kind::Law, name, pin));
    }
    let (code, end) = code(start)?;
    // With a sign the whole title is read, and with neither a sign nor a title these are no citation.
    let needs_title = matches!(&*code, "U.S.C." | "C.F.R." | "Stat." | "Fed. Reg.") || key(&code).len() < 3;
    law(start.at, &code, end).filter(|found| !needs_title || start.text[end.at..found.span.end].contains('.'))
}

fn code(at: Cursor) -> Option<(String, Cursor)> {
    let listed = table::names_at(at).into_iter().next();
    if let Some((entries, end)) = listed
        && let Some(entry) = entries.first().filter(|entry| entry.class == Class::Law)
    {
        return Some((if entry.standard == "FR" { "Fed. Reg." } else { entry.standard }.to_owned(), end));
    }
    let start = at.spaced();
    let end = start.skip(|ch| ch.is_ascii_uppercase() || ch == '.');
    (!end.is_glued() && is_among(INITIALS, &key(start.until(end)))).then(|| (start.until(end).to_owned(), end))
}

fn sign(at: Cursor) -> Option<Cursor> {
    let at = at.maybe(",");
    at.eat("§").map(|it| it.maybe("§")).or_else(|| at.keyword(&["section", "sections", "sec", "secs"]))
}

/// Whatever has sections, known by the title before the sign: a code, a treatise or a contract.
pub(super) fn by_section_sign(at: Cursor, floor: usize) -> Option<Found> {
    let from = sign(at)?;
    let (number, end) = section(from)?;
    let has_sign = at.peek() == Some('§');
    let pin = Some(Pin::section(at.until(end)));
    let Some(start) = title_start(at, floor) else {
        return of_code(at, from, end)
            .or_else(|| before_code(at, from, end))
            .or_else(|| has_sign.then(|| Found::new(at.at, end, What::Section(number.to_owned()), pin)));
    };
    let title = at.text[start..at.at].trim_end_matches([',', ' ']);
    let has_word = |list: &str| title.split([' ', '.']).any(|word| is_among(list, &key(word)));
    let is_dated = end.group().is_some_and(|(inside, _)| inside.contains("ed.") || court_and_year(inside).is_some());
    let has_edition = end.group().is_some_and(|(inside, _)| inside.contains("ed."));
    let is_code = has_word(CODE_WORDS)
        || key(title).starts_with("usc")
        || title.split(' ').any(|word| is_among(INITIALS, &key(word)))
        || key(title).starts_with("glc");
    let is_treatise = has_word("restatement rest jur witkin") || (!is_code && has_word(TREATISE_WORDS));
    if is_treatise || has_edition || (is_dated && !is_code) {
        let start = other::title_start(at.text, floor, at.at).map_or(start, |whole| whole.min(start));
        return Some(Found::work(start, past_year(end), Kind::Other, &at.text[start..at.at], pin));
    }
    if is_code {
        return law(start, &tidy(title), from);
    }
    // "McCarthy on Trademarks".
    let mut before = words::before(at.text, floor, start);
    if let (Some("on"), Some(author)) = (before.next().map(|it| it.text), before.next())
        && author.is_capitalised()
        && words::before(at.text, floor, author.start)
            .next()
            .is_none_or(|it| !it.text.ends_with(char::is_lowercase) || it.is_opener())
        && end.word().is_none()
    {
        return Some(Found::work(author.start, end, Kind::Other, &at.text[author.start..at.at], pin));
    }
    // In "Allowing § 1983 claims" the word before the sign is only the sentence's first. So with a heading.
    if title.split(' ').count() > 6 || end.word().is_some_and(|(word, _)| word.starts_with(char::is_lowercase)) {
        return has_sign.then(|| Found::new(at.at, end, What::Section(number.to_owned()), pin));
    }
    has_sign.then(|| Found::work(start, end, Kind::Record, title, pin))
}

fn title_start(at: Cursor, floor: usize) -> Option<usize> {
    let is_division = |word: &str| DIVISIONS.contains(&&*key(word));
    let joins = |word: &Word, after: &str| {
        let follows_division =
            || words::before(at.text, floor, word.start).next().is_some_and(|it| is_division(it.text));
        if word.has_comma() && !after.is_empty() {
            return after.split(' ').next().is_some_and(is_division) || word.key() == "ann";
        }
        matches!(word.text, "of" | "&") || is_division(word.text) || follows_division()
    };
    // "Restatement (Second) of Torts" has a bracket, and "tit. 8" a stop, that end no sentence.
    let near = at.text.floor_char_boundary(at.at.saturating_sub(90)).max(floor);
    let is_title =
        |word: &str| word.contains(char::is_uppercase) || matches!(word, "of" | "the" | "and" | "&" | "2d" | "3d");
    if let Some(offset) = at.text[near..at.at].rfind("Restatement")
        && at.text[near + offset..at.at].split_whitespace().all(is_title)
    {
        return Some(near + offset);
    }
    let mut end = at.at;
    for _ in 0..2 {
        let mut last = words::before(at.text, floor, end);
        if let (Some(_), Some(division)) = (last.next(), last.next().filter(|it| is_division(it.text))) {
            end = division.start;
        }
    }
    words::title_start(at.text, floor, end, 9, joins)
}

/// "section 12941 of the Government Code".
fn of_code<'a>(start: Cursor<'a>, from: Cursor<'a>, end: Cursor<'a>) -> Option<Found> {
    let title = end.keyword(&["of"])?.keyword(&["the"])?;
    let (mut at, mut code_end) = (title, None);
    for _ in 0..7 {
        let Some((word, after)) = at.word().filter(|(word, _)| word.starts_with(char::is_uppercase) || *word == "of")
        else {
            break;
        };
        if word == "Code" || word == "Procedure" && code_end.is_some() {
            code_end = Some(after);
        }
        at = after;
    }
    let found = law(start.at, &tidy(title.until(code_end?)), from)?;
    Some(Found::new(start.at, code_end?, found.what, found.pin))
}

/// Florida's "§ 768.28(9), Fla. Stat. (2020)".
fn before_code<'a>(start: Cursor<'a>, from: Cursor<'a>, end: Cursor<'a>) -> Option<Found> {
    let (code, code_end) = code(end.eat(",")?).filter(|(_, end)| sign(*end).is_none() && end.digits().is_none())?;
    let found = law(start.at, &code, from)?;
    Some(Found::new(start.at, past_year(code_end), found.what, found.pin))
}

/// "Tex. Code Crim. Proc. art. 38.23(a)", "La. C.C. art. 2315", "La. R.S. 9:2800.6".
pub(super) fn by_article(at: Cursor, floor: usize) -> Option<Found> {
    let from = at.keyword(&["art", "arts"]).or_else(|| at.touching("R.S."))?;
    let (number, end) = section(from).filter(|(_, end)| sign(*end).is_none())?;
    let start = words::title_start(at.text, floor, at.at, 6, |word, _| matches!(word.text, "of" | "&"))?;
    let title = at.text[start..at.at].trim_end_matches([',', ' ']);
    if !title.starts_with("La.") && !title.split([' ', '.']).any(|word| is_among(CODE_WORDS, &key(word))) {
        return None;
    }
    let code = tidy(&at.text[start..from.at]);
    let pin = Some(Pin::section(from.until(end))).filter(|pin| pin.written != number);
    let work = Work { kind: Kind::Law, name: format!("{code} {number}"), section: Some((code, number.to_owned())) };
    Some(Found::new(start, past_year(end), What::Work(work), pin))
}

/// Whether `section` is only the act's own number for what is cited next: "ch. 263, § 3, 5 Stat. 543".
pub(super) fn is_of_session_law(text: &str, section: &Found, next: &Found) -> bool {
    let is_between = |gap: &str| gap.len() < 40 && gap.starts_with(',') && !gap.contains(['.', ';']);
    matches!(section.what, What::Section(_))
        && matches!(&next.what, What::Work(work) if work.section.is_none() && work.name.contains(" Stat. "))
        && text.get(section.span.end..next.span.start).is_some_and(is_between)
}

/// "Stats. 2019, ch. 296, § 2", "L 2009, ch 56", and a bill: "H.R. 4744, 76th Cong., 1st Sess. (1939), § 2(a)".
pub(super) fn session_law_or_bill(start: Cursor) -> Option<Found> {
    let chapter = || {
        let (_, after_year) = start.keyword(&["stats", "l", "laws"])?.digits().filter(|(year, _)| year.len() == 4)?;
        Some(after_year.maybe(",").keyword(&["ch"])?.digits()?.1)
    };
    let ordinal = |at, word| Cursor::maybe(at, ",").digits()?.1.word()?.1.keyword(&[word]);
    let bill = || {
        let chamber = ["H.R.", "H. R.", "S."].iter().find_map(|it| start.touching(it))?;
        ordinal(chamber.digits()?.1, "cong")
    };
    let (kind, name_end) = chapter().map(|end| (Kind::Law, end)).or_else(|| Some((Kind::Other, bill()?)))?;
    let end = past_year(ordinal(name_end, "sess").unwrap_or(name_end));
    let part = sign(end).and_then(section).map(|(_, after)| (Pin::section(end.maybe(",").until(after)), after));
    let (pin, end) = part.map_or((None, end), |(pin, after)| (Some(pin), after));
    Some(Found::work(start.at, past_year(end), kind, start.until(name_end), pin))
}

fn law(start: usize, code: &str, from: Cursor) -> Option<Found> {
    let (number, mut end) = section(from)?;
    let pin = Some(Pin::section(&format!("§ {}", from.until(end)))).filter(|_| from.until(end) != number);
    end = end.maybe(",").keyword(&["et"]).and_then(|it| it.keyword(&["seq"])).unwrap_or(end);
    let section = Some((code.to_owned(), number.to_owned()));
    let work = Work { kind: Kind::Law, name: format!("{code} § {number}"), section };
    Some(Found::new(start, past_year(end), What::Work(work), pin))
}

/// The further sections of "§§ 12926(b), 12940(a)", each a citation of its own.
pub(super) fn rest_of_list(text: &str, first: &Found) -> Vec<Found> {
    let mut rest: Vec<Found> = Vec::new();
    let What::Work(Work { section: Some((code, _)), .. }) = &first.what else { return rest };
    if !["§§", "ections "].iter().any(|plural| text[first.span.clone()].contains(plural)) {
        return rest;
    }
    loop {
        let end = Cursor::new(text, rest.last().unwrap_or(first).span.end);
        let comma = end.eat(",");
        let joined = comma.unwrap_or(end);
        let Some(from) = joined.keyword(&["and"]).or(joined.eat("&")).or(comma) else { return rest };
        let is_title = from.digits().and_then(|(_, after)| after.word()).is_some_and(|(it, _)| it < "a");
        match law(from.spaced().at, code, from).filter(|_| !is_title) {
            Some(next) => rest.push(next),
            None => return rest,
        }
    }
}

/// "2000e-5", "19.86.020" or "5/2-615", and the end of any subsections after it.
pub(super) fn section(at: Cursor<'_>) -> Option<(&str, Cursor<'_>)> {
    let (_, mut end) = at.digits()?;
    for _ in 0..8 {
        end = end.skip(|ch| ch.is_ascii_alphanumeric());
        let is_mark = |ch: char| matches!(ch, '.' | ':' | '/') || (DASHES.contains(ch) && ch != '—');
        let next = end.peek().filter(|ch| is_mark(*ch)).map(|mark| end.ahead(mark.len_utf8()));
        match next.filter(|it| it.peek().is_some_and(|ch| ch.is_ascii_digit())) {
            Some(next) => end = next,
            None => break,
        }
    }
    // New York's "202.8-g".
    let letter = end.touching("-").and_then(|it| it.word().filter(|(word, _)| it.is_glued() && word.len() == 1));
    end = letter.map_or(end, |(_, after)| after);
    let number = at.until(end);
    end = subsections(end);
    Some((number, subdivisions(end.maybe(",")).unwrap_or(end)))
}

/// California's "subd. (a)(1)".
pub(super) fn subdivisions(at: Cursor) -> Option<Cursor> {
    let from = at.keyword(&["subd", "subds", "subdivision", "subdivisions"])?;
    Some(subsections(from)).filter(|end| end.at > from.at)
}

fn subsections(mut end: Cursor) -> Cursor {
    for count in 0..10 {
        let from = end.one_of(DASHES).filter(|_| count > 0).unwrap_or(end);
        let is_label = |inside: &str| {
            let is_touching = from.peek() == Some('(');
            let most = if is_touching || inside.chars().all(|ch| "ivx".contains(ch)) { 4 } else { 2 };
            let is_year = inside.len() == 4 && inside.starts_with(['1', '2']);
            (1..=most).contains(&inside.len()) && !is_year && inside.chars().all(char::is_alphanumeric)
        };
        match from.group() {
            Some((inside, after)) if is_label(inside) => end = after,
            _ => break,
        }
    }
    end
}

pub(super) fn past_year(at: Cursor) -> Cursor {
    at.group().filter(|(inside, _)| court_and_year(inside).is_some()).map_or(at, |(_, end)| end)
}

/// "U.S. Const. amend. XIV, § 1", "Cal. Const., art. VI, § 6".
pub(super) fn constitution(at: Cursor, floor: usize) -> Option<Found> {
    let after = at.keyword(&["const", "constitution"])?;
    let numbered = |at, words: &[&str]| {
        let from = Cursor::maybe(at, ",").keyword(words)?;
        let roman = from.word().filter(|(word, _)| word.chars().all(|ch| "IVXL".contains(ch)));
        roman.or_else(|| from.digits()).map(|(_, end)| end)
    };
    let article = numbered(after, &["art", "article", "amend", "amends", "amendment", "amdt"])?;
    let mut end = sign(article).and_then(section).map_or(article, |(_, end)| end);
    end = numbered(end, &["cl", "clause"]).unwrap_or(end);
    let start = words::title_start(at.text, floor, at.at, 2, |_, _| false).unwrap_or(at.at);
    let pin = (end.at > article.at).then(|| Pin::section(article.maybe(",").until(end)));
    Some(Found::work(start, end, Kind::Law, &at.text[start..article.at], pin))
}
