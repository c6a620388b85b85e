//! The worker process. Nothing outside this module touches PDFium or parses an authority.

mod canvas;
mod confine;
mod encode;
mod pdfium;
mod sheet;
mod sight;

use std::collections::HashMap;
use std::io::{self, BufWriter};
use std::path::Path;
use std::sync::mpsc;
use std::{env, process, thread};

use locate::{Page, Rect};

use self::canvas::Colour;
use self::pdfium::{Pdf, Pdfium};
use crate::protocol::{self, Answer, Request, Task, WORKER_FLAG};
use crate::{CAPTURE_DPI, Error, Typesetting, limits};

/// Call this first in `main`. In a worker it never returns.
pub fn serve_if_worker() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|flag| flag == WORKER_FLAG) {
        let served = serve(Path::new(&arguments.next().unwrap_or_default()));
        process::exit(i32::from(served.is_err()));
    }
}

fn serve(library: &Path) -> io::Result<()> {
    let pdfium = Pdfium::load(library);
    confine::this_process();
    // Input closes when the parent ends, however it ends, and that must stop even a worker that is stuck.
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while protocol::receive::<Request>(&mut io::stdin().lock()).is_ok_and(|request| sender.send(request).is_ok()) {}
        process::exit(0)
    })?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut open: HashMap<u64, Result<Pdf, Error>> = HashMap::new();
    for (Request { document, keep, task }, bytes) in requests {
        open.retain(|id, _| keep.contains(id));
        let reply = match task {
            Task::Typeset(format) => lay_out(format, &bytes),
            task => {
                let pdf = open.entry(document).or_insert_with(|| pdfium.clone()?.open(bytes));
                pdf.as_mut().map_err(|error| error.clone()).and_then(|pdf| carry_out(pdf, task))
            }
        };
        match reply {
            Ok((answer, bytes)) => protocol::send(&mut output, &Ok::<_, Error>(answer), &bytes)?,
            Err(error) => protocol::send(&mut output, &Err::<Answer, _>(error), &[])?,
        }
    }
    Ok(())
}

fn lay_out(format: typeset::Format, bytes: &[u8]) -> Result<(Answer, Vec<u8>), Error> {
    let typeset::Typeset { pdf, landmarks, missing_characters, title, date, .. } =
        typeset::typeset(format, bytes).map_err(|error| Error::Typesetting(error.explain()))?;
    Ok((Answer::Typeset(Typesetting { landmarks, missing_characters, title, date }), pdf))
}

fn carry_out(pdf: &mut Pdf, task: Task) -> Result<(Answer, Vec<u8>), Error> {
    let answer = match task {
        Task::Typeset(_) => return Err(Error::Unsupported),
        Task::Count => Answer::Count(pdf.page_count()),
        Task::Read(pages) => {
            let read = |page| Ok(Page::read(&sheet::read(pdf.page(page)?).0));
            Answer::Pages(pages.map(read).collect::<Result<_, Error>>()?)
        }
        Task::Look { page, characters } => Answer::Sight(sight::look(pdf.page(page)?, &characters)?),
        Task::Crop { page, crop, highlights } => {
            let canvas = Colour::draw(pdf.page(page)?, crop, CAPTURE_DPI as f32 / 72.0)?;
            return Ok((Answer::Image, encode::capture(canvas, &highlights)?));
        }
        Task::Whole { page, pixels_per_point } => {
            let page = pdf.page(page)?;
            let whole = Rect::between((0.0, 0.0), page.size);
            let fits = (0.98 * limits::PIXELS as f32 / (whole.width() * whole.height())).sqrt();
            return Ok((
                Answer::Image,
                encode::page(&Colour::draw(page, whole, pixels_per_point.max(0.01).min(fits))?)?,
            ));
        }
    };
    Ok((answer, Vec::new()))
}
