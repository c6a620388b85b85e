//! OCR of a source's scanned pages, each at most once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use locate::{Page, Tilt, Turn};
use render::{Ocr, PageFacts, Recognition};

use crate::{Error, OcrKey, OcrStore, PageInfo, Source, Step, Text, Watch, fan_out};

/// A picture with more type on it than this many characters is a letterhead or a background.
const LONGEST_LEGEND: usize = 1200;
/// A longer scan's hidden layer is trusted to say which pages are worth reading.
const MOST_LAYERED: usize = 20;

pub(crate) struct Recogniser {
    ocr: Arc<Ocr>,
    store: Option<Arc<dyn OcrStore>>,
    /// By page number.
    pages: BTreeMap<u32, Slot>,
    whole: OnceLock<Arc<Text>>,
    /// The text of the pages read so far, and how many those were.
    so_far: Mutex<Option<(usize, Arc<Text>)>>,
}

/// What the text layer has of a page that is a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typed {
    /// Nothing usable, or only a filing stamp.
    Nothing,
    /// A legend or a certificate, and not the picture's words.
    Legend,
    /// A hidden layer, which may misread the picture.
    Layer,
    /// A page of real type.
    Print,
}

struct Slot {
    typed: Typed,
    /// Held while the page is read, so that a second asker waits for the first.
    busy: Mutex<()>,
    read: OnceLock<Result<Read, Error>>,
}

struct Read {
    page: Page,
    turn: Turn,
    tilt: Tilt,
}

impl Read {
    fn of(recognition: &Recognition, info: &PageInfo) -> Option<Self> {
        let size = (info.width, info.height);
        Some(Self { page: recognition.page(size)?, turn: recognition.turn(), tilt: recognition.tilt(size) })
    }
}

impl Recogniser {
    pub fn new(ocr: Arc<Ocr>, store: Option<Arc<dyn OcrStore>>, text: &Text, facts: &[PageFacts]) -> Self {
        let (unread, mut pages) = (text.unread_pages(), BTreeMap::new());
        for (page, facts) in (1..).zip(facts) {
            let typed = match facts {
                _ if unread.binary_search(&page).is_ok() => Typed::Nothing,
                PageFacts { scanned: false, .. } => continue,
                PageFacts { layered: true, .. } => Typed::Layer,
                _ if text.page_offsets(page).len() <= LONGEST_LEGEND => Typed::Legend,
                _ => Typed::Print,
            };
            pages.insert(page, Slot { typed, busy: Mutex::default(), read: OnceLock::new() });
        }
        Self { ocr, store, pages, whole: OnceLock::new(), so_far: Mutex::default() }
    }

    fn with(&self, kinds: &[Typed]) -> Vec<u32> {
        self.pages.iter().filter(|(_, slot)| kinds.contains(&slot.typed)).map(|(page, _)| *page).collect()
    }

    /// The pages that have no usable text layer.
    pub fn unread(&self) -> Vec<u32> {
        self.with(&[Typed::Nothing])
    }

    /// The pages whose own words are not in the text layer.
    pub fn textless(&self) -> Vec<u32> {
        self.with(&[Typed::Nothing, Typed::Legend])
    }

    pub fn layered(&self) -> Vec<u32> {
        self.with(&[Typed::Layer])
    }

    /// The pages that are read before words are said not to be in the source.
    pub fn worth_reading(&self) -> Vec<u32> {
        match self.layered().len() <= MOST_LAYERED {
            true => self.with(&[Typed::Nothing, Typed::Legend, Typed::Layer]),
            false => self.textless(),
        }
    }

    pub fn can_read(&self, page: u32) -> bool {
        self.pages.contains_key(&page)
    }

    pub fn is_unread(&self, page: u32) -> bool {
        self.pages.get(&page).is_some_and(|slot| slot.typed == Typed::Nothing)
    }

    pub fn is_textless(&self, page: u32) -> bool {
        self.pages.get(&page).is_some_and(|slot| matches!(slot.typed, Typed::Nothing | Typed::Legend))
    }

    /// Which way the print runs, on a page that has been read.
    pub fn turn(&self, page: u32) -> Option<Turn> {
        self.read(page).map(|read| read.turn)
    }

    fn read(&self, page: u32) -> Option<&Read> {
        self.pages.get(&page)?.read.get()?.as_ref().ok()
    }
}

impl Source {
    /// The text of all its scanned pages, or `None` where there are none. The pages of a long scan that has a hidden layer
    /// are left out. Pass what is found in it through [`Self::show`].
    pub fn recognised(&self, watch: &Watch) -> Result<Option<Arc<Text>>, Error> {
        let (whole, pages) = (&self.recogniser.whole, self.recogniser.worth_reading());
        if !pages.is_empty() && whole.get().is_none() {
            let text = self.recognise(&pages, watch)?;
            whole.get_or_init(|| Arc::new(text));
        }
        Ok(whole.get().cloned())
    }

