//! OCR of a source's pages that have no usable text, each at most once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use locate::Page;
use render::Ocr;

use crate::{Error, PageInfo, Source, Step, Text, Watch, fan_out};

pub(crate) struct Recogniser {
    ocr: Arc<Ocr>,
    /// By page number. A page's lock is held while it is read, so that a second asker waits for the first.
    pages: BTreeMap<u32, Mutex<Option<Result<Page, Error>>>>,
    whole: OnceLock<Arc<Text>>,
}

impl Recogniser {
    pub fn new(ocr: Arc<Ocr>, unread: Vec<u32>) -> Self {
        Self { ocr, pages: unread.into_iter().map(|page| (page, Mutex::default())).collect(), whole: OnceLock::new() }
    }

    pub fn unread(&self) -> Vec<u32> {
        self.pages.keys().copied().collect()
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

    /// The text of just these pages, so that an outcome never depends on what else has been read.
    pub(crate) fn recognise(&self, wanted: &[u32], watch: &Watch) -> Result<Text, Error> {
        let done = AtomicUsize::new(0);
        let read = fan_out(wanted, |&page| {
            let step = |done| Step { what: "Reading scanned pages".to_owned(), done, total: wanted.len() };
            watch.report(step(done.load(Ordering::Relaxed)));
            let read = self.recognise_page(page, watch);
            watch.report(step(done.fetch_add(1, Ordering::Relaxed) + 1));
            read.map(|read| (page, read))
        });
        let mut read = read.into_iter().collect::<Result<BTreeMap<u32, Page>, Error>>()?;
        let page = |(page, info): (u32, &PageInfo)| {
            read.remove(&page).unwrap_or_else(|| Page::unread(info.width, info.height))
        };
        Ok(Text::recognised((1..).zip(&self.pages).map(page).collect()))
    }

    fn recognise_page(&self, page: u32, watch: &Watch) -> Result<Page, Error> {
        let (slot, info) = self.recogniser.pages.get(&page).zip(self.page_info(page)).ok_or(Error::NoSuchPage(page))?;
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(read) = &*slot {
            return read.clone();
        }
        match self.recogniser.ocr.read(&self.document, page, (info.width, info.height), || watch.is_cancelled()) {
            // Neither says anything about the page, so it may be tried again.
            Err(error @ (Error::Cancelled | Error::NoTesseract)) => Err(error),
            read => slot.insert(read).clone(),
        }
    }

    pub(crate) fn page_info(&self, page: u32) -> Option<&PageInfo> {
        self.pages.get((page as usize).checked_sub(1)?)
    }
}
