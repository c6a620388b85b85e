//! Whether two ways of writing a case's name mean the same parties.

use super::Pattern;
use super::words::{SHORT, Word, is_listed, words};

/// No part of a name.
const NOISE: &str = "a al an and appellant appellants appellee appellees co companies company corp corporation dba \
    defendant defendants et etc ex for in inc incorporated jr limited llc llp lp ltd matter na of on parte pc petitioner \
    petitioners plaintiff plaintiffs plc re rel respondent respondents sr the to ux vir";
/// Parties to thousands of cases.
const SOVEREIGN: &str = "america commonwealth government people state states united us usa";
const STATES: &str = "alabama alaska arizona arkansas california carolina colorado columbia connecticut dakota delaware \
    florida georgia hampshire hawaii idaho illinois indiana iowa island jersey kansas kentucky louisiana maine maryland \
    massachusetts mexico michigan minnesota mississippi missouri montana nebraska nevada new north ohio oklahoma oregon \
    pennsylvania puerto rhode rico south tennessee texas utah vermont virginia washington west wisconsin wyoming york";
/// Words that many unrelated parties share.
const COMMON: &str = "administration administrator agency american association attorney authority bank board bureau \
    center central city college commission commissioner committee corrections council county court department \
    director district doe education electric employees enterprises estate federal financial first foundation fund \
    general governor group health holdings hospital industries insurance internal international life local \
    manufacturing medical mutual national office power products public railroad railway revenue school secretary \
    service services superintendent superior supreme system systems technologies town township trust union university \
    village warden";

pub(super) static VERSUS: Pattern =
    Pattern::new(r"(?:^|[\s,_–—-])(?:vs?\.?|V\.|VS\.?|Vs\.?|versus|VERSUS|- ?against ?-)(?:$|[\s,_:–—-])");
static RELATOR: Pattern = Pattern::new(r"(?i)\bex\.? rel\b\.?");

/// One side of a case.
#[derive(Clone, Debug, Default)]
pub(super) struct Party {
    words: Vec<Word>,
}

impl Party {
    pub fn new(name: &str) -> Self {
        let mut words = words(name);
        words.retain(|word| !is_listed(NOISE, &word.text));
        // A middle initial says nothing, but a party may be known by one letter, and a file may be named "O_Dale".
        if words.iter().any(|word| word.text.len() > 1) {
            words.retain(|word| word.text.len() > 1 || word.is_short || is_listed("d o", &word.text));
        }
        for word in &mut words {
            word.is_distinctive = is_rare(word);
        }
        Self { words }
    }

    /// In a caption a full stop may only end the line, and an initial could stand for any name.
    pub fn captioned(name: &str) -> Self {
        let mut party = Self::new(name);
        for word in party.words.iter_mut().filter(|word| word.is_capitals && !is_listed(SHORT, &word.text)) {
            word.is_short = false;
            word.is_distinctive = is_rare(word);
        }
        party
    }

