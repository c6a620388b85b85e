//! Dates as people write them, and whether a link's date is sane.

use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// How long a page may vouch for a claim about the present.
const CURRENT_YEARS: i16 = 5;
/// A page's own date stands near its top.
const HEAD_BYTES: usize = 2000;

static DATE: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    let month =
        r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?";
    let day = r"[0-9]{1,2}(?:st|nd|rd|th)?";
    Regex::new(&format!(
        r"(?ix) (?<label> \b(?:published|posted|decided|filed|dated?|issued)(?:\s+on)?[:\s]+ )? \b
          (?<date> [0-9]{{4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}} | [0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.][0-9]{{4}}\b
                 | {month}\s+{day},?\s+[0-9]{{4}}\b | {day}[\s-]+(?:of\s+)?{month},?[\s-]+[0-9]{{4}}\b
                 | {month},?\s+[0-9]{{4}}\b | [0-9]{{4}}-[01][0-9]\b )"
    ))
});

/// The days that a date may mean: one, a month's or a year's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Period {
    first: Date,
    last: Date,
}

impl Period {
    /// A day's grace on each side, for time zones.
    fn meets(self, other: Self) -> bool {
        self.first <= other.last.saturating_add(1.day()) && other.first <= self.last.saturating_add(1.day())
    }
}

#[derive(Debug, Clone)]
struct Written<'a> {
    text: &'a str,
    /// Two for "4/5/2020".
    readings: Vec<Period>,
    /// It follows "Published", "Decided" or the like.
    is_labelled: bool,
}

impl Written<'_> {
    fn meets(&self, other: &Written) -> bool {
        self.readings.iter().any(|one| other.readings.iter().any(|other| one.meets(*other)))
    }
}

fn dates_in(text: &str) -> impl Iterator<Item = Written<'_>> {
    DATE.iter().flat_map(move |pattern| pattern.captures_iter(text)).filter_map(|found| {
        let text = found.name("date")?.as_str();
        let written = Written { text, readings: readings(text), is_labelled: found.name("label").is_some() };
        (!written.readings.is_empty()).then_some(written)
    })
}

fn readings(text: &str) -> Vec<Period> {
    let text = text.to_lowercase();
    let named = MONTHS.iter().zip(1..).find(|(name, _)| text.contains(**name)).map(|(_, month)| month);
    let numbers: Vec<i16> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let date = |year, month: i16, day: i16| Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    let day = |year, month, day| date(year, month, day).map(|day| Period { first: day, last: day });
    let month = |year, month| date(year, month, 1).map(|first| Period { first, last: first.last_of_month() });
    let found = match (named, numbers.as_slice()) {
        (Some(month), &[of_month, year]) => [day(year, month, of_month), None],
        (Some(named), &[year]) | (None, &[year, named]) => [month(year, named), None],
        (None, &[year @ 1000..=9999, month, of_month]) => [day(year, month, of_month), None],
        (None, &[one, other, year]) => [day(year, one, other), day(year, other, one)],
        (None, &[year @ 1000..=9999]) => {
            [date(year, 1, 1).map(|first| Period { first, last: first.last_of_year() }), None]
        }
        _ => [None, None],
    };
    found.into_iter().flatten().collect()
}

/// A field that holds one date, which may be only a year.
fn read(field: &str) -> Option<Written<'_>> {
    let text = field.trim().trim_matches(['(', ')']);
    let year = (text.len() == 4).then(|| Written { text, readings: readings(text), is_labelled: false });
    dates_in(text).next().or(year.filter(|year| !year.readings.is_empty()))
}

/// What a fetched page offers as its date.
pub(crate) struct PageDates<'a> {
    pub words: &'a str,
    pub metadata: Option<&'a str>,
    /// A web page's metadata dates the text. A PDF's dates only the file, which may be a late scan of an old case.
    pub metadata_dates_text: bool,
}

