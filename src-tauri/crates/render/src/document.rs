//! A source as pages, whatever its format. Every method is carried out by a worker.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use locate::{Character, Page, Rect};

use crate::pool::Loaded;
use crate::protocol::{Answer, Task};
use crate::{Error, Format, Pool, Sight, Typesetting, fan_out, limits};

/// Short enough to share a long document among the workers, and to let the window's requests in between.
const PAGES_AT_A_TIME: u32 = 32;

pub struct Document {
    pool: Arc<Pool>,
    pdf: Arc<Loaded>,
    typesetting: Option<Typesetting>,
    /// Once it has crashed or hung a worker, it is not tried again.
    fatal: OnceLock<Error>,
}

fn loaded(bytes: Arc<Vec<u8>>) -> Arc<Loaded> {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    Arc::new(Loaded { id: NEXT.fetch_add(1, Ordering::Relaxed), bytes })
}

impl Document {
    /// The name says what kind of file it is. One of no known kind is tried as a PDF if it starts like one.
    pub fn open(pool: &Arc<Pool>, file_name: &str, bytes: Arc<Vec<u8>>) -> Result<Self, Error> {
        let (pdf, typesetting) = match Format::of(file_name) {
            Some(format) => match pool.ask(&loaded(bytes), &Task::Typeset(format))? {
                (Answer::Typeset(typesetting), pdf) => (Arc::new(pdf), Some(typesetting)),
                _ => return Err(Error::Crashed),
            },
            None if file_name.to_lowercase().ends_with(".pdf") || bytes.starts_with(b"%PDF") => (bytes, None),
            None => return Err(Error::Unsupported),
        };
        Ok(Self { pool: pool.clone(), pdf: loaded(pdf), typesetting, fatal: OnceLock::new() })
    }

    pub fn typesetting(&self) -> Option<&Typesetting> {
        self.typesetting.as_ref()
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
        let parts = fan_out(&parts, |part| match self.ask(&Task::Read(part.clone()))? {
            (Answer::Pages(pages), _) if pages.len() == part.len() && pages.iter().all(Page::is_sound) => {
                let more = pages.iter().map(Page::characters).sum();
                match characters.fetch_add(more, Ordering::Relaxed) + more > limits::CHARACTERS {
                    true => Err(self.fatal.get_or_init(|| Error::TooMuchText).clone()),
                    false => Ok(pages),
                }
            }
            _ => Err(Error::Crashed),
        });
        Ok(parts.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// Whether these characters of a page, as [`Self::read`] counts them, can be seen.
    pub fn look(&self, page: u32, characters: Vec<Character>) -> Result<Sight, Error> {
        match self.ask(&Task::Look { page, characters })? {
            (Answer::Sight(sight), _) => Ok(sight),
            _ => Err(Error::Crashed),
        }
    }

    /// Part of a page as a PNG at [`crate::CAPTURE_DPI`], with nothing drawn on it but the highlights.
    pub fn crop(&self, page: u32, crop: Rect, highlights: Vec<Rect>) -> Result<Vec<u8>, Error> {
        Ok(self.ask(&Task::Crop { page, crop, highlights })?.1)
    }

    /// A whole page as a PNG. A page too large for that scale is drawn at the largest that fits.
    pub fn page(&self, page: u32, pixels_per_point: f32) -> Result<Vec<u8>, Error> {
        Ok(self.ask(&Task::Whole { page, pixels_per_point })?.1)
    }

    fn ask(&self, task: &Task) -> Result<(Answer, Vec<u8>), Error> {
        if let Some(error) = self.fatal.get() {
            return Err(error.clone());
        }
        self.pool.ask(&self.pdf, task).map_err(|error| match error {
            Error::Crashed | Error::TimedOut(_) => self.fatal.get_or_init(|| error).clone(),
            _ => error,
        })
    }
}
