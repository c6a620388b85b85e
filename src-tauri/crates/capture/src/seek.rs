//! From an excerpt to a finding: the text layer first, then OCR, and last the test of what can be seen.

use locate::{Blank, Located, Locator};
use model::{ExcerptReason, ExcerptWarning};

use crate::sight::{Look, Purpose};
use crate::{
    ChangeKind, Error, Finding, LONGEST_EXCERPT, NearMiss, Outcome, Passage, PassedOver, Shown, Source, Text, Watch,
    unreadable,
};

/// Repeats past this many are tested for being hidden, but are not each drawn.
const MOST_LOOKED_AT: usize = 24;
/// How many places a reason names.
const MOST_NAMED: usize = 8;
/// Stands in a redline for ink that is not text.
const INK: &str = "[bar or picture]";

impl Source {
    /// Seeks the whole excerpt in the whole source. Draws no image.
    pub fn seek(&self, excerpt: &str, locator: Option<&str>, watch: &Watch) -> Finding {
        if excerpt.chars().nth(LONGEST_EXCERPT).is_some() {
            return Finding::unsought(ExcerptReason::TooLong { limit: LONGEST_EXCERPT });
        }
        let locator = Locator::parse(locator.unwrap_or_default());
        let mut finding =
            self.judge(excerpt, &locator, watch).unwrap_or_else(|error| Finding::unsought(unreadable(&error)));
        if let Some(missing) = self.document.typesetting().map(|it| &it.missing_characters).filter(|it| !it.is_empty())
        {
            finding.warn(ExcerptWarning::MissingCharacters(missing.clone()));
        }
        finding
    }

    /// Seeks the words that an excerpt with marked changes stands for. Finding them is never finding it word for word.
    pub fn seek_unmarked(&self, unmarked: &str, locator: Option<&str>, watch: &Watch) -> Finding {
        let finding = self.seek(unmarked, locator, watch);
        if !matches!(finding.outcome, Outcome::Exact | Outcome::Typographic) {
            return finding;
        }
        let Finding { outcome, why, reason, .. } = Finding::new(Outcome::Typographic, Some(ExcerptReason::Marked));
        Finding { outcome, why, reason, ..finding }
    }

    /// The finding for a passage that a quotation was traced to.
    pub fn finding_at(&self, passage: &Passage, watch: &Watch) -> Finding {
        let read = if passage.recognised { self.recognised(watch).map(drop) } else { Ok(()) };
        match read.and_then(|()| self.show_across_ink(passage)) {
            Ok(Some(shown)) => {
                let (outcome, why) = match shown.recognised {
                    true => (Outcome::Ocr, Some(ExcerptReason::Recognised)),
                    false => (Outcome::Exact, None),
                };
                Finding::new(outcome, why).with_passage(shown)
            }
            Ok(None) => not_visible(),
            Err(error) => Finding::unsought(unreadable(&error)),
        }
    }

    fn judge(&self, excerpt: &str, locator: &Locator, watch: &Watch) -> Result<Finding, Error> {
        let mut located = self.text.locate(excerpt, locator);
        if self.is_markdown && is_miss(&located) {
            located = self.text.locate(&render::without_markup(excerpt), locator);
        }
        if !is_miss(&located) {
            return self.conclude(&self.text, located, watch);
        }
        let mut finding = self.judge_miss(located, excerpt, locator, watch)?;
        if matches!(finding.outcome, Outcome::Near | Outcome::Absent) {
            self.check_whole()?;
            if self.echoes_hidden(excerpt, &finding, watch)? {
                // Citelight's own pages never had the words.
                let left_off = Finding::new(Outcome::Absent, Some(ExcerptReason::LeftOff));
                return Ok(if self.is_typeset() { left_off } else { not_visible() });
            }
            if self.document.facts().iter().any(|page| page.comments) {
                finding.warn(ExcerptWarning::CommentsUnsearched);
            }
        }
        Ok(finding)
    }

    /// Puts what was located in a text to the test of what can be seen.
    pub(crate) fn conclude(&self, text: &Text, located: Located, watch: &Watch) -> Result<Finding, Error> {
        match located {
            Located::Found { passage, typographic, locator_agrees } => {
                match self.look(text, passage, Purpose::Quoted)? {
                    Look::Shown(shown) => Ok(self.found(shown, typographic, locator_agrees)),
                    Look::Hidden => Ok(not_visible()),
                    Look::Interrupted(passage, blank) => {
                        let (why, quoted) =
                            (ExcerptReason::Interrupted { place: self.whereabouts(&passage) }, passage.words.clone());
                        self.interrupted(text, passage, blank, &quoted, why)
                    }
                }
            }
            Located::Ambiguous(occurrences) => self.ambiguous(text, occurrences, watch),
            Located::Near(near) => self.near(text, near),
            Located::Absent => Ok(Finding::new(Outcome::Absent, Some(ExcerptReason::Absent))),
        }
    }

