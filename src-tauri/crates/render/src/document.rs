//! A source as pages, whatever its format. Every method is carried out by a worker.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use locate::{Blank, Character, Page, Rect, Turn};

use crate::gate::lock;
use crate::pool::Loaded;
use crate::protocol::{Answer, Lie, PictureFormat, Reading, Task};
use crate::{
    Error, Format, Ink, PageFacts, Pool, Sight, Survey, Traits, Typesetting, fan_out, fan_out_when_idle, limits,
};

/// Short enough to share a long document among the workers, and to let the window's requests in between.
const PAGES_AT_A_TIME: u32 = 32;
/// One worker reads this many in about a second. The window may be waiting, so a longer document gets all the workers.
const MOST_PAGES_ALONE: u32 = 1000;

pub struct Document {
    pool: Arc<Pool>,
    pdf: Arc<Loaded>,
    typesetting: Option<Typesetting>,
    is_picture: bool,
    facts: OnceLock<Vec<PageFacts>>,
    surveys: Mutex<HashMap<u32, Arc<Survey>>>,
    damage: OnceLock<Option<Error>>,
    /// Once it has crashed or hung a worker, it is not tried again.
    fatal: OnceLock<Error>,
}

pub(crate) fn loaded(bytes: Arc<Vec<u8>>) -> Arc<Loaded> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    Arc::new(Loaded { id: NEXT.fetch_add(1, Ordering::Relaxed), bytes })
}

/// Readers allow a kilobyte of anything before it.
fn has_pdf_header(bytes: &[u8]) -> bool {
    memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_some()
}

impl Document {
    /// Its content says what kind of file it is, or failing that its name.
    pub fn open(pool: &Arc<Pool>, file_name: &str, bytes: Arc<Vec<u8>>) -> Result<Self, Error> {
        let (picture, name) = (PictureFormat::of(&bytes), file_name.to_lowercase());
        let (pdf, typesetting) = match (picture, Format::detect(file_name, &bytes)) {
            (Some(format), _) => match pool.ask(&loaded(bytes), &Task::Picture(format))? {
                (Answer::Picture, pdf) => (Arc::new(pdf), None),
                _ => return Err(Error::Crashed),
            },
            (_, Some(format)) => match pool.ask(&loaded(bytes), &Task::Typeset(format))? {
                (Answer::Typeset(typesetting), pdf) => (Arc::new(pdf), Some(typesetting)),
                _ => return Err(Error::Crashed),
            },
            _ if name.ends_with(".pdf") || has_pdf_header(&bytes) => (bytes, None),
            _ if [".tif", ".tiff", ".jpg", ".jpeg", ".png"].iter().any(|end| name.ends_with(end)) => {
                return Err(Error::DamagedPicture);
            }
            _ => return Err(Error::Unsupported),
        };
        let (facts, surveys, damage, fatal) = Default::default();
        Ok(Self {
            pool: pool.clone(),
            pdf: loaded(pdf),
            typesetting,
            is_picture: picture.is_some(),
            facts,
            surveys,
            damage,
            fatal,
        })
    }

    pub fn typesetting(&self) -> Option<&Typesetting> {
        self.typesetting.as_ref()
    }

    /// Whether the file is a TIFF, a JPEG or a PNG.
    pub fn is_picture(&self) -> bool {
        self.is_picture
    }

    /// The text of every page.
    pub fn read(&self) -> Result<Vec<Page>, Error> {
        let (Answer::Count(count), _) = self.ask(&Task::Count)? else { return Err(Error::Crashed) };
        if count as usize > limits::PAGES {
            return Err(Error::TooManyPages(count as usize));
        }
        let starts = (1..=count).step_by(PAGES_AT_A_TIME as usize);
        let parts: Vec<_> = starts.map(|start| start..(start + PAGES_AT_A_TIME).min(count + 1)).collect();
        let characters = AtomicUsize::new(0);
        let read = |part: &Range<u32>| match self.ask(&Task::Read(part.clone()))? {
            (Answer::Pages(pages), _) if pages.len() == part.len() && pages.iter().all(|read| read.page.is_sound()) => {
                let more = pages.iter().map(|read| read.page.characters()).sum();
                match characters.fetch_add(more, Ordering::Relaxed) + more > limits::CHARACTERS {
                    true => Err(self.fatal.get_or_init(|| Error::TooMuchText).clone()),
                    false => Ok(pages),
                }
            }
            _ => Err(Error::Crashed),
        };
        let parts = if count > MOST_PAGES_ALONE { fan_out(&parts, read) } else { fan_out_when_idle(&parts, read) };
        let readings = parts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let (mut pages, mut all_facts) = (Vec::new(), Vec::new());
        for (number, Reading { page, facts, survey }) in (1..).zip(readings) {
            pages.push(page);
            all_facts.push(facts);
            if let Some(survey) = survey {
                self.keep(number, survey);
            }
        }
        self.facts.get_or_init(|| all_facts);
        Ok(pages)
    }

    /// For each page, once they have been read.
    pub fn facts(&self) -> &[PageFacts] {
        self.facts.get().map_or(&[], Vec::as_slice)
    }

    /// PDFium shows what it can of a damaged file and says nothing. Ask this before saying that words are not there.
    pub fn check_whole(&self) -> Result<(), Error> {
        if self.typesetting.is_none() && self.damage.get().is_none() {
            let (Answer::Damage(damage), _) = self.ask(&Task::Damage)? else { return Err(Error::Crashed) };
            self.damage.get_or_init(|| damage);
        }
        self.damage.get().cloned().flatten().map_or(Ok(()), Err)
    }

