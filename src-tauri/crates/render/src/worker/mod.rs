//! The worker process. Nothing outside this module touches PDFium or parses an authority.

mod bands;
mod between;
mod canvas;
mod confine;
mod crowd;
mod damage;
mod encode;
mod leaves;
mod lie;
mod ligature;
mod marks;
mod markup;
mod padding;
mod pdfium;
mod pictures;
mod replaced;
mod sheet;
mod sight;
mod strike;
mod typed;
mod unsurveyed;
mod veil;

use std::collections::HashMap;
use std::io::{self, BufWriter};
use std::path::Path;
use std::sync::mpsc;
use std::{env, process, thread};

use locate::{Page, Turn};

use self::canvas::Colour;
use self::pdfium::{Pdf, PdfPage, Pdfium};
use self::sheet::Scene;
use self::unsurveyed::Unsurveyed;
use crate::protocol::{self, Answer, GREETING, Reading, Request, Task, WORKER_FLAG};
use crate::survey::Veil;
use crate::{CAPTURE_DPI, Error, PageFacts, Typesetting, limits};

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
    protocol::send(&mut output, &GREETING, &[])?;
    let mut open: HashMap<u64, (Result<Pdf, Error>, Unsurveyed)> = HashMap::new();
    for (Request { document, keep, task }, bytes) in requests {
        open.retain(|id, _| keep.contains(id));
        let reply = match task {
            Task::Typeset(format) => lay_out(format, &bytes),
            Task::Picture(format) => pictures::as_pdf(format, &bytes).map(|pdf| (Answer::Picture, pdf)),
            Task::MarkDocx(marking) => marks::docx(&bytes, &marking),
            task => {
                let opened = || (pdfium.clone().and_then(|pdfium| pdfium.open(bytes)), Unsurveyed::default());
                let (pdf, unsurveyed) = open.entry(document).or_insert_with(opened);
                pdf.as_mut().map_err(|error| error.clone()).and_then(|pdf| carry_out(pdf, unsurveyed, task))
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
    let typeset::Typeset { pdf, landmarks, missing_characters, hidden, title, date, .. } =
        typeset::typeset(format, bytes).map_err(|error| Error::Typesetting(error.explain()))?;
    Ok((Answer::Typeset(Typesetting { landmarks, missing_characters, hidden, title, date }), pdf))
}

fn carry_out(pdf: &mut Pdf, unsurveyed: &mut Unsurveyed, task: Task) -> Result<(Answer, Vec<u8>), Error> {
    let answer = match task {
        Task::Typeset(_) | Task::Picture(_) | Task::MarkDocx(_) => return Err(Error::Unsupported),
        Task::MarkPdf(notes) => return marks::pdf(pdf, notes),
        Task::Copy { pages, first } => {
            let (sheaf, objects) = leaves::copy(pdf, &pages, first)?;
            return Ok((Answer::Sheaf(sheaf), objects));
        }
        Task::Portray { page, veil, first } => {
            let (sheaf, objects) = leaves::picture(pdf.page(page)?, &veil, first)?;
            return Ok((Answer::Sheaf(sheaf), objects));
        }
        Task::Count => {
            damage::check_kind(pdf)?;
            Answer::Count(pdf.page_count())
        }
        Task::Read(pages) => {
            Answer::Pages(pages.map(|page| Ok(read(pdf.page(page)?, unsurveyed))).collect::<Result<_, Error>>()?)
        }
        Task::Damage => Answer::Damage(damage::find(pdf)),
        Task::Survey { page, thorough } => {
            let (scene, trace) = unsurveyed.take(pdf.page(page)?);
            Answer::Survey(sight::survey(&scene, &trace, thorough)?)
        }
        Task::Inked { page, places } => Answer::Inked(sight::all_inked(pdf.page(page)?, &places)?),
        Task::Between { page, blanks } => Answer::Between(between::ink(&Scene::read(pdf.page(page)?), &blanks)?),
        Task::Crop { page, crop, highlights, veil } => {
            let page = pdf.page(page)?;
            let mut canvas = veil::draw(page, crop, CAPTURE_DPI as f32 / 72.0, &veil)?;
            veil::bar(&mut canvas, &page.markup.marked, &highlights);
            let png = encode::capture(&mut canvas, &highlights)?;
            canvas.recycle();
            return Ok((Answer::Image, png));
        }
        Task::Lie { page } => Answer::Lie(lie::measure(pdf.page(page)?)?),
        Task::Whole { page, pixels_per_point, veil } => {
            return Ok((Answer::Image, encode::page(&whole(pdf.page(page)?, pixels_per_point, &veil)?)?));
        }
        Task::Straight { page, pixels_per_point, veil, turn, radians } => {
            let canvas = whole(pdf.page(page)?, pixels_per_point, &veil)?;
            let png = match turn == Turn::Right && radians == 0.0 {
                true => encode::page(&canvas)?,
                false => encode::grey_page(&lie::straightened(&canvas, turn, radians))?,
            };
            return Ok((Answer::Image, png));
        }
    };
    Ok((answer, Vec::new()))
}

fn whole(page: &PdfPage, pixels_per_point: f32, veil: &Veil) -> Result<Colour, Error> {
    let fits = (0.98 * limits::PIXELS as f32 / (page.size.0 * page.size.1)).sqrt();
    veil::draw(page, page.whole(), pixels_per_point.max(0.01).min(fits), veil)
}

fn read(page: &PdfPage, unsurveyed: &mut Unsurveyed) -> Reading {
    let scene = Scene::read(page);
    let (page, trace) = Page::read_traced(&scene.sheet);
    let markup = &scene.page.markup;
    let facts = PageFacts {
        own_marks: markup.left_out,
        comments: !markup.comments.is_empty(),
        scanned: scene.scanned,
        layered: scene.scanned && scene.is_layered(),
    };
    let survey = sight::survey_undrawn(&scene, &trace);
    if survey.is_none() {
        unsurveyed.keep(scene, trace);
    }
    Reading { page, facts, survey }
}
