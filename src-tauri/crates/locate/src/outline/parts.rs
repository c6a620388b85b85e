//! Whose words these are: the court's, another judge's, or a publisher's.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bylines;
use crate::cell::{Cell, Marks, spelled};
use crate::text::{Leaf, Piece, Role, Text};

/// In characters. No caption and list of counsel is longer, without a syllabus or headnotes.
const LONGEST_FRONT_MATTER: usize = 15_000;
/// Two signs this close together may be about the same opening.
const SOON: usize = 3000;
const LONGEST_HEADING: usize = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// The caption, counsel and a research service's cover sheet.
    FrontMatter,
    /// Also a research service's synopsis or case summary.
    Syllabus,
    Headnotes,
    Opinion,
    Concurrence,
    /// Also an opinion that concurs in part and dissents in part.
    Dissent,
}

impl Part {
    /// To follow "in", as in "The words are in a dissent".
    pub fn label(self) -> &'static str {
        match self {
            Self::FrontMatter => "the matter before the opinion",
            Self::Syllabus => "the syllabus",
            Self::Headnotes => "the publisher’s headnotes",
            Self::Opinion => "the opinion",
            Self::Concurrence => "a concurrence",
            Self::Dissent => "a dissent",
        }
    }

    pub(crate) fn is_summary(self) -> bool {
        matches!(self, Self::Syllabus | Self::Headnotes)
    }

    pub(crate) fn is_separate(self) -> bool {
        matches!(self, Self::Concurrence | Self::Dissent)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Heading(Part),
    /// The line that names an opinion's author.
    Byline(Part),
    /// The decision is over, and only the service's own matter follows.
    End,
}

#[derive(Default)]
struct Parts {
    begun: Vec<(usize, Option<Part>)>,
    has_author: bool,
}

/// Where each part begins. Empty when the source is no decision, or does not show.
pub(super) fn read(text: &Text) -> Vec<(usize, Option<Part>)> {
    let mut parts = Parts::default();
    for leaf in &text.leaves {
        let body = text.pieces[leaf.pieces.clone()].iter().filter(|piece| piece.role == Role::Body);
        let signs: Vec<(usize, Sign)> = body.filter_map(|it| Some((it.line.cells.start, sign(text, it)?))).collect();
        // In a bound volume a part begins in mid-page, under its own head. In a slip opinion it begins a page 1.
        let restarts = leaf.printed.as_ref().or(leaf.also_known_as.last()).is_some_and(|page| page == "1");
        if let Some(part) = running_head(text, leaf).filter(|_| restarts || signs.is_empty())
            && (parts.current() < Some(part.min(Part::Concurrence)) || (restarts && part.is_separate()))
        {
            parts.begin(leaf.first_cell, Some(part));
        }
        for (offset, sign) in signs {
            parts.heed(offset, sign);
        }
    }
    let mut parts = settle(text, parts.begun);
    mark_unheaded_headnotes(text, &mut parts);
    parts
}

impl Parts {
    fn current(&self) -> Option<Part> {
        self.begun.last()?.1
    }

    fn begin(&mut self, offset: usize, part: Option<Part>) {
        self.begun.push((offset, part));
        self.has_author = false;
    }

    fn heed(&mut self, offset: usize, sign: Sign) {
        let current = self.current();
        let in_front = current.is_some_and(|part| part < Part::Opinion);
        match sign {
            Sign::End => self.begin(offset, None),
            // A synopsis or a list of the judges also says who dissented.
            Sign::Heading(part) | Sign::Byline(part) if part.is_separate() && in_front => {}
            Sign::Heading(part) if Some(part) == current => {}
            // The author's name comes soon after the heading or head that began the part.
            Sign::Byline(part) if part.is_separate() => {
                let is_awaited = !self.has_author && current.is_some_and(Part::is_separate);
                match self.begun.last_mut().filter(|last| is_awaited && offset - last.0 < SOON) {
                    Some(last) => last.1 = Some(part),
                    None => self.begin(offset, Some(part)),
                }
                self.has_author = true;
            }
            Sign::Heading(part) if part.is_separate() => {
                if current.is_some() {
                    self.begin(offset, Some(part));
                }
            }
            _ if current.is_some_and(Part::is_separate) => {}
            Sign::Byline(part) => {
                if current != Some(part) {
                    self.begin(offset, Some(part));
                }
                self.has_author = true;
            }
            // A caption may say "OPINION" ahead of the list of counsel, and a synopsis names the judge below.
            Sign::Heading(part) => {
                let follows_summary =
                    self.begun.iter().rev().nth(1).is_some_and(|it| it.1.is_some_and(Part::is_summary));
                let is_doubtful = !self.has_author || follows_summary || part == Part::Headnotes;
                let just_begun = is_doubtful && self.begun.last().is_some_and(|last| offset - last.0 < SOON);
                if current == Some(Part::Opinion) && just_begun {
                    self.begun.pop();
                }
                if current != Some(Part::Opinion) || just_begun {
                    self.begin(offset, Some(part));
                }
            }
        }
    }
}