    /// What a reader sees of a page. Each page is surveyed once.
    pub fn survey(&self, page: u32) -> Result<Arc<Survey>, Error> {
        let known = lock(&self.surveys).get(&page).cloned();
        known.map_or_else(|| self.survey_afresh(page, false), Ok)
    }

    pub fn is_surveyed(&self, page: u32) -> bool {
        lock(&self.surveys).contains_key(&page)
    }

    /// As [`Self::survey`], where these characters are to be highlighted: their ink is seen, and not just inferred.
    pub fn survey_closely(&self, page: u32, characters: &[Character]) -> Result<Arc<Survey>, Error> {
        let survey = self.survey(page)?;
        let untested =
            |character: &&Character| !survey.of(character.index).intersects(Traits::HIDDEN | Traits::OVER_INK);
        let places: Vec<Rect> = characters.iter().filter(untested).map(|character| character.core).collect();
        if survey.thorough || self.typesetting.is_some() || places.is_empty() {
            return Ok(survey);
        }
        match self.ask(&Task::Inked { page, places })? {
            (Answer::Inked(true), _) => Ok(survey),
            (Answer::Inked(false), _) => self.survey_afresh(page, true),
            _ => Err(Error::Crashed),
        }
    }

    fn survey_afresh(&self, page: u32, thorough: bool) -> Result<Arc<Survey>, Error> {
        match self.ask(&Task::Survey { page, thorough })? {
            (Answer::Survey(survey), _) => Ok(self.keep(page, survey)),
            _ => Err(Error::Crashed),
        }
    }

    fn keep(&self, page: u32, mut survey: Survey) -> Arc<Survey> {
        if self.typesetting.is_some() {
            survey.trust_typesetter();
        }
        let survey = Arc::new(survey);
        let mut surveys = lock(&self.surveys);
        let kept = surveys.entry(page).or_insert_with(|| survey.clone());
        if survey.thorough {
            *kept = survey;
        }
        kept.clone()
    }

    /// Whether these characters of a page, as [`Self::read`] counts them, can be seen.
    #[deprecated(note = "use `survey_closely`, which says more")]
    pub fn look(&self, page: u32, characters: Vec<Character>) -> Result<Sight, Error> {
        let survey = self.survey_closely(page, &characters)?;
        let traits: Traits = characters.iter().map(|character| survey.of(character.index)).collect();
        Ok(match traits {
            _ if traits.contains(Traits::HIDDEN) || characters.is_empty() => Sight::Hidden,
            _ if traits.contains(Traits::OVER_INK) => Sight::OverInk,
            _ => Sight::Drawn,
        })
    }

    /// What stands in each of these blanks of a page, other than its text.
    pub fn ink_in(&self, page: u32, blanks: &[Blank]) -> Result<Vec<Ink>, Error> {
        let survey = self.survey(page)?;
        if !blanks.iter().any(|blank| survey.drawings.iter().any(|drawing| drawing.meets(blank.area))) {
            return Ok(vec![Ink::None; blanks.len()]);
        }
        match self.ask(&Task::Between { page, blanks: blanks.to_vec() })? {
            (Answer::Between(ink), _) if ink.len() == blanks.len() => Ok(ink),
            _ => Err(Error::Crashed),
        }
    }

    /// Part of a page as a PNG at [`crate::CAPTURE_DPI`]. Nothing is added but the highlights, and a bar over any
    /// other words that are marked for redaction.
    pub fn crop(&self, page: u32, crop: Rect, highlights: Vec<Rect>) -> Result<Vec<u8>, Error> {
        let veil = self.survey(page)?.veil.clone();
        Ok(self.ask(&Task::Crop { page, crop, highlights, veil })?.1)
    }

    /// A whole page as a PNG. A page too large for that scale is drawn at the largest that fits.
    pub fn page(&self, page: u32, pixels_per_point: f32) -> Result<Vec<u8>, Error> {
        let veil = self.survey(page)?.veil.clone();
        Ok(self.ask(&Task::Whole { page, pixels_per_point, veil })?.1)
    }

    pub(crate) fn lie(&self, page: u32) -> Result<Lie, Error> {
        match self.ask(&Task::Lie { page })? {
            (Answer::Lie(lie), _) => Ok(lie),
            _ => Err(Error::Crashed),
        }
    }

    /// A whole page as a PNG, turned so that print which runs this way and at this angle reads left to right.
    pub(crate) fn straight_page(
        &self,
        page: u32,
        pixels_per_point: f32,
        turn: Turn,
        radians: f32,
    ) -> Result<Vec<u8>, Error> {
        let veil = self.survey(page)?.veil.clone();
        Ok(self.ask(&Task::Straight { page, pixels_per_point, veil, turn, radians })?.1)
    }

    pub(crate) fn ask(&self, task: &Task) -> Result<(Answer, Vec<u8>), Error> {
        if let Some(error) = self.fatal.get() {
            return Err(error.clone());
        }
        self.pool.ask(&self.pdf, task).map_err(|error| match error {
            Error::Crashed | Error::TimedOut(_) => self.fatal.get_or_init(|| error).clone(),
            _ => error,
        })
    }
}
