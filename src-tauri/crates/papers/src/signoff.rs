//! A page for the partner who signs: what is open, what calls for judgment, and what nobody checked.

use lopdf::{Document, dictionary};
use typeset::press::{Face, Press, Sheet};

use crate::Error;
use crate::flow::{BOTTOM, Flow, LEFT, RIGHT, Row, WIDTH};
use crate::look::{ALARM, HAIRLINE, INK, QUIET, shortened};
use crate::pdf::{File, text};

const MOST_PAGES: usize = 2;
/// More entries than this would not fit on those pages, however short.
const MOST_ENTRIES: usize = 70;
// In points.
const BODY: f32 = 9.5;
const SMALL: f32 = 8.5;
const NUMBER: f32 = 22.0;

#[derive(Clone, Debug, Default)]
pub struct SignOff {
    pub brief: String,
    pub firm: Option<String>,
    pub date: String,
    pub headline: String,
    pub has_open_matters: bool,
    pub counts: String,
    /// Each list has its gravest first, and loses its last where there is no room.
    pub open: Vec<Open>,
    pub calls: Vec<Call>,
    pub unchecked: Vec<String>,
    /// Such as the draft's name and the reviewers', each under a label.
    pub facts: Vec<(&'static str, String)>,
    pub disclaimer: &'static str,
}

/// Something that stands in the way of filing.
#[derive(Clone, Debug, Default)]
pub struct Open {
    pub number: usize,
    pub citation: String,
    pub place: String,
    pub finding: String,
    pub detail: String,
}

/// Something for the partner to decide.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub about: Open,
    pub brief_says: String,
    pub source_says: String,
}

impl SignOff {
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let mut press = Press::default();
        let mut most = self.open.len().max(3 * self.calls.len()).min(MOST_ENTRIES);
        let mut sheets = self.set(&mut press, most);
        while sheets.len() > MOST_PAGES && most > 0 {
            most -= most.div_ceil(10);
            sheets = self.set(&mut press, most);
        }
        let count = sheets.len();
        for (mut sheet, number) in sheets.into_iter().zip(1..) {
            let name = press.set(&[(Face::Plain, &shortened(&self.brief, 90))], 8.0, WIDTH - 60.0);
            let folio = press.set(&[(Face::Plain, &format!("Page {number} of {count}"))], 8.0, WIDTH);
            let corner = (RIGHT - folio.width(), BOTTOM + 22.0);
            sheet.place(name, (LEFT, corner.1), QUIET);
            sheet.place(folio, corner, QUIET);
            press.print(&sheet);
        }
        let mut document = Document::load_mem(&press.finish().map_err(Error::Typesetting)?)?;
        let title = text(&format!("Sign-off: {}", self.brief));
        let info = document.add_object(dictionary! { "Title" => title, "Producer" => text("Citelight") });
        document.trailer.set("Info", info);
        let mut bytes = Vec::new();
        File::rewrite(&document, &mut bytes)?;
        Ok(bytes)
    }

    /// With at most so many open matters, and a third as many judgment calls, which take more room.
    fn set(&self, press: &mut Press, most: usize) -> Vec<Sheet> {
        let mut page = Page { press, flow: Flow::new() };
        page.opening(self);
        let (open, calls) = (self.open.len().min(most), self.calls.len().min(most.div_ceil(3)));
        if !self.open.is_empty() {
            page.heading("To put right");
            self.open[..open].iter().for_each(|entry| page.open(entry));
            page.rest(self.open.len() - open);
        }
        if !self.calls.is_empty() {
            page.heading("Judgment calls");
            self.calls[..calls].iter().for_each(|call| page.call(call));
            page.rest(self.calls.len() - calls);
        }
        page.heading("Not checked");
        self.unchecked.iter().for_each(|line| page.bullet(line));
        page.closing(self);
        page.flow.finish()
    }
}

struct Page<'a> {
    press: &'a mut Press,
    flow: Flow,
}

