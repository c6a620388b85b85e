//! Ink that is not text, in the blanks between the words of a passage.

use locate::{Blank, BlankKind, Rect, Turn};

use super::canvas::{Grey, median};
use super::crowd::Crowd;
use super::sheet::Scene;
use super::sight::{CONTRAST, PIXELS_PER_POINT};
use crate::{Error, Ink};

/// Ink no wider than this many ems is an icon, such as a citator's flag.
const WIDEST_ICON: f32 = 1.15;
/// Darker than this, out of 255, is a bar.
const BLACK: u8 = 80;

pub(super) fn ink(scene: &Scene, blanks: &[Blank]) -> Result<Vec<Ink>, Error> {
    let reach = |blank: &Blank| blank.area.union(blank.beside).grown(2.0 * blank.size, 2.0 * blank.size);
    let area = blanks.iter().map(reach).reduce(Rect::union).unwrap_or_default().intersection(scene.page.whole());
    // Typed words that a match has passed by are ink like any other, and so is text that the layer does not spell.
    let spelled = Crowd::of(scene).spelled(scene);
    let text = scene.handles(|at| spelled[at] && !scene.objects[at].typed);
    let picture = scene.page.without(&text, || Grey::draw(scene.page, area, PIXELS_PER_POINT))?;
    // The blanks of a scan hold the edges of the words beside them, so only bold ink counts there.
    let scan = scene.sheet.pictorial;
    Ok(blanks.iter().map(|blank| measure(&picture, blank, scan && has_print(&picture, blank))).collect())
}

/// Whether the word beside the blank is itself in the picture.
fn has_print(picture: &Grey, blank: &Blank) -> bool {
    let shades = || picture.rows(blank.beside).flatten().map(|at| picture.pixels[at][0]);
    shades().max().zip(shades().min()).is_some_and(|(lightest, darkest)| lightest - darkest >= 2 * CONTRAST)
}

fn measure(picture: &Grey, blank: &Blank, scan: bool) -> Ink {
    let em = blank.size * PIXELS_PER_POINT;
    let mut beside = picture.slices(blank.beside, blank.turn).concat();
    beside.sort_unstable();
    // Print fills less than half of its place, but in a scan it can fill nearly half.
    let paper = if scan { beside.get(beside.len() * 3 / 4).copied().unwrap_or(u8::MAX) } else { median(beside) };
    let is_ink = |shade: &u8| shade.abs_diff(paper) >= if scan { 3 * CONTRAST } else { CONTRAST };
    let is_black = |shade: &u8| *shade < BLACK && is_ink(shade);
    let (across, down) = if blank.turn.is_level() { (0.0, blank.size) } else { (blank.size, 0.0) };
    let slices = picture.slices(blank.area, blank.turn);
    let in_line = picture.slices(blank.area.grown(0.3 * across, 0.3 * down), blank.turn);
    let beyond = picture.slices(blank.area.grown(1.3 * across, 1.3 * down), blank.turn);
    let thickness = |slice: &[u8], test: &dyn Fn(&u8) -> bool| {
        slice.split(|shade| !test(shade)).map(<[u8]>::len).max().unwrap_or(0) as f32 / em
    };
    let inked = |(slice, beyond): (&Vec<u8>, &Vec<u8>)| match blank.kind {
        BlankKind::InLine => slice.iter().filter(|shade| is_ink(shade)).count() as f32 > 0.22 * em,
        _ if thickness(slice, &is_black) > 0.45 => true,
        _ if scan => false,
        // A figure that the text flows round is taller than a line.
        BlankKind::LineEnd => thickness(slice, &is_ink) > 0.22 && thickness(beyond, &is_ink) < 1.8,
        BlankKind::BetweenLines => thickness(slice, &is_ink) > 0.35,
    };
    let mut marks: Vec<bool> = slices.iter().zip(&beyond).map(inked).collect();
    // The rules of a table or of pleading paper are thin, and run on past the line.
    let mut start = 0;
    for run in marks.chunk_by_mut(|a, b| a == b) {
        let through = || in_line.iter().skip(start).take(run.len()).any(|slice| slice.iter().all(is_ink));
        if run[0] && (run.len() as f32) < 0.35 * em && through() {
            run.fill(false);
        }
        start += run.len();
    }
    // Outside a line, a scan has line numbers and notes, whose strokes are black too but never as broad as a bar.
    if scan && blank.kind != BlankKind::InLine {
        marks.chunk_by_mut(|a, b| a == b).filter(|run| (run.len() as f32) < 0.8 * em).for_each(|run| run.fill(false));
    }
    let mass = marks.iter().filter(|mark| **mark).count() as f32 / em;
    let (Some(first), Some(last)) = (marks.iter().position(|mark| *mark), marks.iter().rposition(|mark| *mark)) else {
        return Ink::None;
    };
    let width = (last + 1 - first) as f32 / em;
    // Ink that stands for words carries on the line. A signature or an ornament stands apart.
    let lead = if starts_low(blank) { first } else { marks.len() - 1 - last } as f32 / em;
    let solid = slices.iter().filter(|slice| thickness(slice, &is_ink) > 0.45).count() as f32 / em;
    let stands_apart = lead > 2.0 && solid < 0.8 * width && 2 * (last - first) < marks.len();
    match blank.kind {
        BlankKind::LineEnd | BlankKind::BetweenLines if stands_apart => Ink::None,
        BlankKind::BetweenLines if width < 2.0 || mass < 0.8 => Ink::None,
        _ if scan && (width < 1.3 || mass < 0.6) => Ink::None,
        _ if mass < 0.12 => Ink::None,
        _ if width <= WIDEST_ICON => Ink::Icon,
        _ => Ink::Block,
    }
}

/// Whether a reader comes into the blank from its left or its top.
fn starts_low(blank: &Blank) -> bool {
    let (area, beside) = (blank.area.center(), blank.beside.center());
    match blank.kind {
        BlankKind::BetweenLines => matches!(blank.turn, Turn::Right | Turn::Down),
        _ if blank.turn.is_level() => beside.0 < area.0,
        _ => beside.1 < area.1,
    }
}
