//! A quotation read into the words it keeps and the marks that change them.

use std::ops::Range;

use crate::omissions::Declared;
use crate::tokens::{Token, count_words, tokens};

/// An ellipsis may pass over a long paragraph. Parts further apart are separate quotations.
const ELLIPSIS_WORDS: usize = 150;
/// A bracket may stand for a long name or phrase.
const BRACKET_WORDS: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Role {
    Kept,
    /// A word with a bracket in it. These pieces of it are kept, and a bracket stands between each two.
    Partial(Vec<String>),
    /// Wholly in brackets.
    Supplied,
    Ellipsis,
}

/// Neighbouring ellipses and brackets, which together stand for one stretch of the source.
#[derive(Debug, Clone)]
pub(crate) struct Gap {
    pub tokens: Range<usize>,
    pub elides: bool,
    /// The most words that it may hide.
    pub reach: usize,
}

#[derive(Debug, Clone)]
pub struct Quotation {
    pub(crate) text: String,
    pub(crate) tokens: Vec<Token>,
    pub(crate) roles: Vec<Role>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) declared: Declared,
}

impl Quotation {
    /// `citation` is what follows the quotation, in which "(cleaned up)" and the like are sought.
    pub fn new(words: &str, citation: &str) -> Self {
        let text = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut tokens = tokens(&text);
        let mut roles = bracket_roles(&tokens);
        mark_ellipses(&tokens, &mut roles);
        if roles.last() == Some(&Role::Kept) && tokens.last().is_some_and(|last| last.is_one_of(",.")) {
            tokens.pop();
            roles.pop();
        }
        let gaps = gaps(&tokens, &roles);
        Self { text, tokens, roles, gaps, declared: Declared::read(citation) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// How many of its words are said to be the source's.
    pub(crate) fn kept_words(&self) -> usize {
        let is_kept = |role: &Role| matches!(role, Role::Kept | Role::Partial(_));
        self.tokens.iter().zip(&self.roles).filter(|(token, role)| token.is_word() && is_kept(role)).count()
    }

    pub(crate) fn gap_at(&self, token: usize) -> Option<&Gap> {
        self.gaps.binary_search_by_key(&token, |gap| gap.tokens.start).ok().and_then(|index| self.gaps.get(index))
    }

    pub(crate) fn part(&self, range: Range<usize>) -> &[Token] {
        self.tokens.get(range).unwrap_or_default()
    }

    /// The exact characters of these tokens.
    pub(crate) fn wording(&self, range: Range<usize>) -> &str {
        let part = self.part(range);
        let span = part.first().zip(part.last()).map(|(first, last)| first.span.start..last.span.end);
        span.and_then(|span| self.text.get(span)).unwrap_or_default()
    }

    /// The runs of tokens that no mark touches.
    pub(crate) fn runs(&self) -> Vec<Range<usize>> {
        runs_where(&self.roles, |role| *role == Role::Kept)
    }

    /// The most words of the source that these tokens can stand for.
    pub(crate) fn reach(&self, range: Range<usize>) -> usize {
        let hidden: usize = self.gaps.iter().filter(|gap| range.contains(&gap.tokens.start)).map(|gap| gap.reach).sum();
        let undeclared = if self.declared.citations { ELLIPSIS_WORDS } else { 0 };
        count_words(self.part(range)) + (hidden + undeclared).min(8 * ELLIPSIS_WORDS)
    }
}

fn runs_where<T>(items: &[T], holds: impl Fn(&T) -> bool) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut runs = Vec::new();
    for run in items.chunk_by(|one, next| holds(one) == holds(next)) {
        if run.first().is_some_and(&holds) {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}

fn bracket_roles(tokens: &[Token]) -> Vec<Role> {
    // A bracket that never closes marks nothing, and must not excuse the words after it.
    let closed = tokens.iter().rposition(|token| token.key.contains(']')).map_or(0, |last| last + 1);
    let mut inside = false;
    let role = |(index, token): (usize, &Token)| {
        if index >= closed {
            return Role::Kept;
        }
        let began_inside = inside;
        let mut pieces = vec![String::new(); 1 + usize::from(inside)];
        for c in token.key.to_lowercase().chars() {
            match (c, inside) {
                ('[', false) => {
                    inside = true;
                    pieces.push(String::new());
                }
                (']', true) => inside = false,
                (_, true) => {}
                (_, false) => pieces.last_mut().into_iter().for_each(|piece| piece.push(c)),
            }
        }
        match pieces.concat().as_str() {
            _ if pieces.len() == 1 => Role::Kept,
            "" | "'s" => Role::Supplied,
            "s" if began_inside || token.key.ends_with("']s") => Role::Supplied,
            _ => Role::Partial(pieces),
        }
    };
    tokens.iter().enumerate().map(role).collect()
}

fn mark_ellipses(tokens: &[Token], roles: &mut [Role]) {
    for mark in ['.', '*'] {
        for run in runs_where(tokens, |token| token.key.chars().all(|c| c == mark)) {
            let dots: usize = tokens.get(run.clone()).unwrap_or_default().iter().map(|token| token.key.len()).sum();
            if dots < 3 {
                continue;
            }
            // Punctuation beside an ellipsis serves the new sentence, and may come from either side of the cut.
            let joins = |index: &usize| tokens.get(*index).is_some_and(|token| token.is_one_of(".,;:"));
            let start = run.start.checked_sub(1).filter(joins).unwrap_or(run.start);
            let end = Some(run.end).filter(joins).map_or(run.end, |index| index + 1);
            roles.get_mut(start..end).unwrap_or_default().fill(Role::Ellipsis);
        }
    }
}

fn gaps(tokens: &[Token], roles: &[Role]) -> Vec<Gap> {
    let gap = |range: Range<usize>| {
        let words = tokens.get(range.clone()).unwrap_or_default().iter().filter(|token| token.is_word());
        let words: Vec<&str> = words.map(|token| token.word.as_str()).collect();
        let elides = roles.get(range.clone()).unwrap_or_default().contains(&Role::Ellipsis)
            || matches!(words.as_slice(), [.., "omitted"] | ["citation" | "citations"]);
        let reach = match words.as_slice() {
            _ if elides => ELLIPSIS_WORDS,
            ["sic"] | ["emphasis", ..] => 0,
            _ => BRACKET_WORDS,
        };
        Gap { tokens: range, elides, reach }
    };
    runs_where(roles, |role| matches!(role, Role::Supplied | Role::Ellipsis)).into_iter().map(gap).collect()
}
