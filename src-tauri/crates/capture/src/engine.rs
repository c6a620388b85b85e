//! Opens sources.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use files::SourceFile;
use locate::{Text, Tilt};
use render::{Document, Ocr, Pool};

use crate::recognise::Recogniser;
use crate::sight::{self, Purpose};
use crate::{Error, OcrStore, Passage, Source};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// By default `CITELIGHT_TESSERACT`, or else the one on the PATH.
    pub tesseract: Option<PathBuf>,
    /// The executable to start as a worker; by default this one.
    pub worker: Option<PathBuf>,
    /// How long a worker may take over one request, where the stated limit does not suit.
    pub time_limit: Option<Duration>,
}

/// Owns the workers, which start when first needed and end with the last clone and the last source.
#[derive(Clone)]
pub struct Engine {
    pub(crate) pool: Arc<Pool>,
    ocr: Arc<Ocr>,
    store: Option<Arc<dyn OcrStore>>,
}

impl Engine {
    pub fn new(settings: Settings) -> Self {
        let tesseract = settings.tesseract.or_else(|| std::env::var_os("CITELIGHT_TESSERACT").map(PathBuf::from));
        let pool = Pool::new(settings.worker, settings.time_limit.unwrap_or(render::limits::TIME));
        Self { pool: Arc::new(pool), ocr: Arc::new(Ocr::new(tesseract)), store: None }
    }

    /// The same workers. A source that this opens starts with the pages that the store has, and adds those it reads.
    pub fn with_store(&self, store: Arc<dyn OcrStore>) -> Self {
        Self { store: Some(store), ..self.clone() }
    }

    /// Reads all of its text. What is later drawn comes from these same bytes.
    pub fn open(&self, file: SourceFile) -> Result<Source, Error> {
        let (document, text) = self.read(file.file_name(), file.bytes().clone())?;
        let recogniser = Recogniser::new(self.ocr.clone(), self.store.clone(), &text, document.facts());
        let source = Source::new(&file, document, text, recogniser);
        source.recall();
        Ok(source)
    }

    pub fn open_fetched(&self, file_name: &str, bytes: Vec<u8>) -> Result<Fetched, Error> {
        let (document, text) = self.read(file_name, Arc::new(bytes))?;
        Ok(Fetched { text, document })
    }

    fn read(&self, file_name: &str, bytes: Arc<Vec<u8>>) -> Result<(Document, Text), Error> {
        let document = Document::open(&self.pool, file_name, bytes)?;
        let pages = document.read()?;
        let text = match document.typesetting() {
            Some(typesetting) => Text::typeset(pages, &typesetting.landmarks),
            None => Text::new(pages),
        };
        Ok((document, text))
    }
}

/// A download: another version of a source, which can be searched but never drawn.
pub struct Fetched {
    text: Text,
    document: Document,
}

impl Fetched {
    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn visible(&self, passage: &Passage) -> Result<bool, Error> {
        Ok(sight::look(&self.document, &self.text, passage.clone(), Purpose::Offered, &|_| Tilt::default())?
            .shown()
            .is_some())
    }

    pub fn title(&self) -> Option<&str> {
        self.document.typesetting()?.title.as_deref()
    }

    pub fn date(&self) -> Option<&str> {
        self.document.typesetting()?.date.as_deref()
    }
}
