//! Finds, in the brief's own file, words that were read from it or from a copy of it.
//!
//! The two texts differ in spaces, hyphens, list numbers and the style of their marks, so only the other characters are
//! compared. Words that recur are told apart by what stands around them, and failing that by their order.

use std::ops::Range;

/// How many characters on each side are compared.
const CONTEXT: usize = 400;
/// Words are not taken as the same ones unless so many characters agree, theirs and their neighbours' together.
const LEAST_AGREEMENT: usize = 24;

/// A text's telling characters, each with where it came from.
#[derive(Debug)]
pub struct Letters<T> {
    letters: String,
    /// For each byte of `letters`.
    origins: Vec<T>,
}

impl<T> Default for Letters<T> {
    fn default() -> Self {
        Self { letters: String::new(), origins: Vec::new() }
    }
}

/// None for a character that copies of one text do not keep alike.
pub(crate) fn folded(character: char) -> Option<char> {
    match character {
        '-'
        | '\u{2010}'..='\u{2015}'
        | '\u{ad}'
        | '*'
        | '_'
        | '\\'
        | '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{feff}' => None,
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        _ if character.is_whitespace() => None,
        _ => Some(character),
    }
}

impl<T: Clone> Letters<T> {
    pub fn push(&mut self, character: char, origin: T) {
        if let Some(letter) = folded(character) {
            self.letters.push(letter);
            self.origins.resize(self.letters.len(), origin);
        }
    }

    pub(crate) fn origin(&self, letter: usize) -> Option<&T> {
        self.origins.get(letter)
    }

    /// Where each character came from of the first of these stretches of `read` that is found here.
    pub fn origins_of(&self, read: &Letters<usize>, stretches: &[Range<usize>]) -> Option<&[T]> {
        let found = stretches.iter().find_map(|bytes| self.find(read, read.letters_in(bytes)))?;
        self.origins.get(found)
    }

    /// None where these letters of `read` are not here, or could be in more than one place.
    pub(crate) fn find(&self, read: &Letters<usize>, letters: Range<usize>) -> Option<Range<usize>> {
        let (own, theirs) = (self.letters.as_bytes(), read.letters.as_bytes());
        let sought = theirs.get(letters.clone()).filter(|sought| !sought.is_empty())?;
        let (before, after) = (&theirs[..letters.start], &theirs[letters.end..]);
        let agreement = |start: usize| {
            let left = agreeing(own[..start].iter().rev(), before.iter().rev());
            (left, agreeing(own[start + sought.len()..].iter(), after.iter()))
        };
        let (left, right) = starts(own, sought).map(agreement).max_by_key(|(left, right)| left + right)?;
        let widest = &theirs[letters.start - left..letters.end + right];
        if widest.len() < LEAST_AGREEMENT.min(theirs.len()) {
            return None;
        }
        let (here, there): (Vec<_>, Vec<_>) = (starts(own, widest).collect(), starts(theirs, widest).collect());
        let nth =
            there.iter().position(|start| *start == letters.start - left).filter(|_| here.len() == there.len())?;
        let start = here[nth] + left;
        Some(start..start + sought.len())
    }
}

impl Letters<usize> {
    /// Each character's origin is its first byte.
    pub fn of(text: &str) -> Self {
        let mut wording = Self::default();
        text.char_indices().for_each(|(at, character)| wording.push(character, at));
        wording
    }

    pub(crate) fn letters_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let letter = |byte: usize| self.origins.partition_point(|origin| *origin < byte);
        letter(bytes.start)..letter(bytes.end)
    }

    /// The bytes of `text`, which this was made from, of each place that has these words.
    pub fn occurrences(&self, text: &str, words: &str) -> Vec<Range<usize>> {
        let sought = Self::of(words).letters;
        if sought.is_empty() {
            return Vec::new();
        }
        let bytes = |start: usize| {
            let last = self.origins[start + sought.len() - 1];
            self.origins[start]..text.ceil_char_boundary(last + 1)
        };
        starts(self.letters.as_bytes(), sought.as_bytes()).map(bytes).collect()
    }
}

fn agreeing<'a>(one: impl Iterator<Item = &'a u8>, other: impl Iterator<Item = &'a u8>) -> usize {
    one.zip(other).take(CONTEXT).take_while(|(one, other)| one == other).count()
}

/// Overlapping ones too, since a stretch with its neighbours may overlap the next like it.
fn starts<'a>(text: &'a [u8], sought: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let (finder, mut from) = (memchr::memmem::Finder::new(sought), 0);
    std::iter::from_fn(move || {
        let start = from + finder.find(text.get(from..)?)?;
        from = start + 1;
        Some(start)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words meant stand between « and », in the file too unless they must not be found.
    #[track_caller]
    fn check(read: &str, file: &str) {
        let parted = |text: &str| {
            let marked = text.find('«').zip(text.find('»')).map(|(start, end)| start..end - '«'.len_utf8());
            (text.replace(['«', '»'], ""), marked)
        };
        let ((read, meant), (file, expected)) = (parted(read), parted(file));
        let wording = Letters::of(&file);
        let origins = wording.origins_of(&Letters::of(&read), &[meant.unwrap()]);
        assert_eq!(origins.map(|origins| origins[0]..origins[origins.len() - 1] + 1), expected);
    }

    #[test]
    fn marks_spaces_and_hyphens_may_differ() {
        check("It was \"well known.\" «*Ash*, 1 U.S. at 3-4».", "It was “well-known.”  «Ash, 1 U. S. at 3–4».");
    }

    #[test]
    fn words_that_recur_are_told_by_their_neighbours_or_their_order() {
        check(
            "The rent was due. Id. at 5. Notice came by post. «Id. at 5.»",
            "Notice came by post. «Id. at 5.» The rent was due. Id. at 5.",
        );
        let same = "The same again. Id. at 5. ".repeat(60);
        check(
            &format!("{same}The same again. «Id. at 5.» {same}"),
            &format!("1. {same}The same again. «Id. at 5.» {same}"),
        );
    }

    #[test]
    fn words_are_not_placed_in_doubt() {
        check("The rent was due on the first. «Id. at 5.»", "Notice came by post? Id. at 5.");
        check(
            "A. The rent was due on the first. «Id. at 5.»",
            &"B: The rent was due on the first. Id. at 5.".repeat(2),
        );
    }
}
