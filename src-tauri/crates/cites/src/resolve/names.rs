//! Which authorities a short name may mean.

use std::collections::HashMap;

use crate::table::key;
use crate::words::is_among;

/// They tell no case from another.
const COMMON: &str = "v vs in re ex parte rel matter of the and for et al inc llc ltd co corp lp llp company corporation \
    united states us state people commonwealth city county";
/// They begin many names, but alone they are ordinary words.
const ORDINARY: &str = "court district board department secretary commissioner director national federal american general \
    first new bank union school university council committee office attorney government congress president justice act";
/// Of the cases that share a word, only so many are compared, which keeps the time linear.
const MOST_SHARING: usize = 48;

#[derive(Default)]
pub(super) struct Names {
    by_word: HashMap<String, Vec<usize>>,
    aliases: HashMap<String, Vec<usize>>,
    authors: HashMap<String, Vec<usize>>,
    /// Each party's telling words, without the parties that have none.
    parties: HashMap<usize, Vec<Vec<String>>>,
}

pub(super) fn telling_words(name: &str) -> Vec<String> {
    let words = name.split([' ', '-', '–', '/']).map(|word| key(word.trim_end_matches("’s").trim_end_matches("'s")));
    words.filter(|word| !word.is_empty() && !is_among(COMMON, word)).collect()
}

/// One may be the other's abbreviation: "Nat'l" and "National".
pub(super) fn is_same_word(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let mut letters = long.chars();
    short == long
        || short.len() > 1
            && short.chars().next() == long.chars().next()
            && short.chars().all(|ch| letters.any(|it| it == ch))
}

fn note(list: &mut Vec<usize>, authority: usize) {
    if list.len() < MOST_SHARING && !list.contains(&authority) {
        list.push(authority);
    }
}

impl Names {
    pub fn add_party(&mut self, authority: usize, party: &str) {
        let words = telling_words(party);
        for word in &words {
            note(self.by_word.entry(word.clone()).or_default(), authority);
        }
        let parties = self.parties.entry(authority).or_default();
        if !words.is_empty() && parties.len() < 8 && !parties.contains(&words) {
            parties.push(words);
        }
    }

    pub fn add_alias(&mut self, authority: usize, alias: &str) {
        note(self.aliases.entry(key(alias)).or_default(), authority);
    }

    pub fn add_author(&mut self, authority: usize, author: &str) {
        note(self.authors.entry(key(author)).or_default(), authority);
    }

    pub fn by_author(&self, author: &str) -> Vec<usize> {
        self.authors.get(&key(author)).cloned().unwrap_or_default()
    }

    pub fn defined(&self, name: &str) -> Option<&Vec<usize>> {
        self.aliases.get(&key(name))
    }

    /// Whether a case could be called by this word alone: it begins or ends a party's name.
    pub fn is_short_name(&self, word: &str) -> bool {
        let word = key(word);
        let sharing = self.by_word.get(&word).into_iter().flatten();
        self.aliases.contains_key(&word) || sharing.into_iter().any(|it| self.rank(*it, &word) < 3)
    }

    pub fn is_ordinary(name: &str) -> bool {
        telling_words(name).iter().all(|word| is_among(ORDINARY, word))
    }

    /// Whether a name is more than some word from the middle of this case's.
    pub fn is_usual(&self, authority: usize, name: &str) -> bool {
        self.defined(name).is_some() || telling_words(name).iter().any(|word| self.rank(authority, word) < 2)
    }

    /// Lower where the word is the more likely to be the case's short name.
    fn rank(&self, authority: usize, word: &str) -> usize {
        let parties = self.parties.get(&authority).map_or(&[][..], Vec::as_slice);
        let is = |it: Option<&String>| it.is_some_and(|it| it == word);
        match parties.iter().position(|party| is(party.first())) {
            Some(place) => place.min(1),
            None if parties.iter().any(|party| party.len() == 2 && is(party.last())) => 2,
            None => 3,
        }
    }

    /// The likeliest first. Those that only share a word count where there is no better.
    pub fn meant_by(&self, name: &str) -> Vec<usize> {
        if let Some(defined) = self.defined(name) {
            return defined.clone();
        }
        let mut words = telling_words(name);
        if words.len() > 1 && words.last().is_some_and(|last| matches!(&**last, "i" | "ii" | "iii" | "iv")) {
            words.pop();
        }
        let mut meant = self.having(&words);
        // The second party may be given by its initials, and a word before the name may have been taken for part of it.
        if let Some((first, _)) = name.split_once(" v. ").filter(|_| meant.is_empty()) {
            meant = self.having(&telling_words(first));
        } else if meant.is_empty() && words.len() > 1 {
            meant = self.having(&words[1..]);
            meant.retain(|it| self.rank(*it, &words[1]) == 0);
        }
        meant
    }

    fn having(&self, words: &[String]) -> Vec<usize> {
        let Some(first) = words.first() else { return Vec::new() };
        let mut having = self.by_word.get(first).cloned().unwrap_or_default();
        having.retain(|authority| {
            let own = || self.parties.get(authority).into_iter().flatten().flatten();
            words[1..].iter().all(|word| own().any(|it| is_same_word(it, word)))
        });
        having.sort_by_key(|it| self.rank(*it, first));
        if having.first().is_some_and(|best| self.rank(*best, first) < 2) {
            having.retain(|it| self.rank(*it, first) < 2);
        }
        having
    }
}
