//! From an excerpt to a finding: the text layer first, then OCR, and last the test of what can be seen.

use locate::{Located, Locator};
use render::Sight;

use crate::{Error, Finding, LONGEST_EXCERPT, NearMiss, Outcome, Passage, PassedOver, Source, Watch};

/// Repeats past this many are listed without each being drawn to see that it shows.
const MOST_LOOKED_AT: usize = 24;
/// How many places a reason names.
const MOST_NAMED: usize = 8;

impl Source {
    /// Seeks the whole excerpt in the whole source. Draws no image.
    pub fn seek(&self, excerpt: &str, locator: Option<&str>, watch: &Watch) -> Finding {
        if excerpt.chars().nth(LONGEST_EXCERPT).is_some() {
            let reason = format!("The excerpt is longer than {LONGEST_EXCERPT} characters. Pin the part that matters.");
            return Finding::not_attempted(&reason);
        }
        let locator = Locator::parse(locator.unwrap_or_default());
        let mut finding =
            self.judge(excerpt, &locator, watch).unwrap_or_else(|error| Finding::not_attempted(&error.to_string()));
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
                    let reason =
                        format!("The excerpt may be on {}, with no text that can be searched. {error}", pages(&unread));
                    return Ok(Finding::new(Outcome::NoText, reason));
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
            Located::Absent if unread.is_empty() => {
                Ok(Finding::new(Outcome::Absent, "These words are not in the source, and no passage is close to them."))
            }
            Located::Absent => {
                let reason = format!(
                    "These words were not found in the source. OCR was used on {}, and can misread a poor scan.",
                    pages(&unread)
                );
                Ok(Finding::new(Outcome::Absent, reason))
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
        let (outcome, reason) = if passage.recognised {
            (
                Outcome::Ocr,
                Some(
                    "The words were recognised in a picture of the page, and OCR can misread. Compare them with the page, then accept the match.",
                ),
            )
        } else if typographic && passage.passed_over.contains(&PassedOver::FootnoteCall) {
            (
                Outcome::Typographic,
                Some(
                    "The words match, but the excerpt leaves out a footnote call. Compare them, then accept the match.",
                ),
            )
        } else if typographic {
            (
                Outcome::Typographic,
                Some(
                    "The words match, but the style of a quotation mark, dash or ellipsis differs. Compare them, then accept the match.",
                ),
            )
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
        let (reason, warnings) = (reason.map(str::to_owned), warnings.into_iter().flatten().collect());
        Ok(Finding {
            outcome,
            reason,
            locator_agrees,
            passage: Some(passage),
            occurrences: Vec::new(),
            near: None,
            warnings,
        })
    }

    fn ambiguous(&self, occurrences: Vec<Passage>) -> Result<Finding, Error> {
        let occurrences = self.those_visible(occurrences)?;
        let reason = match occurrences.len() {
            0 => return Ok(not_visible()),
            1 => format!(
                "The words can be seen at {}, but are also hidden elsewhere in the file. Pin them if this is the place.",
                self.list(&occurrences)
            ),
            count => format!(
                "The words appear {count} times, and the locator does not say which is meant: {}. Pin the right one.",
                self.list(&occurrences)
            ),
        };
        Ok(Finding { occurrences, ..Finding::new(Outcome::Ambiguous, reason) })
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
        let reason = match near.lost_ligature() {
            Some((quoted, layer)) if !near.passage.recognised => format!(
                "The file’s text reads “{layer}” where the excerpt has “{quoted}”, at {place}. It seems to have lost the \
                 letters of a ligature, so the page itself may agree with the excerpt. Read the page, and pin the passage if it does."
            ),
            _ if near.passage.recognised => format!(
                "The closest passage, at {place}, differs from the excerpt as OCR reads it. OCR can misread, so read the page."
            ),
            _ if near.passage.suspect_font => format!(
                "The closest passage, at {place}, differs from the excerpt, but its font is unreliable. Read the page."
            ),
            _ => format!(
                "The excerpt is not in the source as written. The closest passage, at {place}, differs from it."
            ),
        };
        Finding { near: Some(near), ..Finding::new(Outcome::Near, reason) }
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
    let reason = "These words, or nearly these, are in the file, but a reader cannot see them: they are white, unpainted, covered or outside the page. They may be redacted.";
    Finding::new(Outcome::NotVisible, reason)
}

fn pages(pages: &[u32]) -> String {
    match pages {
        [page] => format!("PDF p. {page}"),
        _ => format!("{} pages", pages.len()),
    }
}
