//! Which characters count as the same.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

pub(crate) const SOFT_HYPHEN: char = '\u{AD}';

/// What a search may overlook, beyond layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Folding {
    /// Curly or straight, single or double.
    pub quote_style: bool,
    /// Dashes of any length, and `…` for three points.
    pub dash_style: bool,
    pub footnote_calls: bool,
    /// Quotation marks that only one side has.
    pub drop_quotes: bool,
    /// Unicode compatibility forms, other than superscripts.
    pub compatibility: bool,
    pub case: bool,
}

impl Folding {
    pub const NONE: Self = Self {
        quote_style: false,
        dash_style: false,
        footnote_calls: false,
        drop_quotes: false,
        compatibility: false,
        case: false,
    };
    pub const TYPOGRAPHY: Self = Self { quote_style: true, dash_style: true, footnote_calls: true, ..Self::NONE };

    /// How many characters of each side stand for the same thing, given that their first ones differ.
    pub(crate) fn reconcile(self, a: &[char], b: &[char]) -> Option<(usize, usize)> {
        self.spelled_out(a, b).or_else(|| self.spelled_out(b, a).map(|(b, a)| (a, b))).or_else(|| {
            let (&a, &b) = (a.first()?, b.first()?);
            let same = (self.quote_style && is_quote(a) && is_quote(b))
                || (self.dash_style && is_dash(a) && is_dash(b))
                || (self.case && a.to_lowercase().eq(b.to_lowercase()));
            same.then_some((1, 1))
        })
    }

    /// One character on the first side, written as several on the second.
    fn spelled_out(self, one: &[char], several: &[char]) -> Option<(usize, usize)> {
        let count = match (*one.first()?, several) {
            ('"' | '“' | '”', [a, b, ..]) if self.quote_style && a == b && is_single_quote(*a) => 2,
            ('—' | '―', ['-', '-', '-', ..]) if self.dash_style => 3,
            ('—' | '―' | '–', ['-', '-', ..]) if self.dash_style => 2,
            ('…', ['.', '.', '.', ..]) if self.dash_style => 3,
            (ch, _) if self.compatibility && !ch.is_ascii() && !is_superscript(ch) => {
                let plain: Vec<char> = ch.nfkc().collect();
                several.starts_with(&plain).then_some(plain.len())?
            }
            _ => return None,
        };
        Some((1, count))
    }
}

pub(crate) fn is_single_quote(ch: char) -> bool {
    matches!(ch, '\'' | '‘' | '’' | '‚' | '‛' | '`' | '´' | '′' | 'ʼ' | '‹' | '›')
}

pub(crate) fn is_quote(ch: char) -> bool {
    is_single_quote(ch) || matches!(ch, '"' | '“' | '”' | '„' | '‟' | '″' | '«' | '»')
}

pub(crate) fn is_dash(ch: char) -> bool {
    matches!(ch, '-' | '‒' | '–' | '—' | '―' | '−')
}

pub(crate) fn is_superscript(ch: char) -> bool {
    matches!(ch, '¹' | '²' | '³' | '⁰'..='ⁿ')
}

/// The combining form of an accent that stands by itself.
pub(crate) fn combining(accent: char) -> Option<char> {
    Some(match accent {
        '`' => '\u{300}',
        '´' => '\u{301}',
        '^' | 'ˆ' => '\u{302}',
        '~' | '˜' => '\u{303}',
        '¯' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30A}',
        '˝' => '\u{30B}',
        'ˇ' => '\u{30C}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        _ => return None,
    })
}

/// One spelling for encodings that draw the same thing. Not NFKC, under which "10²" would be "102".
#[inline]
pub(crate) fn as_drawn(ch: char, mut emit: impl FnMut(char)) {
    if ch.is_ascii() { emit(ch) } else { beyond_ascii(ch, emit) }
}

#[cold]
fn beyond_ascii(ch: char, mut emit: impl FnMut(char)) {
    match ch {
        'ﬀ'..='ﬆ' => decompose_compatible(ch, emit),
        '\u{2010}' | '\u{2011}' => emit('-'),
        SOFT_HYPHEN | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => {}
        // Nearly all that English has beyond ASCII, and looking them up is slow.
        '\u{2013}'..='\u{201D}' | '§' => emit(ch),
        _ => ch.nfc().for_each(emit),
    }
}

/// The letters and digits of a word, without case or accents: what survives every folding.
#[inline]
pub(crate) fn bare(ch: char, mut emit: impl FnMut(char)) {
    if ch.is_ascii_alphanumeric() {
        emit(ch.to_ascii_lowercase());
    } else if !ch.is_ascii() && !is_quote(ch) {
        bare_beyond_ascii(ch, emit);
    }
}

#[cold]
fn bare_beyond_ascii(ch: char, mut emit: impl FnMut(char)) {
    decompose_compatible(ch, |part| part.to_lowercase().filter(|part| part.is_alphanumeric()).for_each(&mut emit));
}

pub(crate) fn bare_word(word: &str) -> String {
    let mut letters = String::new();
    word.chars().for_each(|ch| bare(ch, |letter| letters.push(letter)));
    letters
}

/// The words being sought, without their whitespace.
#[derive(Debug, Default)]
pub(crate) struct Needle {
    pub chars: Vec<char>,
    pub space_before: Vec<bool>,
    /// A soft hyphen stood here, which may or may not have been drawn.
    pub soft_before: Vec<bool>,
}

impl Needle {
    pub fn new(words: &str) -> Self {
        let mut needle = Self::default();
        let (mut space, mut soft) = (true, false);
        for ch in words.nfc() {
            match ch {
                _ if ch.is_whitespace() => space = true,
                // The last two are how PDF libraries write a line-end hyphen.
                SOFT_HYPHEN | '\u{2}' | '\u{FFFE}' => soft = true,
                _ => as_drawn(ch, |letter| {
                    needle.chars.push(letter);
                    needle.space_before.push(std::mem::take(&mut space));
                    needle.soft_before.push(std::mem::take(&mut soft));
                }),
            }
        }
        needle
    }
}