    /// Whether a search of it may have to wait for OCR.
    pub fn may_need_ocr(&self) -> bool {
        self.recogniser.pages.keys().any(|page| self.recogniser.read(*page).is_none())
    }

    /// The scanned pages whose words Find and selection do not have yet.
    pub fn unread_pages(&self) -> Vec<u32> {
        self.recogniser.textless().into_iter().filter(|page| self.recogniser.read(*page).is_none()).collect()
    }

    pub(crate) fn tilt(&self, page: u32) -> Tilt {
        self.recogniser.read(page).map(|read| read.tilt).unwrap_or_default()
    }

    fn key(&self, page: u32) -> OcrKey<'_> {
        OcrKey { sha256: &self.fingerprint.sha256, page, version: Recognition::VERSION }
    }

    /// Takes up the pages that were read on an earlier day.
    pub(crate) fn recall(&self) {
        for (&page, slot) in &self.recogniser.pages {
            if let Some(read) = self.stored(page) {
                slot.read.get_or_init(|| Ok(read));
            }
        }
    }

    fn stored(&self, page: u32) -> Option<Read> {
        let bytes = self.recogniser.store.as_ref()?.get(self.key(page))?;
        let read = Recognition::from_bytes(&bytes).and_then(|stored| Read::of(&stored, self.page_info(page)?));
        if read.is_none() {
            tracing::warn!(page, "a stored reading of a scanned page is unusable, so the page will be read again");
        }
        read
    }

    /// Reads these scanned pages by OCR, on all cores. Others, and those already read, are passed over.
    pub fn read_pages(&self, pages: &[u32], watch: &Watch) -> Result<(), Error> {
        let to_read = |page: &u32| self.recogniser.pages.contains_key(page) && self.recogniser.read(*page).is_none();
        let (wanted, done): (Vec<u32>, _) = (pages.iter().copied().filter(to_read).collect(), AtomicUsize::new(0));
        let read = fan_out(&wanted, |&page| {
            let step = |done| Step { what: "Reading scanned pages".to_owned(), done, total: wanted.len() };
            watch.report(step(done.load(Ordering::Relaxed)));
            let read = self.recognise_page(page, watch);
            watch.report(step(done.fetch_add(1, Ordering::Relaxed) + 1));
            read
        });
        read.into_iter().collect()
    }

    /// The text of just these pages, so that an outcome never depends on what else has been read.
    pub(crate) fn recognise(&self, wanted: &[u32], watch: &Watch) -> Result<Text, Error> {
        self.read_pages(wanted, watch)?;
        Ok(self.text_of(wanted))
    }

    /// The text of the pages that have been read, if any have.
    pub(crate) fn read_so_far(&self) -> Option<Arc<Text>> {
        let read = self.recogniser.pages.keys().copied().filter(|page| self.recogniser.read(*page).is_some());
        let (read, mut so_far): (Vec<u32>, _) = (read.collect(), lock(&self.recogniser.so_far));
        if so_far.as_ref().map_or(0, |(count, _)| *count) < read.len() {
            *so_far = Some((read.len(), Arc::new(self.text_of(&read))));
        }
        so_far.as_ref().map(|(_, text)| text.clone())
    }

    fn text_of(&self, wanted: &[u32]) -> Text {
        let mut pages: Vec<Page> = self.pages.iter().map(|info| Page::unread(info.width, info.height)).collect();
        for &page in wanted {
            if let Some(read) = self.recogniser.read(page) {
                pages[page as usize - 1] = read.page.clone();
            }
        }
        Text::recognised(pages)
    }

    fn recognise_page(&self, page: u32, watch: &Watch) -> Result<(), Error> {
        let (slot, info) = self.recogniser.pages.get(&page).zip(self.page_info(page)).ok_or(Error::NoSuchPage(page))?;
        let _busy = lock(&slot.busy);
        let read = match slot.read.get() {
            Some(read) => read,
            None => match self.read_picture(page, info, watch) {
                // None of these says anything about the page, so it may be tried again.
                Err(error @ (Error::Cancelled | Error::NoTesseract | Error::CannotStart(_))) => return Err(error),
                read => slot.read.get_or_init(|| read),
            },
        };
        read.as_ref().map(|_| ()).map_err(Error::clone)
    }

    fn read_picture(&self, page: u32, info: &PageInfo, watch: &Watch) -> Result<Read, Error> {
        let recognition = self.recogniser.ocr.recognise(&self.document, page, || watch.is_cancelled())?;
        let read = Read::of(&recognition, info).ok_or(Error::OcrFailed(page))?;
        if let Some((store, bytes)) = self.recogniser.store.as_ref().zip(recognition.to_bytes()) {
            store.put(self.key(page), &bytes);
        }
        Ok(read)
    }

    pub(crate) fn page_info(&self, page: u32) -> Option<&PageInfo> {
        self.pages.get((page as usize).checked_sub(1)?)
    }
}

/// Nothing here is left half-changed while its lock is held.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