impl Page<'_> {
    fn opening(&mut self, signoff: &SignOff) {
        let Self { press, flow } = self;
        let colour = if signoff.has_open_matters { ALARM } else { INK };
        flow.paragraph(press.set(&[(Face::Bold, &signoff.headline)], 16.0, WIDTH), colour, 5.0);
        let brief = shortened(&signoff.brief, 200);
        flow.paragraph(
            press.set(&[(Face::Plain, "Cite-check sign-off: "), (Face::Bold, &brief)], 11.5, WIDTH),
            INK,
            2.0,
        );
        flow.paragraph(press.set(&[(Face::Plain, &signoff.counts)], BODY, WIDTH), INK, 5.0);
        flow.rule((0.0, WIDTH), INK, 3.0);
        flow.letterhead(press, signoff.firm.as_deref(), &signoff.date);
        flow.top -= 12.0;
    }

    fn heading(&mut self, words: &str) {
        self.flow.top += 10.0;
        self.flow.make_room(90.0);
        self.flow.paragraph(self.press.set(&[(Face::Bold, words)], 11.5, WIDTH), INK, 2.0);
        self.flow.rule((0.0, WIDTH), HAIRLINE, 4.0);
    }

    fn open(&mut self, entry: &Open) {
        let (split, press) = (0.43 * WIDTH, &mut *self.press);
        let finding = format!("{}. ", shortened(&entry.finding, 120));
        let finding = [(Face::Bold, finding.as_str()), (Face::Plain, &shortened(&entry.detail, 170))];
        let row = Row::default()
            .with(0.0, press.set(&[(Face::Plain, &entry.number.to_string())], BODY, 2.0 * NUMBER), QUIET)
            .with(
                NUMBER,
                press.set(&[(Face::Plain, &shortened(&entry.citation, 95))], BODY, split - NUMBER - 10.0),
                INK,
            )
            .with(
                NUMBER,
                press.set(&[(Face::Plain, &shortened(&entry.place, 48))], SMALL, split - NUMBER - 10.0),
                QUIET,
            )
            .with(split, press.set(&finding, BODY, WIDTH - split), INK);
        self.flow.add(row, 4.0);
    }

    fn call(&mut self, Call { about, brief_says, source_says }: &Call) {
        let (width, press) = (WIDTH - NUMBER, &mut *self.press);
        let (citation, place) = (shortened(&about.citation, 110), format!("  ·  {}", shortened(&about.place, 48)));
        let finding = format!("{}. ", shortened(&about.finding, 120));
        let finding = [(Face::Bold, finding.as_str()), (Face::Plain, &shortened(&about.detail, 260))];
        let head = Row::default()
            .with(0.0, press.set(&[(Face::Plain, &about.number.to_string())], BODY, 2.0 * NUMBER), QUIET)
            .with(NUMBER, press.set(&[(Face::Plain, &citation), (Face::Italic, &place)], BODY, width), INK)
            .with(NUMBER, press.set(&finding, BODY, width), INK);
        let (mut sides, half) = (Row::default(), (width - 14.0) / 2.0);
        for (left, label, words) in
            [(NUMBER, "The brief says", brief_says), (WIDTH - half, "The source says", source_says)]
        {
            sides = sides.with(left, press.set(&[(Face::Italic, label)], SMALL, half), QUIET);
            sides = sides.with(left, press.set(&[(Face::Plain, &shortened(words, 420))], BODY, half), INK);
        }
        self.flow.make_room(head.height() + sides.height() + 2.0);
        self.flow.add(head, 2.0);
        self.flow.add(sides, 8.0);
    }

    fn rest(&mut self, count: usize) {
        if count > 0 {
            let words = format!("{count} more did not fit here. Citelight lists them all.");
            self.flow
                .add(Row::default().with(NUMBER, self.press.set(&[(Face::Italic, &words)], BODY, WIDTH), ALARM), 2.0);
        }
    }

    fn bullet(&mut self, words: &str) {
        let words = self.press.set(&[(Face::Plain, &shortened(words, 420))], BODY, WIDTH - NUMBER);
        let bullet = self.press.set(&[(Face::Plain, "•")], BODY, NUMBER);
        self.flow.add(Row::default().with(6.0, bullet, QUIET).with(NUMBER, words, INK), 2.0);
    }

    /// The signature stays on a page with the name of the draft that it is for.
    fn closing(&mut self, signoff: &SignOff) {
        const LABEL: f32 = 70.0;
        const ROOM_TO_SIGN: f32 = 32.0;
        let Self { press, flow } = self;
        let mut rows = Vec::new();
        for (label, value) in &signoff.facts {
            let value = press.set(&[(Face::Plain, &shortened(value, 300))], BODY, WIDTH - LABEL);
            rows.push(
                Row::default()
                    .with(0.0, press.set(&[(Face::Plain, label)], BODY, LABEL), QUIET)
                    .with(LABEL, value, INK),
            );
        }
        rows.push(Row::default().with(0.0, press.set(&[(Face::Italic, signoff.disclaimer)], SMALL, WIDTH), QUIET));
        flow.top += 10.0;
        flow.make_room(rows.iter().map(|row| row.height() + 2.0).sum::<f32>() + ROOM_TO_SIGN + 20.0);
        flow.rule((0.0, WIDTH), INK, 5.0);
        rows.into_iter().for_each(|row| flow.add(row, 2.0));
        flow.top += ROOM_TO_SIGN;
        flow.rule((0.0, 0.62 * WIDTH), INK, 0.0);
        flow.rule((0.7 * WIDTH, WIDTH), INK, 3.0);
        let [signed, date] = ["Signing attorney", "Date"].map(|label| press.set(&[(Face::Plain, label)], SMALL, WIDTH));
        flow.add(Row::default().with(0.0, signed, QUIET).with(0.7 * WIDTH, date, QUIET), 0.0);
    }
}
