//! Everything that a source hides, so that an export can withhold it wherever else it turns up.

use locate::{Folding, Word};
use model::ExcerptWarning;
use render::Traits;

use crate::sight::{self, Purpose, UNSEEN};
use crate::{Error, PlacedWord, Source, Text, Watch};

/// How many visible words are given on each side.
const CONTEXT: usize = 12;
/// How many words are fetched at a time while a stretch goes on.
const BATCH: usize = 64;
const WITHHELD: Traits = UNSEEN.union(Traits::MARKED);

/// One stretch of words that a reader cannot see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hidden {
    pub words: String,
    /// Up to twelve visible words on each side.
    pub before: String,
    pub after: String,
    /// Where it starts. `None` in a source that Citelight laid out, since it was left off the pages.
    pub page: Option<u32>,
}

impl Source {
    /// Every stretch of words in the source that a reader cannot see, in order, and those marked for redaction. A scan's
    /// hidden text over its own print is not among them. Worked out once; only a page that has more than plain type is
    /// drawn, and only a scan with redaction marks is read by OCR.
    pub fn hidden(&self, watch: &Watch) -> Result<Vec<Hidden>, Error> {
        if let Some(hidden) = self.hidden.get() {
            return Ok(hidden.clone());
        }
        let hidden = match self.document.typesetting() {
            Some(typesetting) => {
                let stretches = typesetting.hidden.iter().cloned();
                stretches.map(|it| Hidden { words: it.words, before: it.before, after: it.after, page: None }).collect()
            }
            None => self.hidden_on_pages(watch)?,
        };
        Ok(self.hidden.get_or_init(|| hidden).clone())
    }

    fn hidden_on_pages(&self, watch: &Watch) -> Result<Vec<Hidden>, Error> {
        let pages: Vec<u32> = (1..=self.pages.len() as u32).collect();
        self.survey_all(&pages, watch)?;
        let (mut words, mut marked_scans) = (Vec::new(), Vec::new());
        for page in pages {
            let (survey, first) = (self.document.survey(page)?, self.text.page_offsets(page).start);
            if !survey.marked.is_empty() && self.recogniser.is_textless(page) {
                marked_scans.push(page);
            }
            if survey.has(WITHHELD) {
                let withheld = |at: usize| self.text.is_letter_at(at) && survey.of(at - first).intersects(WITHHELD);
                // Hidden punctuation goes with the hidden words around it, and hides nothing by itself.
                let all_withheld =
                    |word: &PlacedWord| (word.start..word.end).all(|at| survey.of(at - first).intersects(WITHHELD));
                let on_page = self.text.page_words(page).into_iter();
                words.extend(
                    on_page
                        .filter(|word| (word.start..word.end).any(withheld) || all_withheld(word))
                        .map(|word| (page, word)),
                );
            }
        }
        let mut hidden = stretches(&self.text, &words);
        if !marked_scans.is_empty() {
            let (text, mut words) = (self.recognise(&marked_scans, watch)?, Vec::new());
            for page in marked_scans {
                let survey = self.document.survey(page)?;
                let marked = |word: &PlacedWord| sight::marks_at(&survey, word.rect).contains(Traits::MARKED);
                words.extend(self.recognised_words(&text, page).into_iter().filter(marked).map(|word| (page, word)));
            }
            hidden.extend(stretches(&text, &words));
            hidden.sort_by_key(|stretch| stretch.page);
        }
        Ok(hidden)
    }

    /// Whether a reader sees this word or phrase anywhere in the source, in any letter case, other than where it is
    /// marked for redaction. Scanned pages count once they have been read. In doubt it is `false`.
    pub fn shows(&self, words: &str) -> bool {
        let (folding, recognised) =
            (Folding { case: true, compatibility: true, ..Folding::TYPOGRAPHY }, self.read_so_far());
        for text in [Some(&self.text), recognised.as_deref()].into_iter().flatten() {
            for passage in text.find(words, folding) {
                match self.look(text, passage, Purpose::Listed).map(sight::Look::shown) {
                    Ok(Some(shown)) if !shown.warnings().contains(&ExcerptWarning::MarkedForRedaction) => return true,
                    Ok(_) => {}
                    Err(error) => {
                        tracing::warn!(%error, "words are taken as not shown, since their page could not be surveyed")
                    }
                }
            }
        }
        false
    }
}

/// Joins hidden words, given in order with their pages, along the body or footnote that each is read in.
fn stretches(text: &Text, words: &[(u32, PlacedWord)]) -> Vec<Hidden> {
    let holding = |offset: usize| {
        let at = words.partition_point(|(_, word)| word.end <= offset);
        words.get(at).filter(|(_, word)| word.start <= offset).map(|_| at)
    };
    // A word that is broken at a line's end is printed in two parts.
    let parts = |word: &Word| [holding(word.start), holding(word.end - 1)].into_iter().flatten();
    let is_visible = |word: &Word| parts(word).next().is_none();
    let (mut hidden, mut taken) = (Vec::new(), vec![false; words.len()]);
    for (at, (page, first)) in words.iter().enumerate() {
        if taken[at] {
            continue;
        }
        let (mut stretch, mut end) = (Vec::new(), first.start);
        loop {
            let mut batch = text.words_after(end, BATCH);
            let count = batch.iter().position(|word| is_visible(word) || parts(word).any(|part| taken[part]));
            batch.truncate(count.unwrap_or(BATCH));
            batch.iter().flat_map(parts).for_each(|part| taken[part] = true);
            end = batch.last().map_or(end, |word| word.end);
            let goes_on = batch.len() == BATCH;
            stretch.extend(batch);
            if !goes_on {
                break;
            }
        }
        // A star page or a footnote call is no word of the text, but may be hidden too.
        let own = if taken[at] { spelled(&stretch) } else { format!("{} {}", first.text, spelled(&stretch)) };
        let mut before = text.words_before(first.start, CONTEXT);
        before.drain(..before.iter().rposition(|word| !is_visible(word)).map_or(0, |last| last + 1));
        let after: Vec<Word> =
            text.words_after(end.max(first.end), CONTEXT).into_iter().take_while(is_visible).collect();
        if own.chars().any(char::is_alphanumeric) {
            let (words, page) = (own.trim_end().to_owned(), Some(*page));
            hidden.push(Hidden { words, before: spelled(&before), after: spelled(&after), page });
        }
    }
    hidden
}

fn spelled(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}
