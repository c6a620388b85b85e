//! Finds the paragraph numbers, sections and star pages that a locator may name, and where paragraphs open.

use std::sync::LazyLock;

use locate::{Form as Set, LandmarkKind, Opening};
use regex::Regex;

use crate::model::{Align, Anchor, Block, Document, Paragraph, Position};
use crate::numerals::pattern;

/// How many unfinished series a number is tried against, which keeps the work linear.
const SERIES_TRIED: usize = 64;
/// A series longer than this is not a list inside one paragraph of a shorter series.
const LONGEST_INNER_LIST: usize = 12;
/// Fewer bare numbers in a row are more likely the volumes of citations.
const SHORTEST_BARE_SERIES: usize = 3;
const SENTENCE_ENDS: [char; 8] = ['.', ':', ';', '?', '"', '”', '’', ')'];

pub fn mark(document: &mut Document) {
    let mut body: Vec<_> = document.blocks.iter_mut().flat_map(Block::paragraphs_mut).collect();
    let mut found: Vec<_> =
        paragraph_numbers(&body).into_iter().map(|(i, n)| (i, LandmarkKind::Paragraph, n)).collect();
    found.extend(body.iter().enumerate().filter_map(|(i, p)| Some((i, LandmarkKind::Section, section(p)?))));
    for (index, kind, label) in found {
        if let Some(paragraph) = body.get_mut(index) {
            paragraph.anchors.push((0, Anchor::Landmark(kind, label)));
        }
    }
    let mut after_at = false;
    for paragraph in body {
        star_pages(paragraph, after_at);
        after_at = cites_a_page(&paragraph.text);
    }
    for block in &mut document.blocks {
        match block {
            Block::Paragraph(paragraph) => open(paragraph, set_as(paragraph)),
            // A landmark is known only by its height, which the cells of a row share.
            Block::Table(rows) => {
                let firsts = rows.iter_mut().filter_map(|row| row.iter_mut().find_map(|cell| cell.content.first_mut()));
                firsts.for_each(|paragraph| open(paragraph, Set::Item));
            }
        }
    }
    document.footnotes.iter_mut().flatten().for_each(|paragraph| open(paragraph, set_as(paragraph)));
}

fn open(paragraph: &mut Paragraph, form: Set) {
    let opening = Opening { form, follows_on: paragraph.follows_on };
    paragraph.anchors.push((0, Anchor::Landmark(LandmarkKind::Opening(opening), String::new())));
}

fn set_as(paragraph: &Paragraph) -> Set {
    let shape = paragraph.shape;
    if shape.heading.is_some() {
        Set::Heading
    } else if shape.align == Align::Centre {
        Set::Centred
    } else if paragraph.number.is_some() && !shape.uncounted && !shape.is_inset {
        Set::Item
    } else if shape.is_inset && shape.align == Align::Left {
        Set::Inset
    } else {
        Set::Plain
    }
}

/// How a number is written, from the surest sign of a paragraph to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Pilcrow,
    SetApart,
    Bracketed,
    Dotted,
    Bare,
    Parenthesised,
}

struct Series {
    rank: (u8, Form),
    last: u32,
    members: Vec<(usize, String)>,
}

/// A list that begins and ends between paragraphs 12 and 13 is part of paragraph 12, so its numbers are left out.
fn paragraph_numbers(body: &[&mut Paragraph]) -> Vec<(usize, String)> {
    let mut decimals = Vec::new();
    let mut open: Vec<Series> = Vec::new();
    let mut in_sentence = false;
    for (index, paragraph) in body.iter().enumerate() {
        // A wrapped line may begin with the end of a citation: "Brief at / 12. The appellant argues".
        let goes_on = std::mem::replace(&mut in_sentence, !paragraph.text.ends_with(SENTENCE_ENDS));
        let is_wrapped = goes_on && paragraph.follows_on && paragraph.shape.first_line_indent == 0.0;
        let Some((form, label)) = number(paragraph) else { continue };
        if is_wrapped && paragraph.number.is_none() && form > Form::SetApart {
            continue;
        }
        let Ok(value) = label.parse::<u32>() else {
            decimals.push((index, label));
            continue;
        };
        let rank = (paragraph.shape.level, form);
        if let Some(continued) = continued(&open, rank, value) {
            open.truncate(continued + 1);
        } else {
            open.push(Series { rank, last: value, members: Vec::new() });
        }
        if let Some(series) = open.last_mut() {
            series.last = value;
            series.members.push((index, label));
        }
    }
    open.retain(|series| series.rank.1 != Form::Bare || series.members.len() >= SHORTEST_BARE_SERIES);
    open.into_iter().flat_map(|series| series.members).chain(decimals).collect()
}

