//! OCR of a source's pages that have no usable text, each at most once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use locate::Page;
use render::Ocr;

use crate::{Error, PageInfo, Source, Step, Text, Watch, fan_out};

pub(crate) struct Recogniser {
    ocr: Arc<Ocr>,
    /// By page number.
    pages: BTreeMap<u32, Slot>,
    whole: OnceLock<Arc<Text>>,
    /// The text of the pages read so far, and how many those were.
    so_far: Mutex<Option<(usize, Arc<Text>)>>,
}

#[derive(Default)]
struct Slot {
    /// Held while the page is read, so that a second asker waits for the first.
    turn: Mutex<()>,
    read: OnceLock<Result<Page, Error>>,
}

impl Recogniser {
    pub fn new(ocr: Arc<Ocr>, unread: Vec<u32>) -> Self {
        let pages = unread.into_iter().map(|page| (page, Slot::default())).collect();
        Self { ocr, pages, whole: OnceLock::new(), so_far: Mutex::default() }
    }

    /// The pages that have no usable text layer.
    pub fn unread(&self) -> Vec<u32> {
        self.pages.keys().copied().collect()
    }

    pub fn is_unread(&self, page: u32) -> bool {
        self.pages.contains_key(&page)
    }

    fn read(&self, page: u32) -> Option<&Page> {
        self.pages.get(&page)?.read.get()?.as_ref().ok()
    }
}

impl Source {
    /// The text of all its pages that have no usable layer, or `None` where there are none.
    pub fn recognised(&self, watch: &Watch) -> Result<Option<Arc<Text>>, Error> {
        let Recogniser { pages, whole, .. } = &self.recogniser;
        if !pages.is_empty() && whole.get().is_none() {
            let text = self.recognise(&self.recogniser.unread(), watch)?;
            whole.get_or_init(|| Arc::new(text));
        }
        Ok(whole.get().cloned())
    }

    /// The scanned pages whose words Find and selection do not have yet.
    pub fn unread_pages(&self) -> Vec<u32> {
        self.recogniser.unread().into_iter().filter(|page| self.recogniser.read(*page).is_none()).collect()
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
                pages[page as usize - 1] = read.clone();
            }
        }
        Text::recognised(pages)
    }

    fn recognise_page(&self, page: u32, watch: &Watch) -> Result<(), Error> {
        let (slot, info) = self.recogniser.pages.get(&page).zip(self.page_info(page)).ok_or(Error::NoSuchPage(page))?;
        let _turn = lock(&slot.turn);
        let read = match slot.read.get() {
            Some(read) => read,
            None => {
                match self.recogniser.ocr.read(&self.document, page, (info.width, info.height), || watch.is_cancelled())
                {
                    // None of these says anything about the page, so it may be tried again.
                    Err(error @ (Error::Cancelled | Error::NoTesseract | Error::CannotStart(_))) => return Err(error),
                    read => slot.read.get_or_init(|| read),
                }
            }
        };
        read.as_ref().map(|_| ()).map_err(Error::clone)
    }

    pub(crate) fn page_info(&self, page: u32) -> Option<&PageInfo> {
        self.pages.get((page as usize).checked_sub(1)?)
    }
}

/// Nothing here is left half-changed while its lock is held.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
