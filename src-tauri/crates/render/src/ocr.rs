//! Reads a drawn page with Tesseract. It is given PDFium's pixels, never the stranger's file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use locate::{Gap, Glyph, Page, Rect, Sheet, Turn};

use crate::gate::Gate;
use crate::pool::{Owned, quiet};
use crate::threads::CORES;
use crate::{Document, Error, limits};

const DPI: f32 = 300.0;
/// A window started from the Finder or the Start menu does not have these on its PATH.
const USUAL_PLACES: [&str; 3] =
    ["/opt/homebrew/bin/tesseract", "/usr/local/bin/tesseract", r"C:\Program Files\Tesseract-OCR\tesseract.exe"];

pub struct Ocr {
    program: Option<PathBuf>,
    gate: Gate,
}

impl Ocr {
    /// Without a `program`, Tesseract is sought on the PATH and where its installers put it.
    pub fn new(program: Option<PathBuf>) -> Self {
        Self { program, gate: Gate::new(*CORES) }
    }

    /// `size` is the page's, in points.
    pub fn read(
        &self,
        document: &Document,
        page: u32,
        size: (f32, f32),
        cancelled: impl Fn() -> bool,
    ) -> Result<Page, Error> {
        let _pass = self.gate.enter();
        if cancelled() {
            return Err(Error::Cancelled);
        }
        let mut process = self.start().ok_or(Error::NoTesseract)?;
        let png = document.page(page, DPI / 72.0)?;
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
                    return sheet(&table, size).map(|sheet| Page::read(&sheet)).ok_or(Error::OcrFailed(page));
                }
                Err(RecvTimeoutError::Timeout) if cancelled() => return Err(Error::Cancelled),
                Err(RecvTimeoutError::Timeout) if started.elapsed() < limits::TIME => {}
                _ => return Err(Error::OcrFailed(page)),
            }
        }
    }

    fn start(&self) -> Option<Owned> {
        let usual = USUAL_PLACES.into_iter().map(PathBuf::from).filter(|place| place.is_absolute());
        let programs = self
            .program
            .clone()
            .map_or_else(|| [PathBuf::from("tesseract")].into_iter().chain(usual).collect(), |given| vec![given]);
        programs.into_iter().find_map(|program| {
            // Pages are read side by side, and Tesseract's own threads would only fight them for the cores.
            let mut command = quiet(program);
            command.args(["stdin", "stdout", "--dpi", &DPI.to_string(), "tsv"]).env("OMP_THREAD_LIMIT", "1");
            command.spawn().ok().map(Owned)
        })
    }
}

/// Tesseract's table has a row for the page (level 1), each line (4) and each word (5), with its box in pixels.
fn sheet(table: &str, (width, height): (f32, f32)) -> Option<Sheet> {
    let (mut scale, mut line, mut glyphs) = (None, Rect::default(), Vec::new());
    for row in table.lines().skip(1) {
        let [level, _, _, _, _, _, left, top, across, down, _, word] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let [left, top, across, down] =
            [left, top, across, down].map(|pixels| pixels.parse::<f32>().unwrap_or_default());
        let scale = *scale.get_or_insert(width / across.max(1.0));
        let area = Rect::from([left, top, left + across, top + down].map(|pixels| pixels * scale));
        if level == "4" {
            line = area;
        }
        let word = if level == "5" { word.trim() } else { "" };
        let (size, step) = (line.height().max(1.0), area.width() / word.chars().count().max(1) as f32);
        glyphs.extend(word.chars().enumerate().map(|(at, ch)| {
            let left = area.left + step * at as f32;
            let (ink, origin) = (Rect { left, right: left + step, ..area }, (left, line.top + 0.79 * size));
            Glyph {
                ch,
                ink,
                origin,
                size,
                turn: Turn::Right,
                gap: if at == 0 { Gap::Space } else { Gap::None },
                unmapped: false,
            }
        }));
    }
    scale.map(|_| Sheet { width, height, glyphs, ..Sheet::default() })
}
