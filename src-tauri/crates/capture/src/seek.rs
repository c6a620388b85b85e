//! From an excerpt to a finding: the text layer first, then OCR, and last the test of what can be seen.

use locate::{Located, Locator};
use model::ExcerptReason;
use render::Sight;

use crate::{Error, Finding, LONGEST_EXCERPT, NearMiss, Outcome, Passage, PassedOver, Source, Watch, unreadable};

/// Repeats past this many are listed without each being drawn to see that it shows.
const MOST_LOOKED_AT: usize = 24;
/// How many places a reason names.
const MOST_NAMED: usize = 8;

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
            let shown: String = missing.iter().take(20).flat_map(|ch| [' ', *ch]).collect();
            let warning = "Citelight’s fonts lack some of this source’s characters, which are drawn as “\u{FFFD}” and cannot be matched:";
            finding.warnings.push(format!("{warning}{shown}"));
        }
        finding
    }

    fn judge(&self, excerpt: &str, locator: &Locator, watch: &Watch) -> Result<Finding, Error> {
        let mut located = self.text.locate(excerpt, locator);
        if self.is_markdown && is_miss(&located) {
            located = self.text.locate(&render::without_markup(excerpt), locator);
        }
        let unread = self.recogniser.unread();
        if is_miss(&located) && !unread.is_empty() {
            match (self.locate_in_scans(excerpt, locator, &unread, watch), &located) {
                (Ok(Located::Near(scanned)), Located::Near(near)) if scanned.similarity <= near.similarity => {}
                (Ok(Located::Absent), _) => {}
                (Ok(scanned), _) => located = scanned,
                (Err(Error::NoTesseract | Error::OcrFailed(_)), Located::Near(near))
                    if self.visible(&near.passage)? =>
                {
                    let mut finding = self.near(near.clone());
                    finding.warnings.push(format!(
                        "The excerpt could still be on {}, with no text that can be searched.",
                        pages(&unread)
                    ));
                    return Ok(finding);
                }
                (Err(Error::NoTesseract | Error::OcrFailed(_)), Located::Near(_)) => return Ok(not_visible()),
                (Err(error @ (Error::NoTesseract | Error::OcrFailed(_))), _) => {
                    let why = ExcerptReason::Unsearchable { pages: pages(&unread), fault: error.explain() };
                    return Ok(Finding::new(Outcome::NoText, Some(why)));
                }
                (Err(error), _) => return Err(error),
            }
        }
        match located {
            Located::Found { passage, typographic, locator_agrees } => self.found(passage, typographic, locator_agrees),
            Located::Ambiguous(occurrences) => self.ambiguous(occurrences),
            Located::Near(near) if self.visible(&near.passage)? => Ok(self.near(near)),
            // A redline of hidden words, or an excerpt close to them, would lift a redaction.
            Located::Near(_) => Ok(not_visible()),
            Located::Absent if unread.is_empty() => Ok(Finding::new(Outcome::Absent, Some(ExcerptReason::Absent))),
            Located::Absent => {
                Ok(Finding::new(Outcome::Absent, Some(ExcerptReason::AbsentFromScan { pages: pages(&unread) })))
            }
        }
    }

    /// One occurrence on the locator's page is settled whatever the other pages hold, so those need not be read.
    fn locate_in_scans(
        &self,
        excerpt: &str,
        locator: &Locator,
        unread: &[u32],
        watch: &Watch,
    ) -> Result<Located, Error> {
        let mut named = locator.pages(&self.text);
        named.retain(|page| unread.binary_search(page).is_ok());
        if !named.is_empty()
            && named.len() < unread.len()
            && let found @ Located::Found { .. } = self.recognise(&named, watch)?.locate(excerpt, locator)
        {
            return Ok(found);
        }
        Ok(self.recognised(watch)?.map_or(Located::Absent, |text| text.locate(excerpt, locator)))
    }

    fn found(&self, passage: Passage, typographic: bool, locator_agrees: Option<bool>) -> Result<Finding, Error> {
        let sight = self.sight(&passage)?;
        if sight == Sight::Hidden {
            return Ok(not_visible());
        }
        let (outcome, why) = if passage.recognised {
            (Outcome::Ocr, Some(ExcerptReason::Recognised))
        } else if typographic && passage.passed_over.contains(&PassedOver::FootnoteCall) {
            (Outcome::Typographic, Some(ExcerptReason::FootnoteCall))
        } else if typographic {
            (Outcome::Typographic, Some(ExcerptReason::Typography))
        } else {
            (Outcome::Exact, None)
        };
        let unread = self.recogniser.unread();
        let warnings = [
            (locator_agrees == Some(false)).then(|| format!("The locator names another place. The words are at {}.", self.whereabouts(&passage))),
            passage.suspect_font.then(|| "The font does not say reliably what some of these characters are, so the page may show something else. Read the image.".to_owned()),
            (sight == Sight::OverInk).then(|| "The match is in a scan’s hidden text, which may differ from the picture. Read the image.".to_owned()),
            passage.includes_furniture.then(|| "The excerpt includes a margin number, running head or stamp that is no part of the text.".to_owned()),
            (!passage.recognised && !unread.is_empty()).then(|| format!("A repeat of these words on {} would not be seen, for want of searchable text.", pages(&unread))),
        ];
        let warnings = warnings.into_iter().flatten().collect();
        Ok(Finding { locator_agrees, passage: Some(passage), warnings, ..Finding::new(outcome, why) })
    }

    fn ambiguous(&self, occurrences: Vec<Passage>) -> Result<Finding, Error> {
        let occurrences = self.those_visible(occurrences)?;
        let why = match occurrences.len() {
            0 => return Ok(not_visible()),
            1 => ExcerptReason::AlsoHidden { place: self.list(&occurrences) },
            count => ExcerptReason::Repeats { count, places: self.list(&occurrences) },
        };
        Ok(Finding { occurrences, ..Finding::new(Outcome::Ambiguous, Some(why)) })
    }

    pub(crate) fn those_visible(&self, occurrences: Vec<Passage>) -> Result<Vec<Passage>, Error> {
        let mut visible = Vec::new();
        for passage in occurrences {
            if visible.len() >= MOST_LOOKED_AT || self.visible(&passage)? {
                visible.push(passage);
            }
        }
        Ok(visible)
    }

    fn near(&self, near: NearMiss) -> Finding {
        let place = self.whereabouts(&near.passage);
        let why = match near.lost_ligature() {
            _ if near.passage.recognised => ExcerptReason::NearInScan { place },
            Some((quoted, layer)) => ExcerptReason::LostLigature { quoted, layer, place },
            None if near.passage.suspect_font => ExcerptReason::NearInUnreliableFont { place },
            None => ExcerptReason::Near { place },
        };
        Finding { near: Some(near), ..Finding::new(Outcome::Near, Some(why)) }
    }

    fn whereabouts(&self, passage: &Passage) -> String {
        passage
            .places
            .first()
            .map(|place| self.page_name(place.page, place.printed_page.as_deref()))
            .unwrap_or_default()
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

fn pages(pages: &[u32]) -> String {
    match pages {
        [page] => format!("PDF p. {page}"),
        _ => format!("{} pages", pages.len()),
    }
}
