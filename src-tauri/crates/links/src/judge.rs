//! A link's status, with its evidence.

use std::sync::LazyLock;

use jiff::civil::Date;
use locate::{Passage, Text};
use quotes::Searched;
use regex::Regex;
use review::LinkStatus;

use crate::dates::{PageDates, suspicion};
use crate::wording::{self, Wording};
use crate::{Failure, Page};

/// A page with more words than this has content of its own, whatever it says about logging in.
const NOTICE_WORDS: usize = 400;
/// How far into a page its date is sought.
const DATED_WORDS: usize = 20_000;
const QUOTED_CHARACTERS: usize = 400;
const OPENING_WORDS: usize = 80;

static WALL: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?ix) \b(?:log\s?in|sign\s?in|subscribe|register)\b [^.]{0,40} \bto\s(?:continue|read|view|access|see|keep)\b
          | \bplease\s(?:log|sign)\s?in\b | \b(?:login|subscription|sign-in)\s(?:is\s)?required\b | \bsubscribers\sonly\b
          | \balready\sa\ssubscriber\b | \benable\s(?:javascript|cookies)\b | \bare\s(?:a\s)?human\b | \bcaptcha\b | \baccess\sdenied\b",
    )
});
static GONE: LazyLock<Result<Regex, regex::Error>> =
    LazyLock::new(|| Regex::new(r"(?i)\b404 not found\b|\berror 404\b|\bpage (?:was |could )?not (?:be )?found\b"));

/// What a citation row says of its link.
pub struct Claim<'a> {
    pub excerpt: Option<&'a str>,
    /// Its case name, title and citation. With no excerpt, the page must hold one.
    pub names: Vec<&'a str>,
    pub date: Option<&'a str>,
    /// The claim is about the present.
    pub current: bool,
}

pub struct Judgment {
    pub status: LinkStatus,
    pub evidence: String,
    /// The site said that there is no such page.
    pub dead: bool,
}

/// A page that was fetched and read. Only this can verify a link.
pub struct Reading<'a> {
    page: &'a Page,
    text: &'a Text,
    visible: &'a dyn Fn(&Passage) -> bool,
    title: &'a str,
    date: Option<&'a str>,
    opening: String,
    is_short: bool,
}

impl<'a> Reading<'a> {
    /// `title` and `date` are the document's own metadata.
    pub fn new(
        page: &'a Page,
        text: &'a Text,
        visible: &'a dyn Fn(&Passage) -> bool,
        title: Option<&'a str>,
        date: Option<&'a str>,
    ) -> Self {
        let words: Vec<String> = text.words_after(0, DATED_WORDS).into_iter().map(|word| word.text).collect();
        Self {
            page,
            text,
            visible,
            title: title.unwrap_or_default(),
            date,
            opening: words.join(" "),
            is_short: words.len() <= NOTICE_WORDS,
        }
    }

    fn searched(&self) -> Searched<'a> {
        Searched { text: self.text, visible: self.visible, near: None }
    }

    /// Its first words, unless some of them are hidden.
    fn beginning(&self) -> Option<String> {
        let words = self.text.words_after(0, OPENING_WORDS);
        let passage = self.text.passage(words.first()?.start, words.last()?.end)?;
        (self.visible)(&passage).then(|| shortened(&passage.words))
    }

    fn says(&self, notice: &Result<Regex, regex::Error>) -> bool {
        self.is_short
            && notice.as_ref().is_ok_and(|notice| notice.is_match(&self.opening) || notice.is_match(self.title))
    }

    /// Why this cannot be taken for the cited page, even if it names the source.
    fn stand_in(&self) -> Option<Failure> {
        if self.page.led_to_login() || self.says(&WALL) || (self.is_short && self.page.has_password_field()) {
            Some(Failure::Wall)
        } else if self.page.led_home() {
            Some(self.unrelated())
        } else if self.says(&GONE) {
            Some(Failure::Gone)
        } else {
            let is_unread = self.opening.is_empty() || !self.text.unread_pages().is_empty();
            is_unread.then(|| {
                Failure::Unreadable("Some or all of it has no text: it may be a scan, or need a browser.".into())
            })
        }
    }

    fn unrelated(&self) -> Failure {
        Failure::Unrelated(shortened(self.page.url.as_str()))
    }
}

