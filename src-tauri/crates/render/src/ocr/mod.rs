//! Reads a drawn page with Tesseract. It is given PDFium's pixels, never the stranger's file.

mod recognition;
mod tesseract;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use locate::{Page, Turn};

pub use self::recognition::Recognition;
use crate::child::Owned;
use crate::gate::Gate;
use crate::threads::CORES;
use crate::{Document, Error, limits};

const DPI: f32 = 300.0;

pub struct Ocr {
    program: Option<PathBuf>,
    gate: Gate,
}

impl Ocr {
    /// Without a `program`, Tesseract is sought beside this one, on the PATH, and where its installers put it.
    pub fn new(program: Option<PathBuf>) -> Self {
        Self { program, gate: Gate::new(*CORES) }
    }

    /// `size` is the page's, in points. The words of a skewed page are placed as if it were straight.
    #[deprecated = "use `recognise`, which says how the page is skewed"]
    pub fn read(
        &self,
        document: &Document,
        page: u32,
        size: (f32, f32),
        cancelled: impl Fn() -> bool,
    ) -> Result<Page, Error> {
        self.recognise(document, page, cancelled)?.page(size).ok_or(Error::OcrFailed(page))
    }

    /// Reads a page the way its print seems to lie, and other ways up only if that gives mostly doubtful words.
    pub fn recognise(
        &self,
        document: &Document,
        page: u32,
        cancelled: impl Fn() -> bool,
    ) -> Result<Recognition, Error> {
        let _pass = self.gate.enter();
        let (mut best, mut lie): (Option<Recognition>, _) = (None, None);
        for attempt in 0..4 {
            if cancelled() {
                return Err(Error::Cancelled);
            }
            // Before any drawing, since there may be no Tesseract.
            let process = tesseract::start(self.program.as_deref()).ok_or(Error::NoTesseract)?;
            let lie = match lie {
                Some(lie) => lie,
                None => *lie.insert(document.lie(page)?),
            };
            let turn = [Turn::Right, Turn::Left, Turn::Down, Turn::Up][(attempt + 2 * usize::from(lie.sideways)) % 4];
            let radians = if turn.is_level() { lie.level } else { lie.upright };
            let png = document.straight_page(page, DPI / 72.0, turn, radians)?;
            let read = Recognition { table: Self::table(process, png, page, &cancelled)?, turn, radians };
            let (sure, all) = read.confidence();
            if best.as_ref().is_none_or(|best| sure > 2 * best.confidence().0) {
                best = Some(read);
            }
            if lie.blank || (sure > 0 && 2 * sure >= all) {
                break;
            }
        }
        best.ok_or(Error::OcrFailed(page))
    }

    fn table(mut process: Owned, png: Vec<u8>, page: u32, cancelled: &impl Fn() -> bool) -> Result<String, Error> {
        let (mut input, output) = process.0.stdin.take().zip(process.0.stdout.take()).ok_or(Error::OcrFailed(page))?;
        let (done, result) = mpsc::channel();
        let talk = move || {
            let sent = input.write_all(&png);
            drop(input);
            done.send(sent.and_then(|()| io::read_to_string(output)))
        };
        thread::Builder::new().spawn(talk).map_err(|_| Error::OcrFailed(page))?;
        let started = Instant::now();
        loop {
            match result.recv_timeout(Duration::from_millis(50)) {
                Ok(Ok(table)) if process.0.wait().is_ok_and(|status| status.success()) => {
                    return Ok(table);
                }
                Err(RecvTimeoutError::Timeout) if cancelled() => return Err(Error::Cancelled),
                Err(RecvTimeoutError::Timeout) if started.elapsed() < limits::TIME => {}
                _ => return Err(Error::OcrFailed(page)),
            }
        }
    }
}
