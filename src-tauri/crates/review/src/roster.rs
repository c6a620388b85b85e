//! Every citation that a matter had on some day, in order. It shows which of today's are untouched, so that a removed
//! citation's history never passes to its look-alike.

use std::collections::HashMap;

use model::{Contents, Fingerprint, Part, Wording};

#[derive(Debug, PartialEq)]
pub struct Roster {
    pub(crate) sha256: String,
    pub(crate) lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    /// [`Wording::key`].
    pub key: u64,
    /// Equal for the citations of one paragraph. A table has none, and gives 0.
    pub paragraph: u64,
}

impl Roster {
    pub fn of(contents: &Contents) -> Self {
        let line = |citation: &model::Citation| Line {
            key: citation.wording.key(),
            paragraph: citation.unit().map_or(0, |unit| Wording::of([(Part::Row, Some(unit.unit_id.as_str()))]).key()),
        };
        Self::new(contents.citations().map(line).collect())
    }

    pub(crate) fn new(lines: Vec<Line>) -> Self {
        let mut roster = Self { sha256: String::new(), lines };
        roster.sha256 = Fingerprint::of(&roster.to_bytes()).sha256;
        roster
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.lines.iter().flat_map(|line| [line.key, line.paragraph]).flat_map(u64::to_be_bytes).collect()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let (numbers, _) = bytes.as_chunks::<8>();
        let line = |[key, paragraph]: &[[u8; 8]; 2]| Line {
            key: u64::from_be_bytes(*key),
            paragraph: u64::from_be_bytes(*paragraph),
        };
        Self::new(numbers.as_chunks::<2>().0.iter().map(line).collect())
    }

    /// For each of its places, that of the same wording in `today`.
    pub(crate) fn untouched_in(&self, today: &Self) -> Vec<Option<usize>> {
        if self.sha256 == today.sha256 {
            return (0..self.lines.len()).map(Some).collect();
        }
        let (mut places, mut todays) = (vec![None; self.lines.len()], today.places_by_key());
        for (key, mut earlier) in self.places_by_key() {
            let mut later = todays.remove(&key).unwrap_or_default();
            // Paragraphs are numbered afresh when one is added, so their numbers only say which twin came or went.
            let skipped = usize::from(earlier.len() == later.len());
            for clue in Clue::ALL.into_iter().skip(skipped) {
                let mut waiting: HashMap<_, Vec<usize>> = HashMap::new();
                for place in later.drain(..).rev() {
                    waiting.entry(today.clue(clue, place)).or_default().push(place);
                }
                for &place in &earlier {
                    places[place] = waiting.get_mut(&self.clue(clue, place)).and_then(Vec::pop);
                }
                earlier.retain(|place| places[*place].is_none());
                later = waiting.into_values().flatten().collect();
                later.sort_unstable();
            }
        }
        places
    }

    /// Whether at least half of its citations are in `other`.
    pub(crate) fn is_mostly_in(&self, other: &Self) -> bool {
        2 * self.untouched_in(other).iter().flatten().count() >= self.lines.len().max(1)
    }

    pub(crate) fn places_by_key(&self) -> HashMap<u64, Vec<usize>> {
        let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
        for (place, line) in self.lines.iter().enumerate() {
            places.entry(line.key).or_default().push(place);
        }
        places
    }

    fn clue(&self, clue: Clue, place: usize) -> [Option<u64>; 2] {
        let key = |place: Option<usize>| Some(self.lines.get(place?)?.key);
        let (before, after) = (key(place.checked_sub(1)), key(Some(place + 1)));
        let paragraph = self.lines.get(place).map_or(0, |line| line.paragraph);
        match clue {
            Clue::Paragraph if paragraph != 0 => [Some(paragraph), None],
            Clue::Paragraph | Clue::BothNeighbours => [before, after],
            Clue::Before => [before, None],
            Clue::After => [None, after],
            Clue::Order => [None, None],
        }
    }
}

/// What tells apart citations that are worded exactly alike, the surest first.
#[derive(Clone, Copy)]
enum Clue {
    Paragraph,
    BothNeighbours,
    Before,
    After,
    Order,
}

impl Clue {
    const ALL: [Self; 5] = [Self::Paragraph, Self::BothNeighbours, Self::Before, Self::After, Self::Order];
}