impl Claim<'_> {
    pub fn judge(&self, reading: Result<&Reading, &Failure>, today: Date) -> Judgment {
        let judged = reading.map_err(Failure::clone).and_then(|reading| Ok((self.compare(reading)?, reading)));
        let (judgment, dates) = match judged {
            Ok((judgment, reading)) => {
                let metadata_dates_text = reading.page.is_html();
                (judgment, Some(PageDates { words: &reading.opening, metadata: reading.date, metadata_dates_text }))
            }
            Err(failure) => {
                let status = if failure.is_suspicious() {
                    LinkStatus::UnverifiedSuspicious
                } else {
                    LinkStatus::UnverifiedButPlausible
                };
                (Judgment { status, evidence: failure.to_string(), dead: failure.is_dead() }, None)
            }
        };
        match suspicion(self.date, self.current, dates.as_ref(), today) {
            Some(why) if judgment.status != LinkStatus::Contradicted => {
                let evidence = format!("{why} {}", judgment.evidence);
                Judgment { status: LinkStatus::UnverifiedSuspicious, evidence, ..judgment }
            }
            _ => judgment,
        }
    }

    fn compare(&self, reading: &Reading) -> Result<Judgment, Failure> {
        let verified = |evidence| Ok(Judgment { status: LinkStatus::Verified, evidence, dead: false });
        let contradicted = |evidence| Ok(Judgment { status: LinkStatus::Contradicted, evidence, dead: false });
        let missing = match self
            .excerpt
            .map(|excerpt| (shortened(excerpt), wording::seek(excerpt, &reading.searched())))
        {
            Some((_, Wording::There(words))) => {
                return verified(format!("The page has the excerpt's words: “{}”", shortened(&words)));
            }
            Some((_, Wording::Unknown(why))) => return Err(Failure::Unreadable(why)),
            Some((excerpt, Wording::Differs(words))) => {
                reading.stand_in().map_or(Ok(()), Err)?;
                return contradicted(format!("The excerpt says “{excerpt}” but the page says “{}”", shortened(&words)));
            }
            Some((excerpt, Wording::Absent)) => format!("The excerpt, “{excerpt}”, is not on the page"),
            None => {
                let first = self
                    .names
                    .first()
                    .ok_or_else(|| Failure::Unreadable("The row has no excerpt or name to seek in it.".into()))?;
                format!("The page does not name the source, “{}”", shortened(first))
            }
        };
        reading.stand_in().map_or(Ok(()), Err)?;
        if let Some(name) = self.named_in(reading) {
            if self.excerpt.is_none() {
                return verified(format!("The page names the source: “{}”", shortened(&name)));
            }
        } else if reading.page.is_elsewhere() {
            return Err(reading.unrelated());
        }
        let begins = reading.beginning().map(|words| format!(" The page begins “{words}”"));
        contradicted(format!("{missing}.{}", begins.unwrap_or_default()))
    }

    fn named_in(&self, reading: &Reading) -> Option<String> {
        let title = Text::plain(reading.title);
        let seek = |name: &&str| {
            let shown = reading.text.find(name, quotes::LOOSELY).into_iter().find(reading.visible);
            shown.or_else(|| title.find(name, quotes::LOOSELY).pop()).map(|passage| passage.words)
        };
        self.names.iter().find_map(seek)
    }
}

/// On one line, with nothing in it that could steer a terminal.
fn shortened(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let line = words.take(QUOTED_CHARACTERS).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", line.get(..end).unwrap_or_default()),
        None => line,
    }
}