/// Why the date is suspicious, if it is. `page` is None where nothing could be read.
pub(crate) fn suspicion(stated: Option<&str>, current: bool, page: Option<&PageDates>, today: Date) -> Option<String> {
    let head = page.map_or("", |page| page.words.get(..page.words.floor_char_boundary(HEAD_BYTES)).unwrap_or_default());
    let metadata = page.and_then(|page| read(page.metadata?));
    let declared = metadata.clone().filter(|_| page.is_some_and(|page| page.metadata_dates_text));
    let declared = declared.or_else(|| dates_in(head).find(|date| date.is_labelled));
    let (whose, date) = match stated.map(|stated| read(stated).ok_or(stated)) {
        Some(Ok(date)) => ("stated", date),
        Some(Err(stated)) => {
            return Some(format!("The stated date, “{stated}”, is not a date. Write it as, for instance, 2020-01-31."));
        }
        None => match declared.clone().or_else(|| dates_in(head).next()).or(metadata) {
            Some(date) => ("page's", date),
            None => return page.map(|_| "No date is stated, and the page gives none.".to_owned()),
        },
    };
    let text = date.text;
    if date.readings.iter().all(|period| period.first > today.saturating_add(1.day())) {
        return Some(format!("The {whose} date, {text}, is in the future."));
    }
    if let Some((own, page)) = declared.zip(page)
        && !own.meets(&date)
        && !dates_in(page.words).any(|other| other.meets(&date))
    {
        return Some(format!("The stated date is {text}, but the page is dated {}.", own.text));
    }
    let is_old = date.readings.iter().all(|period| period.last < today.saturating_sub(CURRENT_YEARS.years()));
    (current && is_old)
        .then(|| format!("The claim is about the present, but the {whose} date, {text}, is over five years ago."))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TODAY: Date = jiff::civil::date(2026, 6, 15);

    #[track_caller]
    fn check(stated: Option<&str>, current: bool, words: &str, metadata: Option<&str>, expected: Option<&str>) {
        let found = suspicion(stated, current, Some(&PageDates { words, metadata, metadata_dates_text: true }), TODAY);
        match expected {
            Some(cause) => assert!(found.as_ref().is_some_and(|found| found.contains(cause)), "{found:?}"),
            None => assert_eq!(found, None, "{stated:?}"),
        }
    }

    #[test]
    fn every_spelling_of_a_date_agrees_with_the_page() {
        let spellings = "2009-05-08|2009/5/8|2009-05-08T09:30:00Z|May 8, 2009|8 May 2009|8th of May, 2009|8-MAY-2009|\
            5/8/2009|08.05.2009|May 2009|2009-05|2009|(2009)";
        for stated in spellings.split('|') {
            check(Some(stated), false, "", Some("2009-05-08"), None);
            check(Some(stated), false, "", Some("2012-02-01"), Some("the page is dated 2012-02-01"));
        }
    }

    #[test]
    fn a_missing_future_or_impossible_date_is_suspicious() {
        check(None, false, "No date here.", None, Some("No date is stated"));
        check(Some("Sept. 1, 2026"), false, "", None, Some("in the future"));
        check(None, false, "Posted 1 January 2031", None, Some("in the future"));
        check(Some("2020-02-31"), false, "", None, Some("is not a date"));
        check(Some("2026"), false, "", None, None);
    }

    #[test]
    fn age_counts_only_against_a_current_claim() {
        check(Some("1803-02-24"), false, "", None, None);
        check(Some("2021-06-14"), true, "", None, Some("over five years"));
        check(Some("2021-06-15"), true, "", None, None);
        check(None, true, "Decided March 3, 1999", None, Some("over five years"));
    }

    #[test]
    fn an_old_case_on_a_new_page_is_not_contradicted() {
        check(Some("1966-06-13"), false, "Argued February 28, 1966. Decided June 13, 1966.", Some("2024-01-01"), None);
        check(Some("1967-06-13"), false, "Decided June 13, 1966.", None, Some("dated June 13, 1966"));
        let scan = PageDates { words: "", metadata: Some("2024-01-01"), metadata_dates_text: false };
        assert_eq!(suspicion(Some("1966"), false, Some(&scan), TODAY), None);
    }
}