/// Keeps only what the signs, taken together, really show.
fn settle(text: &Text, mut parts: Vec<(usize, Option<Part>)>) -> Vec<(usize, Option<Part>)> {
    let is_opinion = |part: &(usize, Option<Part>)| part.1 == Some(Part::Opinion);
    let has_summary = parts.iter().any(|part| part.1.is_some_and(Part::is_summary));
    // A judge's name late in an order is its signature.
    let is_early = |offset: usize| has_summary || offset < LONGEST_FRONT_MATTER.min(text.len() * 3 / 4);
    if parts.iter().find(|part| is_opinion(part)).is_some_and(|opinion| is_early(opinion.0)) {
        if parts[0].0 > 0 && parts[0].1 <= Some(Part::Opinion) {
            parts.insert(0, (0, Some(Part::FrontMatter)));
        }
        return parts;
    }
    // With no sign of where the opinion begins, a summary can be followed only as far as the next heading or star page.
    let last_summary = parts.iter().rposition(|part| part.1.is_some_and(Part::is_summary));
    if let Some(at) = last_summary.filter(|&at| parts.get(at + 1).is_none_or(|next| next.1 != Some(Part::FrontMatter)))
    {
        let next = parts.get(at + 1).map_or(text.len(), |next| next.0);
        let star = text.stars.iter().map(|star| star.cells.start).find(|start| (parts[at].0 + 1..next).contains(start));
        let has_heads = text.leaves.last().is_some_and(|leaf| running_head(text, leaf) == parts[at].1);
        match star {
            Some(star) => parts.insert(at + 1, (star, None)),
            None if has_heads => {}
            None => parts[at].1 = None,
        }
    }
    for part in &mut parts {
        part.1 = part.1.filter(|part| part.is_summary() || part.is_separate());
    }
    parts
}

/// A Westlaw headnote opens with its number and ends with a count of the cases that cite it.
fn mark_unheaded_headnotes(text: &Text, parts: &mut Vec<(usize, Option<Part>)>) {
    const LONGEST_HEADNOTE: usize = 1500;
    if text.editors_numbers.is_empty() || parts.iter().any(|part| part.1 == Some(Part::Headnotes)) {
        return;
    }
    let is_count = |piece: &&Piece| {
        piece.line.cells.len() < LONGEST_HEADING && spelled(text.cells_of(piece)).ends_with("this headnote")
    };
    let mut counts = text.pieces.iter().filter(is_count).map(|piece| piece.line.cells.end);
    let Some(first) = counts.next() else { return };
    let (start, end) = (text.editors_numbers[0].start, counts.next_back().unwrap_or(first));
    if start < first && first - start < LONGEST_HEADNOTE {
        let after = parts.iter().rfind(|part| part.0 <= end).and_then(|part| part.1);
        parts.retain(|part| !(start..=end).contains(&part.0));
        parts.extend([(start, Some(Part::Headnotes)), (end, after)]);
        parts.sort_by_key(|part| part.0);
    }
}

fn sign(text: &Text, piece: &Piece) -> Option<Sign> {
    let cells = text.cells_of(piece);
    if !cells.iter().find(|cell| !cell.is(Marks::STAR))?.ch.is_uppercase() {
        return None;
    }
    // Lexis's "Counsel:" and "Judges:" open their paragraphs.
    let runs_in = cells.iter().take(12).any(|cell| cell.ch == ':')
        || cells.iter().map(|cell| cell.ch).take(9).eq("Opinionof".chars());
    let heading = (cells.len() <= LONGEST_HEADING || runs_in).then(|| heading(&court_words(cells))).flatten();
    heading.or_else(|| bylines::read(text, piece).map(Sign::Byline))
}

/// Without star pages and footnote calls.
pub(super) fn court_words(cells: &[Cell]) -> String {
    let own: Vec<Cell> = cells.iter().filter(|cell| !cell.is(Marks::STAR | Marks::CALL)).copied().collect();
    spelled(&own)
}

fn heading(line: &str) -> Option<Sign> {
    let line = line.to_lowercase();
    // A sentence may end with one of these words on a line of its own.
    let line = if line == "per curiam." { "per curiam" } else { &line };
    let name = line.trim_end_matches(|ch: char| ch.is_ascii_digit() || " *():".contains(ch));
    let part = match name {
        "all citations" | "end of document" => return Some(Sign::End),
        "syllabus" | "syllabus by the court" | "synopsis" | "case summary" => Part::Syllabus,
        "headnotes" | "west headnotes" | "lexisnexis® headnotes" | "lexisnexis headnotes" | "headnotes/summary" => {
            Part::Headnotes
        }
        "lawyers' edition headnotes" | "lawyers’ edition headnotes" => Part::Headnotes,
        "attorneys and law firms" | "counsel" | "core terms" => Part::FrontMatter,
        "opinion"
        | "opinion of the court"
        | "per curiam"
        | "memorandum opinion"
        | "opinion and order"
        | "opinion & order" => Part::Opinion,
        "memorandum opinion and order" | "memorandum and order" | "memorandum & order" | "o p i n i o n" => {
            Part::Opinion
        }
        "concur" | "concurrence" | "concurring opinion" => Part::Concurrence,
        "dissent" | "dissenting opinion" | "concurring and dissenting opinion" => Part::Dissent,
        _ if name.starts_with("counsel: ") || name.starts_with("judges: ") || name.starts_with("opinion by: ") => {
            Part::FrontMatter
        }
        _ if name.starts_with("opinion of the court by ") => Part::Opinion,
        _ => return None,
    };
    Some(Sign::Heading(part))
}

/// What the Supreme Court prints at the head of each page. Its files may have another head hidden under the true one.
fn running_head(text: &Text, leaf: &Leaf) -> Option<Part> {
    let heads = text.pieces[leaf.pieces.clone()].iter().filter(|piece| piece.role == Role::Furniture);
    let named = |piece: &Piece| {
        let head = spelled(text.cells_of(piece)).to_lowercase();
        [
            (", dissenting", Part::Dissent),
            (", concurring", Part::Concurrence),
            ("opinion of the court", Part::Opinion),
            ("per curiam", Part::Opinion),
            ("syllabus", Part::Syllabus),
        ]
        .into_iter()
        .find_map(|(words, part)| head.contains(words).then_some(part))
    };
    heads.filter_map(named).max()
}
