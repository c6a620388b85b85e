//! Counts Word's automatic numbers, which the file does not store.

use std::collections::HashMap;

use roxmltree::Node;

use super::package::{Xml, damaged};
use super::styles::Styles;
use crate::Error;
use crate::numerals::Numeral;

const LEVELS: usize = 9;
/// Word's own limit on a number's pattern is shorter.
const LONGEST_PATTERN: usize = 256;

#[derive(Clone, Copy, Default)]
struct Level<'a> {
    start: i64,
    format: &'a str,
    /// Such as "%1.%2".
    pattern: &'a str,
    /// The paragraph style that is numbered at this level.
    style: Option<&'a str>,
    /// Shows every level's number in figures.
    legal: bool,
    /// Starts again after this many top levels; after any higher level if unset.
    restart: Option<usize>,
    /// How the number's type differs from its paragraph's.
    properties: Option<Node<'a, 'a>>,
}

pub struct Number<'a> {
    pub level: u8,
    pub text: String,
    pub properties: Option<Node<'a, 'a>>,
}

struct List<'a> {
    /// Lists made from one definition count on from each other.
    definition: &'a str,
    levels: [Level<'a>; LEVELS],
    /// The levels that start afresh when this list first uses them.
    fresh: [bool; LEVELS],
}

pub struct Numbering<'a> {
    lists: HashMap<&'a str, List<'a>>,
    counts: HashMap<&'a str, [Option<i64>; LEVELS]>,
}

impl<'a> Numbering<'a> {
    pub fn of(numbering: Node<'a, 'a>, styles: &Styles<'a>) -> Self {
        let read = |definition: Node<'a, 'a>| {
            let mut levels = [Level::default(); LEVELS];
            definition.all("lvl").for_each(|level| set_level(&mut levels, level));
            Some((definition.get("abstractNumId")?, (levels, definition.value("numStyleLink"))))
        };
        let definitions: HashMap<_, _> = numbering.all("abstractNum").filter_map(read).collect();
        let definition_of: HashMap<_, _> =
            numbering.all("num").filter_map(|list| list.get("numId").zip(list.value("abstractNumId"))).collect();
        let list = |list: Node<'a, 'a>| {
            let own = list.value("abstractNumId")?;
            // A definition may only point to a list style, whose own definition has the levels.
            let linked = styles.named(definitions.get(own)?.1).list.and_then(|id| definition_of.get(id));
            let definition = linked.copied().unwrap_or(own);
            let (mut levels, mut fresh) = (definitions.get(definition)?.0, [false; LEVELS]);
            for change in list.all("lvlOverride") {
                change.all("lvl").for_each(|level| set_level(&mut levels, level));
                if let Some((index, start)) = level_index(change).zip(change.number::<i32>("startOverride")) {
                    (levels[index].start, fresh[index]) = (start.into(), true);
                }
            }
            Some((list.get("numId")?, List { definition, levels, fresh }))
        };
        Self { lists: numbering.all("num").filter_map(list).collect(), counts: HashMap::new() }
    }

    /// Counts one paragraph, and gives its level and its number as Word shows it.
    pub fn next(&mut self, list: &str, level: Option<usize>, style: Option<&str>) -> Option<Number<'a>> {
        let list = self.lists.get_mut(list)?;
        let by_style = || list.levels.iter().position(|level| style.is_some() && level.style == style);
        let index = level.or_else(by_style).unwrap_or(0).min(LEVELS - 1);
        let counts = self.counts.entry(list.definition).or_default();
        for (other, ((count, level), fresh)) in counts.iter_mut().zip(&list.levels).zip(&mut list.fresh).enumerate() {
            if other > index {
                *count = count.filter(|_| level.restart.is_some_and(|after| index >= after));
            } else if std::mem::take(fresh) || count.is_none() {
                *count = Some(level.start);
            } else if other == index {
                *count = count.map(|count| count + 1);
            }
        }
        let own = list.levels[index];
        if own.format == "bullet" {
            return Some(Number { level: index as u8, text: "•".into(), properties: own.properties });
        }
        let mut number: String = own.pattern.chars().take(LONGEST_PATTERN).collect();
        for (other, (count, level)) in counts.iter().zip(&list.levels).enumerate() {
            let numeral =
                if own.legal && level.format != "decimalZero" { Numeral::Decimal } else { numeral(level.format) };
            let written =
                if level.format == "none" { String::new() } else { numeral.write(count.unwrap_or(level.start)) };
            number = number.replace(&format!("%{}", other + 1), &written);
        }
        Some(Number { level: index as u8, text: number, properties: own.properties })
    }
}

fn level_index(node: Node) -> Option<usize> {
    node.get("ilvl")?.parse().ok().filter(|index| *index < LEVELS)
}

fn set_level<'a>(levels: &mut [Level<'a>; LEVELS], level: Node<'a, 'a>) {
    if let Some(index) = level_index(level) {
        levels[index] = Level {
            start: level.number::<i32>("start").unwrap_or(0).into(),
            format: level.value("numFmt").unwrap_or_default(),
            pattern: level.value("lvlText").unwrap_or_default(),
            style: level.value("pStyle"),
            legal: level.switch("isLgl") == Some(true),
            restart: level.number("lvlRestart"),
            properties: level.child("rPr"),
        };
    }
}

pub fn numeral(format: &str) -> Numeral {
    match format {
        "decimalZero" => Numeral::TwoDigits,
        "lowerLetter" => Numeral::LowerLetter,
        "upperLetter" => Numeral::UpperLetter,
        "lowerRoman" => Numeral::LowerRoman,
        "upperRoman" => Numeral::UpperRoman,
        "ordinal" => Numeral::Ordinal,
        "chicago" => Numeral::Symbol,
        "cardinalText" => Numeral::Words,
        "ordinalText" => Numeral::OrdinalWords,
        "" | "bullet" | "none" | "custom" | "numberInDash" => Numeral::Decimal,
        _ if format.starts_with("decimal") => Numeral::Decimal,
        _ => Numeral::Unknown,
    }
}

/// The footnotes or the endnotes, and how far their count has come.
pub struct Notes<'a> {
    /// `None` once it has been read.
    unread: HashMap<&'a str, Option<Node<'a, 'a>>>,
    /// The name of the element that says how they are numbered.
    properties: &'static str,
    numeral: Numeral,
    next: i64,
}

impl<'a> Notes<'a> {
    pub fn of(part: Node<'a, 'a>, properties: &'static str, numeral: Numeral) -> Self {
        let unread = part.children().filter_map(|note| Some((note.get("id")?, Some(note)))).collect();
        Self { unread, properties, numeral, next: 1 }
    }

    /// Takes up the numbering that the settings, or a section that now begins, ask for.
    pub fn follow(&mut self, owner: Node, is_first: bool) {
        let Some(properties) = owner.child(self.properties) else { return };
        self.numeral = properties.value("numFmt").map_or(self.numeral, numeral);
        let restarts = properties.value("numRestart") == Some("eachSect");
        let start = properties.number::<i32>("numStart").filter(|_| is_first || restarts);
        self.next = start.or(restarts.then_some(1)).map_or(self.next, i64::from);
    }

    pub fn next_label(&mut self) -> String {
        self.next += 1;
        self.numeral.write(self.next - 1)
    }

    /// A note is read once, however often it is called.
    pub fn take(&mut self, id: &str) -> Result<Option<Node<'a, 'a>>, Error> {
        Ok(self.unread.get_mut(id).ok_or_else(|| damaged("one of its notes is missing"))?.take())
    }
}
