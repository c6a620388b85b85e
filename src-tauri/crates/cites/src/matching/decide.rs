//! Chooses each authority's file, where only one fits.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::Hash;

use super::court::family;
use super::{Basis, Fit, Matcher};
use crate::Authority;

/// No more are worth looking through.
const MOST_CANDIDATES: usize = 8;

/// One file's fits.
pub struct Assessed<C> {
    /// Equal for identical copies.
    pub content: C,
    pub fits: Vec<(usize, Fit)>,
}

/// Files are known by their places among those assessed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    pub file: Option<(usize, Basis)>,
    /// Best first.
    pub candidates: Vec<usize>,
    /// The year that the chosen file gives, where the brief gives another.
    pub other_year: Option<u16>,
    /// The chosen file's caption has only one of the two parties.
    pub lacks_a_party: bool,
    /// The file that has this citation and other parties, with the citation and its title.
    pub another_case: Option<(usize, String, Option<String>)>,
}

impl Matcher<'_> {
    /// One decision for each authority. Of identical copies, the first is chosen.
    pub fn decide<C: Eq + Hash>(&self, files: &[Assessed<C>]) -> Vec<Decision> {
        let mut by_authority = vec![Vec::new(); self.sought.len()];
        for (file, assessed) in files.iter().enumerate() {
            for (authority, fit) in &assessed.fits {
                by_authority[*authority].push((file, fit));
            }
        }
        let decide = |(authority, mut fits): (usize, Vec<(usize, &Fit)>)| {
            fits.sort_by_key(|(_, fit)| rank(fit));
            let mut seen = HashSet::new();
            fits.retain(|(file, _)| seen.insert(&files[*file].content));
            self.choose(authority, &fits, files)
        };
        by_authority.into_iter().enumerate().map(decide).collect()
    }

    fn choose<C>(&self, authority: usize, fits: &[(usize, &Fit)], files: &[Assessed<C>]) -> Decision {
        let mut decision = Decision::default();
        match fits {
            // Even a file with the cited parties is no source, for the citation is not theirs.
            [(file, Fit::AnotherCase { cite, title }), ..] => {
                decision.another_case = Some((*file, cite.clone(), title.clone()))
            }
            [(file, Fit::Is { basis, other_year, is_pinned, lacks_a_party }), rest @ ..] => {
                let has_rival =
                    rest.iter().any(|(_, fit)| matches!(fit, Fit::Is { basis: other, .. } if other == basis));
                if !has_rival && (*is_pinned || !self.is_claimed(authority, &files[*file].fits)) {
                    let (other_year, lacks_a_party) = (*other_year, *lacks_a_party);
                    return Decision { file: Some((*file, *basis)), other_year, lacks_a_party, ..decision };
                }
            }
            _ => {}
        }
        let offered = fits.iter().filter(|(_, fit)| !matches!(fit, Fit::AnotherCase { .. }));
        decision.candidates = offered.map(|(file, _)| *file).take(MOST_CANDIDATES).collect();
        decision
    }

    /// Whether the file fits another decision that the brief cites, at least as well.
    fn is_claimed(&self, authority: usize, fits: &[(usize, Fit)]) -> bool {
        let mut others = fits.iter().filter(|(other, fit)| *other != authority && matches!(fit, Fit::Is { .. }));
        others.any(|(other, _)| are_two_decisions(self.sought[authority].authority, self.sought[*other].authority))
    }
}

/// A brief may also cite one decision in two reporters, and never say that they are the same.
fn are_two_decisions(one: &Authority, other: &Authority) -> bool {
    one.year.zip(other.year).is_some_and(|(one, other)| one != other)
        || one
            .cites
            .iter()
            .any(|cite| other.cites.iter().any(|it| family(&it.reporter) == family(&cite.reporter) && it != cite))
}

fn rank(fit: &Fit) -> (u8, Reverse<u8>) {
    match fit {
        Fit::Is { basis: Basis::Citation, .. } => (0, Reverse(0)),
        Fit::AnotherCase { .. } => (1, Reverse(0)),
        Fit::Is { basis, is_pinned, .. } => (1 + *basis as u8, Reverse(u8::from(*is_pinned))),
        Fit::Perhaps(likelihood) => (4, Reverse(*likelihood)),
    }
}
