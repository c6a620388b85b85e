//! Which court decided a case, as far as is needed to tell it from the court above or below.

use super::Pattern;
use super::words::{bare, numbers};
use crate::Authority;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Court {
    Supreme,
    /// 12 is the District of Columbia's, and 13 the Federal Circuit.
    Circuit(Option<u32>),
    District,
    StateHighest,
    StateAppeals,
    /// A state's, at a level that is not known.
    State,
}

const CIRCUITS: [&str; 13] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "columbia", "federal",
];

impl Court {
    pub fn cited(authority: &Authority) -> Option<Self> {
        static DISTRICT: Pattern = Pattern::new(r"^(?:Bankr\. ?)?(?:[NSEWMC]\. ?)?D\.(?: ?[A-BD-Z]| ?C[a-z])");
        let written = authority.court.as_deref().unwrap_or_default();
        let court = bare(written);
        if court.contains("cir") && !court.contains("ct") {
            let named = [("dc", 12), ("fed", 13)].into_iter().find(|(name, _)| court.starts_with(name));
            return Some(Self::Circuit(named.map(|it| it.1).or(numbers(written).first().copied())));
        }
        if DISTRICT.is_in(written) {
            return Some(Self::District);
        }
        match authority.cites.iter().find_map(|cite| Self::of_reporter(&cite.reporter)) {
            Some(Self::State) | None if court.contains("app") => Some(Self::StateAppeals),
            // A state's name alone means its highest court.
            Some(Self::State)
                if !court.is_empty() && !court.contains("ct") && !court.contains("super") && !court.contains("ch") =>
            {
                Some(Self::StateHighest)
            }
            None if court == "us" => Some(Self::Supreme),
            court => court,
        }
    }

    pub fn of_reporter(reporter: &str) -> Option<Self> {
        match family(reporter).as_str() {
            "us" | "sct" | "led" | "uslexis" | "wall" | "how" | "pet" | "wheat" | "cranch" | "dall" => {
                Some(Self::Supreme)
            }
            "f" | "fappx" | "usapplexis" => Some(Self::Circuit(None)),
            "fsupp" | "frd" | "usdistlexis" => Some(Self::District),
            "calapp" | "ad" | "illapp" | "washapp" | "wnapp" | "michapp" | "ohioapp" | "ncapp" | "gaapp" => {
                Some(Self::StateAppeals)
            }
            "cal" | "ny" | "ill" | "wash" | "wn" | "mich" | "ohiost" | "nc" | "ga" => Some(Self::StateHighest),
            "a" | "p" | "ne" | "nw" | "se" | "sw" | "so" | "calrptr" | "nys" => Some(Self::State),
            _ => None,
        }
    }

    /// From a line of a caption, with the line after it.
    pub fn named(line: &str, next: &str) -> Option<Self> {
        static BELOW: Pattern =
            Pattern::new(r"(?i)\b(?:certiorari|appeals? from|error to|on appeal|petition|review of)\b");
        let name = bare(line);
        if !name.contains("court") || BELOW.is_in(line) {
            return None;
        }
        let both = format!("{name}{}", bare(next));
        let has = |words: &str| name.contains(words);
        if has("supremecourtoftheunitedstates")
            || has("supremecourtofunitedstates")
            || has("ussupremecourt")
            || has("unitedstatessupremecourt")
        {
            Some(Self::Supreme)
        } else if has("courtofappeals") && (has("unitedstates") || has("circuit")) {
            let number = (1..).zip(CIRCUITS).find(|(_, name)| both.contains(&format!("{name}circuit")));
            Some(Self::Circuit(number.map(|it| it.0)))
        } else if has("unitedstatesdistrictcourt") || has("usdistrictcourt") {
            Some(Self::District)
        } else if ["newyork", "maryland", "columbia", "westvirginia", "criminal"].iter().any(|it| both.contains(it)) {
            // Their courts' names do not tell their rank.
            None
        } else if has("courtofappeal") || has("appellatecourt") {
            Some(Self::StateAppeals).filter(|_| !both.contains("circuit"))
        } else if has("supremecourtof") && !both.contains("unitedstates") && !both.contains("appellate") {
            Some(Self::StateHighest)
        } else {
            None
        }
    }

    pub fn may_be(self, other: Self) -> bool {
        match (self, other) {
            (Self::Circuit(Some(one)), Self::Circuit(Some(other))) => one == other,
            (Self::Circuit(_), Self::Circuit(_)) => true,
            (Self::State, Self::StateHighest | Self::StateAppeals)
            | (Self::StateHighest | Self::StateAppeals, Self::State) => true,
            _ => self == other,
        }
    }

    /// Whether its decisions are paged in one reporter only.
    pub fn has_one_reporter(self) -> bool {
        matches!(self, Self::Circuit(_) | Self::District)
    }
}

/// A reporter without its series: "f" for F.2d and F.3d. No decision is in two of them.
pub(super) fn family(reporter: &str) -> String {
    bare(reporter).chars().take_while(|ch| !ch.is_ascii_digit()).collect()
}