fn continued(open: &[Series], rank: (u8, Form), value: u32) -> Option<usize> {
    let mut longest_passed = 0;
    for (index, series) in open.iter().enumerate().rev().take(SERIES_TRIED) {
        if series.rank == rank && series.last + 1 == value {
            let may_enclose = longest_passed <= series.members.len().max(LONGEST_INNER_LIST);
            return may_enclose.then_some(index);
        }
        if series.rank < rank {
            return None;
        }
        if series.rank.0 == rank.0 {
            longest_passed = longest_passed.max(series.members.len());
        }
    }
    None
}

fn number(paragraph: &Paragraph) -> Option<(Form, String)> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^([\[{]?¶\s?|\[\*?P|\[|\(|)([0-9]{1,4}(?:\.[0-9]{1,2})*)([.)\]}]?)(?:$|\s(.)|[—–](.))")
    });
    if paragraph.shape.uncounted || paragraph.style_at(0).position == Position::Raised {
        return None;
    }
    let parts = NUMBER.captures(paragraph.number.as_deref().unwrap_or(&paragraph.text))?;
    let part = |index| parts.get(index).map_or("", |part| part.as_str());
    let set_apart = paragraph.number.is_some() || (paragraph.style_at(0).bold && !part(4).is_empty());
    let opens_sentence = part(4).chars().chain(part(5).chars()).any(|c| !c.is_lowercase() && !c.is_numeric());
    let form = match (part(1), part(3)) {
        ("[", "]") => Form::Bracketed,
        ("(" | "", ")") => Form::Parenthesised,
        ("", ".") => Form::Dotted,
        ("", "") if set_apart => Form::SetApart,
        ("", "") if opens_sentence => Form::Bare,
        ("" | "[" | "(", _) => return None,
        _ => Form::Pilcrow,
    };
    // "[2019] UKSC 41" is a citation.
    let is_year = part(2).parse().is_ok_and(|value: u32| (1700..2100).contains(&value)) && form != Form::Pilcrow;
    let is_clear = set_apart || opens_sentence || (!paragraph.follows_on && !part(4).is_empty());
    (is_clear && (!is_year || paragraph.number.is_some())).then(|| (form, part(2).to_owned()))
}

fn section(paragraph: &Paragraph) -> Option<String> {
    const LABEL: &str = r"([0-9]+[A-Za-z]{0,3}(?:[.:–-][0-9]+[A-Za-z]?)*|[IVXLC]+)";
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"^(?:§|(?i-u:section|sec\.|article|art\.|rule|clause))\s?{LABEL}(\.?$|[.:]\s|\.?\s?[—–]|\s)"))
    });
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^{LABEL}(?:\.?$|\.\s)")));
    let opening = paragraph.number.as_deref().unwrap_or(&paragraph.text);
    let is_heading = paragraph.shape.heading.is_some();
    let Some(parts) = NAMED.captures(opening) else {
        return Some(NUMBERED.captures(opening).filter(|_| is_heading)?.get(1)?.as_str().to_owned());
    };
    // "Section 702 of the Act provides" speaks of a section and does not begin one, nor does a wrapped citation.
    let ending = parts.get(2)?.as_str();
    let stands_out = is_heading || paragraph.style_at(0).bold || ending.starts_with(crate::model::WIDE_SPACE);
    let is_set_off = !paragraph.follows_on && !ending.starts_with(char::is_whitespace);
    (stands_out || is_set_off).then(|| parts.get(1).map(|label| label.as_str().to_owned()))?
}

fn star_pages(paragraph: &mut Paragraph, after_at: bool) {
    static STAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\*+([0-9]{1,5})"));
    for parts in STAR.captures_iter(&paragraph.text) {
        let (star, [label]) = parts.extract();
        let start = parts.get_match().start();
        let before = paragraph.text.get(..start).unwrap_or_default();
        let is_cited = if before.is_empty() { after_at } else { cites_a_page(before) };
        // Two stars page a second reporter, and "(*1)" or a raised "*1" calls a note.
        let is_other = star.starts_with("**") || before.ends_with(|c: char| c.is_ascii_digit() || "(-–".contains(c));
        let is_call =
            paragraph.style_at(start).position == Position::Raised && label.len() == 1 && !before.ends_with('[');
        if !is_cited && !is_other && !is_call {
            paragraph.anchors.push((start, Anchor::Landmark(LandmarkKind::StarPage, label.to_owned())));
        }
    }
}

/// Whether a star that follows is a pin cite to another case: "2020 WL 123, at *4".
fn cites_a_page(before: &str) -> bool {
    static CITE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:(?:^|\s)at|[0-9]{5},|\*[0-9]+,)\s?$"));
    // Only the last few characters matter, and a paragraph may hold many stars.
    before.get(before.floor_char_boundary(before.len().saturating_sub(12))..).is_some_and(|end| CITE.is_match(end))
}
