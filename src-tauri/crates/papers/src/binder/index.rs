//! The binder's first pages, in which each authority is a link.

use std::collections::HashSet;
use std::io;

use lopdf::{Object, dictionary};
use typeset::press::{Face, Press, Sheet};

use super::{Cover, Tab, Target};
use crate::flow::{BOTTOM, Flow, LEFT, RIGHT, Row, WIDTH};
use crate::look::{HAIRLINE, INK, LETTER, QUIET, shortened};
use crate::pdf::{File, numbers};

// In points.
const NAME: f32 = 34.0;
const NAME_WIDTH: f32 = WIDTH - NAME - 46.0;
const BODY: f32 = 11.0;
const SMALL: f32 = 9.0;

pub struct Index {
    pub sheets: Vec<Sheet>,
    links: Vec<Link>,
}

struct Link {
    sheet: usize,
    top: f32,
    bottom: f32,
    target: Target,
}

impl Index {
    /// `length` is how many pages it will take.
    pub fn set(press: &mut Press, cover: &Cover, tabs: &[Tab], length: usize) -> Self {
        let (mut flow, mut links, mut page) = (Flow::new(), Vec::new(), length);
        heading(press, &mut flow, cover);
        for (tab, number) in tabs.iter().zip(1..) {
            let row = entry(press, tab, number, page + 1);
            flow.make_room(row.height() + 5.0);
            let target = Target { page, height: LETTER.1 };
            links.push(Link { sheet: flow.page(), top: flow.top, bottom: flow.top + row.height(), target });
            flow.add(row, 4.0);
            flow.rule((0.0, WIDTH), HAIRLINE, 5.0);
            page += tab.pages.len();
        }
        left_out(press, &mut flow, cover);
        let mut sheets = flow.finish();
        for (sheet, folio) in sheets.iter_mut().zip(1..) {
            let folio = press.set(&[(Face::Plain, &format!("Binder {folio}"))], 8.0, WIDTH);
            let corner = (RIGHT - folio.width(), BOTTOM + 22.0);
            sheet.place(folio, corner, QUIET);
        }
        Self { sheets, links }
    }

    pub fn links_on(&self, sheet: usize, pages: &[u32], file: &mut File) -> io::Result<Vec<Object>> {
        let annotation = |link: &Link| {
            file.add(dictionary! {
                "Type" => "Annot",
                "Subtype" => "Link",
                "Rect" => numbers([LEFT, LETTER.1 - link.bottom, RIGHT, LETTER.1 - link.top]),
                "Border" => numbers([0.0; 3]),
                "Dest" => link.target.destination(pages),
            })
        };
        self.links.iter().filter(|link| link.sheet == sheet).map(annotation).collect()
    }
}

fn heading(press: &mut Press, flow: &mut Flow, cover: &Cover) {
    flow.letterhead(press, cover.firm.as_deref(), &cover.date);
    flow.paragraph(press.set(&[(Face::Bold, "Authorities")], 22.0, WIDTH), INK, 2.0);
    flow.paragraph(press.set(&[(Face::Plain, &shortened(&cover.brief, 240))], 13.0, WIDTH), INK, 8.0);
    flow.paragraph(press.set(&[(Face::Plain, &cover.remarks.join(" "))], SMALL + 0.5, WIDTH), QUIET, 14.0);
    let mut label = |words| press.set(&[(Face::Bold, words)], SMALL, WIDTH);
    let labels = Row::default().with(0.0, label("Tab"), QUIET).with(NAME, label("Authority"), QUIET);
    flow.add(labels.flush_right(label("Page"), QUIET), 3.0);
    flow.rule((0.0, WIDTH), INK, 5.0);
}

fn entry(press: &mut Press, tab: &Tab, number: usize, page: usize) -> Row {
    let details = if tab.details.is_empty() { String::new() } else { format!(", {}", shortened(&tab.details, 200)) };
    let name = press.set(&[(Face::Bold, &shortened(&tab.name, 200)), (Face::Plain, &details)], BODY, NAME_WIDTH);
    let mut seen = HashSet::new();
    let places: Vec<_> = tab.cites.iter().map(|cite| cite.place.as_str()).filter(|place| seen.insert(*place)).collect();
    let times = match tab.cites.len() {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        count => format!("{count} times"),
    };
    let cited = shortened(&format!("Cited {times}, at {}", places.join("; ")), 230);
    Row::default()
        .with(0.0, press.set(&[(Face::Bold, &number.to_string())], BODY, NAME), INK)
        .with(NAME, name, INK)
        .with(NAME, press.set(&[(Face::Plain, &cited)], SMALL, NAME_WIDTH), QUIET)
        .with(NAME, press.set(&[(Face::Italic, &tab.remarks.join(" "))], SMALL, NAME_WIDTH), QUIET)
        .flush_right(press.set(&[(Face::Plain, &page.to_string())], BODY, WIDTH), INK)
}

fn left_out(press: &mut Press, flow: &mut Flow, cover: &Cover) {
    if cover.left_out.is_empty() {
        return;
    }
    flow.top += 14.0;
    flow.make_room(60.0);
    flow.paragraph(press.set(&[(Face::Bold, "Cited, but not in this binder")], 12.0, WIDTH), INK, 3.0);
    flow.rule((0.0, WIDTH), INK, 5.0);
    for (name, reason) in &cover.left_out {
        let name = press.set(&[(Face::Plain, &shortened(name, 200))], SMALL + 1.0, 0.58 * WIDTH);
        let reason = press.set(&[(Face::Plain, &shortened(reason, 200))], SMALL + 1.0, 0.38 * WIDTH);
        flow.add(Row::default().with(0.0, name, INK).with(0.62 * WIDTH, reason, QUIET), 3.0);
    }
}
