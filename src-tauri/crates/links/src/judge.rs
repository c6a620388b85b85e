//! A link's status, with its evidence.

use std::sync::LazyLock;

use jiff::civil::Date;
use locate::{Passage, Text};
use quotes::Searched;
use regex::Regex;
use review::LinkStatus;

use crate::dates::{PageDates, suspicion};
use crate::own_words::OwnWords;
use crate::wording::{self, OnPage};
use crate::{Failure, Onward, Page};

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
static GONE: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?ix) \b404\W+not\sfound\b | \berror\s404\b | ^(?:404|not\sfound)\s*(?:$|[|:–—-])
          | \b(?:page|requested\s(?:url|document|file|resource)) (?:\s(?:that\s)?you\b[^.]{0,30}?)?
            \s(?: (?:was\s|could\s|can\s?)?not\s(?:be\s)?found | (?:can|couldn)['’]t\sbe\sfound
                | does(?:\snot|n['’]t)\sexist | no\slonger\sexists )\b
          | \b(?:can['’]t|cannot|couldn['’]t|could\snot)\sfind\s(?:the|that|this)\spage\b",
    )
});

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
    /// The page only leads there, so this judgment is the last only if that is not fetched.
    pub onward: Option<Onward>,
}

/// A page that was fetched and read. Only this can verify a link.
pub struct Reading<'a> {
    page: &'a Page,
    own: OwnWords<'a>,
    visible: &'a dyn Fn(&Passage) -> bool,
    title: &'a str,
    date: Option<&'a str>,
    opening: String,
    has_few_words: bool,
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
        let own = OwnWords { text, is_laid_out: page.is_laid_out() };
        let words: Vec<String> = own.pages().flatten().take(DATED_WORDS).map(|word| word.text).collect();
        Self {
            page,
            own,
            visible,
            title: title.unwrap_or_default(),
            date,
            opening: own.without_placeholders(&words.join(" ")),
            has_few_words: words.len() <= NOTICE_WORDS,
        }
    }

    fn seek(&self, excerpt: &str) -> OnPage {
        wording::seek(excerpt, &Searched { text: self.own.text, visible: self.visible, near: None }, self.own)
    }

    /// Its first words, unless some of them are hidden.
    fn beginning(&self) -> Option<String> {
        let words = self.own.pages().find(|words| !words.is_empty())?;
        let last = words.get(OPENING_WORDS - 1).or(words.last())?;
        let passage = self.own.text.passage(words.first()?.start, last.end).filter(self.visible)?;
        Some(shortened(&self.own.without_placeholders(&passage.words))).filter(|words| !words.is_empty())
    }

    /// A site's menus do not make a notice long.
    fn is_short(&self) -> bool {
        self.has_few_words || self.page.has_little_prose()
    }

    fn says(&self, notice: &Result<Regex, regex::Error>) -> bool {
        self.is_short()
            && notice.as_ref().is_ok_and(|notice| notice.is_match(&self.opening) || notice.is_match(self.title))
    }

    /// Why this cannot be taken for the cited page, even if it names the source.
    fn stand_in(&self) -> Option<Failure> {
        let stub = self.page.signpost().filter(|signpost| signpost.is_stub).map(|signpost| signpost.failure);
        // Like a redirect, a refresh is followed even through a home page or a check on the browser.
        if matches!(&stub, Some(Failure::LeadsOn(onward)) if !onward.is_frame) && !self.says(&GONE) {
            stub
        } else if self.page.led_to_login() || self.says(&WALL) || (self.is_short() && self.page.has_password_field()) {
            Some(Failure::Wall)
        } else if self.page.led_home() {
            Some(self.unrelated())
        } else if self.says(&GONE) {
            Some(Failure::Gone)
        } else if self.opening.is_empty() || !self.own.text.unread_pages().is_empty() {
            Some(self.elsewhere().unwrap_or(Failure::NoText))
        } else {
            stub
        }
    }

    /// Why words that are not here may still be what a browser shows.
    fn elsewhere(&self) -> Option<Failure> {
        self.page.signpost().map(|signpost| signpost.failure)
    }

    fn unrelated(&self) -> Failure {
        if self.page.is_in_frame { Failure::OtherFrame } else { Failure::Unrelated(shortened(self.page.url.as_str())) }
    }
}

impl Claim<'_> {
    pub fn judge(&self, reading: Result<&Reading, &Failure>, today: Date) -> Judgment {
        let judged = reading.map_err(Failure::clone).and_then(|reading| match self.compare(reading) {
            Ok(judgment) => Ok((judgment, reading)),
            Err(failure) => Err(failure.framed(reading.page.is_in_frame)),
        });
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
                let (evidence, dead) = (failure.to_string(), failure.is_dead());
                let onward = if let Failure::LeadsOn(onward) = failure { Some(onward) } else { None };
                (Judgment { status, evidence, dead, onward }, None)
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
        let verified = |evidence| Ok(Judgment { status: LinkStatus::Verified, evidence, dead: false, onward: None });
        let contradicted =
            |evidence| Ok(Judgment { status: LinkStatus::Contradicted, evidence, dead: false, onward: None });
        let missing = match self.excerpt.map(|excerpt| (shortened(excerpt), reading.seek(excerpt))) {
            Some((_, OnPage::There(words))) => {
                return verified(format!("The page has the excerpt's words: “{}”", shortened(&words)));
            }
            Some((_, OnPage::Unknown(why))) => return Err(Failure::Unreadable(why)),
            Some((excerpt, OnPage::Differs { words, is_close })) => {
                // A page that has the passage itself is more than a frame or a shell.
                if let Some(failure) = reading.stand_in().or_else(|| reading.elsewhere().filter(|_| !is_close)) {
                    return Err(failure);
                }
                if !is_close && reading.page.is_in_frame && self.named_in(reading).is_none() {
                    return Err(Failure::OtherFrame);
                }
                return contradicted(format!("The excerpt says “{excerpt}” but the page says “{}”", shortened(&words)));
            }
            Some((excerpt, OnPage::Absent)) => format!("The excerpt, “{excerpt}”, is not on the page"),
            None => {
                let first = self
                    .names
                    .first()
                    .ok_or_else(|| Failure::Unreadable("The row has no excerpt or name to seek in it.".into()))?;
                format!("The page does not name the source, “{}”", shortened(first))
            }
        };
        reading.stand_in().map_or(Ok(()), Err)?;
        let name = self.named_in(reading);
        if let Some(name) = name.as_ref().filter(|_| self.excerpt.is_none()) {
            return verified(format!("The page names the source: “{}”", shortened(name)));
        }
        reading.elsewhere().map_or(Ok(()), Err)?;
        if name.is_none() && (reading.page.is_in_frame || reading.page.is_elsewhere()) {
            return Err(reading.unrelated());
        }
        let begins = reading.beginning().map(|words| format!(" The page begins “{words}”"));
        contradicted(format!("{missing}.{}", begins.unwrap_or_default()))
    }

    fn named_in(&self, reading: &Reading) -> Option<String> {
        let title = Text::plain(reading.title);
        let is_own = |it: &Passage| !reading.own.takes_in_head(it) && !reading.own.has_placeholder(&it.words);
        let seek = |name: &&str| {
            let mut found = reading.own.text.find(name, quotes::LOOSELY).into_iter();
            let shown = found.find(|passage| is_own(passage) && (reading.visible)(passage));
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