    fn found(&self, shown: Shown, typographic: bool, locator_agrees: Option<bool>) -> Finding {
        let (outcome, why) = if shown.recognised {
            (Outcome::Ocr, Some(ExcerptReason::Recognised))
        } else if shown.passes_icon() {
            (Outcome::Typographic, Some(ExcerptReason::Icon))
        } else if !shown.leeway.is_empty() {
            let differences = shown.leeway.iter().map(|leeway| leeway.label()).collect();
            (Outcome::Typographic, Some(ExcerptReason::Leeway(differences)))
        } else if typographic && shown.passed_over.contains(&PassedOver::FootnoteCall) {
            (Outcome::Typographic, Some(ExcerptReason::FootnoteCall))
        } else if typographic {
            (Outcome::Typographic, Some(ExcerptReason::Typography))
        } else {
            (Outcome::Exact, None)
        };
        let mut finding = Finding { locator_agrees, ..Finding::new(outcome, why) };
        if locator_agrees == Some(false) {
            finding.warn(ExcerptWarning::Elsewhere { place: self.whereabouts(&shown) });
        }
        let (includes_furniture, recognised) = (shown.includes_furniture, shown.recognised);
        let (mut finding, unread) = (finding.with_passage(shown), self.recogniser.unread());
        if includes_furniture {
            finding.warn(ExcerptWarning::IncludesFurniture);
        }
        if !recognised && !unread.is_empty() {
            finding.warn(ExcerptWarning::RepeatUnsearched { pages: pages(&unread) });
        }
        finding
    }

    fn ambiguous(&self, text: &Text, occurrences: Vec<Passage>, watch: &Watch) -> Result<Finding, Error> {
        let shown = self.those_visible(text, occurrences, watch)?;
        let places = self.list(&shown.iter().take(MOST_NAMED + 1).map(|it| it.passage().clone()).collect::<Vec<_>>());
        let why = match shown.len() {
            0 => return Ok(not_visible()),
            1 => ExcerptReason::AlsoHidden { place: places },
            count => ExcerptReason::Repeats { count, places },
        };
        Ok(Finding::new(Outcome::Ambiguous, Some(why)).with_occurrences(shown))
    }

    pub(crate) fn those_visible(
        &self,
        text: &Text,
        occurrences: Vec<Passage>,
        watch: &Watch,
    ) -> Result<Vec<Shown>, Error> {
        let (mut visible, mut rest) = (Vec::new(), occurrences.into_iter());
        while visible.len() < MOST_LOOKED_AT
            && let Some(passage) = rest.next()
        {
            visible.extend(self.look(text, passage, Purpose::Quoted)?.shown());
        }
        visible.extend(self.listed(text, rest.collect(), watch)?);
        Ok(visible)
    }

    fn near(&self, text: &Text, near: NearMiss) -> Result<Finding, Error> {
        let place = self.whereabouts(&near.passage);
        let why = match near.lost_ligature() {
            _ if near.passage.recognised => ExcerptReason::NearInScan { place },
            Some((quoted, layer)) => ExcerptReason::LostLigature { quoted, layer, place },
            None if near.passage.suspect_font => ExcerptReason::NearInUnreliableFont { place },
            None => ExcerptReason::Near { place },
        };
        match self.look(text, near.passage, Purpose::Offered)? {
            Look::Shown(shown) => {
                Ok(Finding::new(Outcome::Near, Some(why)).with_near(shown, near.difference, near.similarity))
            }
            // A redline of hidden words, or an excerpt close to them, would lift a redaction.
            Look::Hidden => Ok(not_visible()),
            Look::Interrupted(passage, blank) => {
                let quoted = near.difference.iter().filter(|change| change.kind != ChangeKind::OnlyInSource);
                let quoted: Vec<&str> = quoted.map(|change| change.text.as_str()).collect();
                self.interrupted(text, passage, blank, &quoted.join(" "), why)
            }
        }
    }

    /// A near miss whose redline shows where the ink stands.
    fn interrupted(
        &self,
        text: &Text,
        passage: Passage,
        blank: Blank,
        quoted: &str,
        why: ExcerptReason,
    ) -> Result<Finding, Error> {
        let before = text.passage(passage.start, blank.after).map_or(0, |lead| lead.words.split_whitespace().count());
        let Some(shown) = self.look(text, passage, Purpose::Listed)?.shown() else {
            return Ok(not_visible());
        };
        let mut words: Vec<&str> = shown.words.split_whitespace().collect();
        words.insert(before.min(words.len()), INK);
        let difference = locate::redline(quoted, &words.join(" "));
        let same = difference.iter().filter(|change| change.kind == ChangeKind::Same);
        let similarity = same.map(|change| change.text.split(' ').count()).sum::<usize>() as f32 / words.len() as f32;
        Ok(Finding::new(Outcome::Near, Some(why)).with_near(shown, difference, similarity))
    }

    fn whereabouts(&self, passage: &Passage) -> String {
        passage.places.first().map(|place| self.place_name(passage, place.page)).unwrap_or_default()
    }

    pub(crate) fn list(&self, passages: &[Passage]) -> String {
        let named: Vec<String> = passages.iter().take(MOST_NAMED).map(|passage| self.whereabouts(passage)).collect();
        named.join("; ") + if passages.len() > MOST_NAMED { "; and more" } else { "" }
    }
}

fn is_miss(located: &Located) -> bool {
    matches!(located, Located::Near(_) | Located::Absent)
}

fn not_visible() -> Finding {
    Finding::new(Outcome::NotVisible, Some(ExcerptReason::NotVisible))
}

pub(crate) fn pages(pages: &[u32]) -> String {
    match pages {
        [page] => format!("PDF p. {page}"),
        _ => format!("{} pages", pages.len()),
    }
}