    /// "United States ex rel. Ames" is also cited as "Ames".
    pub fn cited(name: &str) -> Self {
        let relator = RELATOR.find(name).map(|mark| Self::new(&name[mark.end()..]));
        relator.filter(|it| it.is_telling()).unwrap_or_else(|| Self::new(name))
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn is_sovereign(&self) -> bool {
        self.words.iter().all(|word| is_listed(SOVEREIGN, &word.text))
    }

    fn is_government(&self) -> bool {
        self.words.iter().all(|word| is_listed(SOVEREIGN, &word.text) || is_listed(STATES, &word.text))
    }

    /// Whether its name alone says anything of which case this is.
    pub fn is_telling(&self) -> bool {
        !self.is_government() && (self.words.len() > 1 || self.words.iter().any(is_distinctive))
    }

    /// For each word, whether the other party's name has it.
    fn found_in(&self, other: &Self) -> Vec<bool> {
        let mut found: Vec<bool> =
            self.words.iter().map(|word| other.words.iter().any(|it| word.is_like(it))).collect();
        for (at, word) in self.words.iter().enumerate() {
            found[at] |= other.spelling(word).is_some();
        }
        for run in other.words.iter().filter_map(|word| self.spelling(word)) {
            found[run].fill(true);
        }
        found
    }

    /// The words that make up another, as its initials ("NLRB") or run together ("OBannon").
    fn spelling(&self, word: &Word) -> Option<std::ops::Range<usize>> {
        let length = word.text.len();
        // A caption is all in capitals, and a file's name may have none.
        let may_be_initials = (2..=6).contains(&length) && (word.is_capitals || length >= 3);
        (0..self.words.len()).find_map(|start| {
            let rest = &self.words[start..];
            let initials = rest.iter().take(length).filter_map(|it| it.text.chars().next());
            if may_be_initials && initials.eq(word.text.chars()) {
                return Some(start..start + length.min(rest.len()));
            }
            let tail = word.text.strip_prefix(&rest[0].text)?;
            (rest.get(1)?.text == tail).then_some(start..start + 2)
        })
    }

    /// Nearly all of its words are there, and its first distinctive one.
    pub fn is_within(&self, other: &Self) -> bool {
        let found = self.found_in(other);
        let count = found.iter().filter(|it| **it).count();
        let leading = self.words.iter().position(is_distinctive);
        count > 0 && (count == found.len() || (count * 3 >= found.len() * 2 && leading.is_some_and(|at| found[at])))
    }

    /// The file may give more of a name than the brief, or less.
    fn is(&self, other: &Self) -> bool {
        if self.is_empty() || other.is_empty() {
            return false;
        }
        // "State v. Ames" is "Ohio v. Ames" in another court's reports.
        let is_state =
            |party: &Self| matches!(&party.words[..], [one] if is_listed("commonwealth people state", &one.text));
        let names_state = |party: &Self| party.words.iter().any(|word| is_listed(STATES, &word.text));
        self.is_within(other)
            || (other.is_within(self) && (other.is_telling() || self.is_government()))
            || (is_state(self) && names_state(other))
            || (is_state(other) && names_state(self))
    }

    pub fn is_recognisable_in(&self, other: &Self) -> bool {
        let is_there = |word: &Word| {
            let shortens = |short: &Word, long: &Word| {
                short.text.len() >= 4 && long.text.starts_with(&short.text) && short.is_short
            };
            other.spelling(word).is_some_and(|_| word.is_capitals || word.text.len() > 6)
                || other.words.iter().any(|it| word.is_spelled_like(it) || shortens(word, it) || shortens(it, word))
        };
        self.words.iter().filter(|word| is_distinctive(word)).any(is_there)
            || (self.is_telling() && self.is_within(other))
    }

    /// Under which a cited party is indexed.
    pub fn keys(&self) -> Vec<String> {
        let words = self.words.iter().filter(|word| !is_listed(SOVEREIGN, &word.text));
        let has_distinctive = self.words.iter().any(is_distinctive);
        words.filter(|word| !has_distinctive || is_distinctive(word)).map(|word| beginning(&word.text, 3)).collect()
    }

    /// Every key that a party which it names could have.
    pub fn lookups(&self) -> Vec<String> {
        let initials: Vec<char> = self.words.iter().filter_map(|word| word.text.chars().next()).collect();
        let mut keys: Vec<String> =
            [2, 3].iter().flat_map(|&size| initials.windows(size)).map(String::from_iter).collect();
        keys.extend(self.words.iter().flat_map(|word| [beginning(&word.text, 2), beginning(&word.text, 3)]));
        keys.extend(self.words.windows(2).map(|pair| beginning(&format!("{}{}", pair[0].text, pair[1].text), 3)));
        keys
    }
}

fn beginning(word: &str, letters: usize) -> String {
    word.chars().take(letters).collect()
}

fn is_distinctive(word: &Word) -> bool {
    word.is_distinctive
}

fn is_rare(word: &Word) -> bool {
    let is_common = |listed: &str| word.is_like(&Word { text: listed.to_owned(), ..Word::default() });
    let initial = word.text.chars().next().unwrap_or(' ');
    let mut listed = [SOVEREIGN, STATES, COMMON].into_iter().flat_map(|list| list.split(' '));
    word.text.len() > 1 && !listed.any(|it| it.starts_with(initial) && is_common(it))
}

/// A case's name as a file gives it.
#[derive(Clone, Debug)]
pub(super) struct Title {
    pub written: String,
    /// Two, or one for "In re Ames" and for a file named "Ames".
    pub sides: Vec<Party>,
}

/// The weakest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// One side is the same and the other is not, as when an official has been succeeded.
    OneSide,
    /// The only name that the brief or the file gives is one of the other's two.
    Short,
    Reversed,
    Same,
}

impl Title {
    pub fn new(left: &str, right: Option<&str>) -> Self {
        let written =
            right.map_or_else(|| left.trim().to_owned(), |right| format!("{} v. {}", left.trim(), right.trim()));
        Self { written, sides: [Some(left), right].into_iter().flatten().map(Party::captioned).collect() }
    }

    pub fn of_file_name(stem: &str) -> Self {
        static LOST_APOSTROPHE: Pattern = Pattern::new(r"(\w)_(s|t|n|l|r|y)(_|$)");
        static CAPITAL: Pattern = Pattern::new(r"[ _-]V[ _-]");
        let name = LOST_APOSTROPHE.regex().map_or(stem.into(), |it| it.replace_all(stem, "$1'$2$3"));
        let mut title = match VERSUS.find(&name).or_else(|| CAPITAL.find(&name)) {
            Some(mark) => Self::new(&name[..mark.start()], Some(&name[mark.end()..])),
            None => Self::new(&name, None),
        };
        for side in &mut title.sides {
            // Numbers that order the files, years and citations.
            if side.words.iter().any(|word| !word.text.starts_with(|ch: char| ch.is_ascii_digit())) {
                side.words.retain(|word| !word.text.chars().all(|ch| ch.is_ascii_digit()));
            }
        }
        // A long name was probably cut off.
        if let Some(last) = title.sides.last_mut().and_then(|side| side.words.last_mut()) {
            last.is_short |= stem.len() >= 40;
        }
        title
    }

    pub fn likeness(&self, cited: &[Party]) -> Likeness {
        if cited.iter().all(Party::is_sovereign) {
            return Likeness::None;
        }
        let is_shared = |one: &Party| one.is_telling() && self.sides.iter().any(|side| one.is(side));
        match (cited, &self.sides[..]) {
            ([a, b], [left, right]) if a.is(left) && b.is(right) => Likeness::Same,
            ([a, b], [left, right]) if a.is(right) && b.is(left) => Likeness::Reversed,
            ([a, b], [only]) if a.is_within(only) && b.is_within(only) => Likeness::Reversed,
            ([one], [_]) if is_shared(one) => Likeness::Same,
            _ if !cited.iter().any(is_shared) => Likeness::None,
            ([_, _], [_, _]) => Likeness::OneSide,
            _ => Likeness::Short,
        }
    }

    pub fn has_a_party_of(&self, cited: &[Party]) -> bool {
        self.likeness(cited) >= Likeness::Reversed
            || cited.iter().any(|party| self.sides.iter().any(|side| party.is_recognisable_in(side)))
    }
}
