//! Fills pages with strips, each footnote beginning at the foot of the page that calls it.

use std::collections::VecDeque;
use std::mem::take;

use locate::{Landmark, LandmarkKind};

use super::lines::Setter;
use super::strip::{Rule, Strip};
use super::{BODY_HEIGHT, BODY_TOP, MARGIN, MEASURE, NOTE};
use crate::model::{Align, Anchor, Paragraph, Shape};
use crate::{Error, limits};

const RUNNING_LABEL: &str = "Laid out by Citelight from the supplied file. These are not the publisher’s pages.";
const LABEL_TOP: f32 = 42.0;
/// The space between body and footnotes, and the short rule within it.
const SEPARATOR: f32 = 20.0;
const SEPARATOR_WIDTH: f32 = 108.0;
/// On a page emptier than this the notes follow the text, so that a crop of both is not mostly blank.
const TALLEST_BLANK: f32 = BODY_HEIGHT / 6.0;
/// A note carried over leaves the rest of the page to the body.
const CARRIED_HEIGHT: f32 = BODY_HEIGHT * 0.6;
/// A run of headings or short paragraphs stops being kept together at this height.
const TALLEST_KEPT: f32 = BODY_HEIGHT / 6.0;

pub struct Pages<'a> {
    footnotes: &'a [Vec<Paragraph>],
    write: &'a mut dyn FnMut(&Strip),
    /// Strips that wait for the one that they keep with.
    kept: Strip,
    body: Strip,
    foot: Strip,
    /// Lines of notes that have been called and have found no room yet.
    carried: VecDeque<Strip>,
    written: u32,
    landmarks: Vec<Landmark>,
    /// The last footnote, endnote and source line to begin: body and foot each go on after the other interrupts.
    last_note: Option<Anchor>,
    last_endnote: Option<Anchor>,
    last_line: Option<Anchor>,
}

impl<'a> Pages<'a> {
    pub fn new(footnotes: &'a [Vec<Paragraph>], write: &'a mut dyn FnMut(&Strip)) -> Self {
        let (kept, body, foot, carried, landmarks) = Default::default();
        Self {
            footnotes,
            write,
            kept,
            body,
            foot,
            carried,
            written: 0,
            landmarks,
            last_note: None,
            last_endnote: None,
            last_line: None,
        }
    }

    pub fn add(&mut self, strips: Vec<Strip>, setter: &mut Setter) -> Result<(), Error> {
        for strip in strips {
            if strip.starts_page || self.kept.height_with(&strip) > TALLEST_KEPT {
                self.place_kept(setter)?;
            }
            if strip.starts_page && self.body.height > 0.0 {
                self.turn(CARRIED_HEIGHT, setter)?;
            }
            if self.kept.height == 0.0 {
                self.kept.gap = strip.gap;
            }
            let keeps = strip.keeps_with_next;
            self.kept.push(strip);
            if !keeps {
                self.place_kept(setter)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, setter: &mut Setter) -> Result<Vec<Landmark>, Error> {
        self.place_kept(setter)?;
        while self.body.height + self.foot.height > 0.0 {
            self.turn(BODY_HEIGHT, setter)?;
        }
        Ok(self.landmarks)
    }

    fn place_kept(&mut self, setter: &mut Setter) -> Result<(), Error> {
        let strip = take(&mut self.kept);
        if strip.height == 0.0 {
            return Ok(());
        }
        let called = strip.anchors.iter().filter_map(|(_, anchor)| match anchor {
            Anchor::Call(index) => self.footnotes.get(*index),
            Anchor::Landmark(..) => None,
        });
        let notes: Vec<_> = called.flatten().flat_map(|paragraph| setter.lines(paragraph, NOTE, MEASURE)).collect();
        // A short note stays whole, and a long one begins with at least three lines.
        let opening: f32 = notes.iter().take(3).map(|line| line.gap + line.height).sum();
        loop {
            let foot = self.foot.height + opening;
            let needed = self.body.height_with(&strip) + if foot > 0.0 { SEPARATOR + foot } else { 0.0 };
            if needed <= BODY_HEIGHT || self.body.height + self.foot.height == 0.0 {
                break;
            }
            self.turn(CARRIED_HEIGHT, setter)?;
        }
        self.body.push(strip);
        let was_carrying = !self.carried.is_empty();
        self.carried.extend(notes);
        if !was_carrying {
            self.fill_foot(BODY_HEIGHT - self.body.height);
        }
        Ok(())
    }

    fn fill_foot(&mut self, room: f32) {
        while let Some(line) = self.carried.pop_front_if(|line| SEPARATOR + self.foot.height_with(line) <= room) {
            self.foot.push(line);
        }
    }

    /// Writes the page, and begins the next with up to `room` of carried notes.
    fn turn(&mut self, room: f32, setter: &mut Setter) -> Result<(), Error> {
        self.written += 1;
        if self.written as usize > limits::PAGES {
            return Err(Error::TooLong);
        }
        let mut page = Strip::default();
        for (text, align) in [(format!("{RUNNING_LABEL} "), Align::Left), (self.written.to_string(), Align::Right)] {
            let label = Paragraph { shape: Shape { align, ..Shape::default() }, ..Paragraph::plain(&text) };
            setter.lines(&label, NOTE, MEASURE).into_iter().for_each(|line| page.place(line, MARGIN, LABEL_TOP));
        }
        let (mut body, mut foot) = (take(&mut self.body), take(&mut self.foot));
        resume(&mut body, LandmarkKind::Line, &mut self.last_line);
        if self.last_note.is_some() {
            self.last_endnote.get_or_insert(Anchor::Landmark(LandmarkKind::Note, String::new()));
        }
        resume(&mut body, LandmarkKind::Note, &mut self.last_endnote);
        resume(&mut foot, LandmarkKind::Note, &mut self.last_note);
        let blank = BODY_HEIGHT - body.height - foot.height;
        let top = BODY_TOP + body.height + if blank > TALLEST_BLANK { 1.5 * SEPARATOR } else { blank };
        page.place(body, MARGIN, BODY_TOP);
        if foot.height > 0.0 {
            page.rules.push(Rule::line(MARGIN, top - SEPARATOR / 4.0, SEPARATOR_WIDTH));
            page.place(foot, MARGIN, top);
        }
        (self.write)(&page);
        page.anchors.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.landmarks.extend(page.anchors.into_iter().filter_map(|(top, anchor)| match anchor {
            Anchor::Landmark(kind, label) => Some(Landmark { kind, label, page: self.written, top }),
            Anchor::Call(_) => None,
        }));
        self.fill_foot(room);
        Ok(())
    }
}

/// Repeats at the head of a page's body or foot the landmark that is still running there.
fn resume(part: &mut Strip, kind: LandmarkKind, running: &mut Option<Anchor>) {
    let is_of_kind = |anchor: &Anchor| matches!(anchor, Anchor::Landmark(other, _) if *other == kind);
    let begins_afresh = part.anchors.iter().any(|(top, anchor)| *top == 0.0 && is_of_kind(anchor));
    if let Some(anchor) = running.clone().filter(|_| part.height > 0.0 && !begins_afresh) {
        part.anchors.insert(0, (0.0, anchor));
    }
    if let Some((_, last)) = part.anchors.iter().rfind(|(_, anchor)| is_of_kind(anchor)) {
        *running = Some(last.clone());
    }
}
