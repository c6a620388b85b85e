//! What an `Id.` goes back to.

use locate::Part;

use super::authorities::Authorities;
use super::pages::{self, Fit, fit};
use crate::find::pinpoint::Pin;
use crate::setting::{Nest, Setting};
use crate::{Call, Kind, Paragraph};

/// How many citations back an `Id.` is looked for, when the last cannot be meant.
const FURTHEST: usize = 10;

/// A citation of the writer's own, as an `Id.` would take it up.
#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    pub authority: Option<usize>,
    pub alternatives: Vec<usize>,
    pub pin: Option<Pin>,
    pub locator: Option<String>,
    pub reporter: Option<String>,
    pub part: Option<Part>,
    pub is_joined: bool,
    /// A law or a paper that a sentence only speaks of.
    pub is_mention: bool,
    /// Its paragraph, and the byte at which it starts.
    pub place: (usize, usize),
    /// What its parentheticals and later history cite.
    pub nested: Vec<usize>,
}

/// A case that the prose has named.
pub(super) struct Named {
    pub authority: usize,
    /// Rather than, perhaps, of its litigant.
    pub is_of_decision: bool,
}

#[derive(Default)]
pub(super) struct Chains {
    body: Vec<Link>,
    notes: Vec<Link>,
    /// The footnote being read, by its call.
    note: Option<Option<Call>>,
    /// How many of `notes` came before it.
    note_start: usize,
    /// How many of `body` came before its call, and before the call of the last footnote that cited anything.
    called_after: usize,
    last_note_after: usize,
}

impl Chains {
    pub fn enter(&mut self, paragraph: &Paragraph) {
        let note = paragraph.is_footnote.then_some(paragraph.call);
        if note.is_some() && (note != self.note || paragraph.call.is_none()) {
            self.note_start = self.notes.len();
            let is_before = |link: &Link| paragraph.call.is_none_or(|call| link.place < (call.paragraph, call.at));
            self.called_after = self.body.partition_point(is_before);
        }
        self.note = note;
    }

    pub fn push(&mut self, link: Link) {
        if self.note.is_some() {
            self.last_note_after = self.called_after;
            self.notes.push(link);
        } else {
            self.body.push(link);
        }
    }

    pub fn last_authority(&self) -> Option<usize> {
        self.open().0.last()?.authority
    }

    pub fn note_nested(&mut self, authority: Option<usize>) {
        let chain = if self.note.is_some() { &mut self.notes } else { &mut self.body };
        if let Some(last) = chain.last_mut().filter(|last| last.nested.len() < FURTHEST) {
            last.nested.extend(authority);
        }
    }

    /// The chain that an `Id.` here continues, the other one, and whether the rules leave a choice between them.
    fn open(&self) -> (&[Link], &[Link], bool) {
        let text = &self.body[..self.called_after];
        // Whether the text has cited something since the note before.
        let has_cited = self.called_after > self.last_note_after && text.last().is_some_and(|link| !link.is_mention);
        match self.note {
            None => (&self.body, &self.notes, false),
            Some(_) if self.notes.len() > self.note_start => (&self.notes, text, false),
            Some(call) if self.notes.is_empty() || (has_cited && call.is_some()) => (text, &self.notes, true),
            Some(_) => (&self.notes, text, self.called_after > self.last_note_after),
        }
    }

    /// `named` is the cases that the prose has named since the last citation, in order. An `Id.` in a parenthetical
    /// looks past the citation that holds it.
    pub fn antecedent(&self, authorities: &Authorities, pin: Option<&Pin>, named: &[Named], setting: &Setting) -> Link {
        let (mut chain, other, is_choice) = self.open();
        if setting.nest != Nest::Own
            && chain.len() > 1
            && fit(authorities, chain[chain.len() - 1].authority, pin) != Fit::Yes
        {
            chain = &chain[..chain.len() - 1];
        }
        let Some(last) = chain.last().or(other.last()) else { return Link::default() };
        let fits = |authority: Option<usize>| fit(authorities, authority, pin);
        // Inside a string there is no choice: it is the citation just before.
        let mut open = if setting.is_joined { vec![last] } else { choices(chain) };
        open.extend(other.last().filter(|_| is_choice || chain.is_empty()));
        open.retain(|link| fits(link.authority) != Fit::No && !link.is_far_from(pin));
        let named = named.iter().rfind(|it| fits(Some(it.authority)) == Fit::Yes);
        if let Some(&first) = open.first() {
            let is_sure = fits(first.authority) == Fit::Yes;
            let rivals = open[1..].iter().filter(|link| !is_sure || fits(link.authority) == Fit::Yes);
            let rivals = rivals
                .filter_map(|link| link.authority)
                .chain(named.filter(|it| it.is_of_decision && !is_sure).map(|it| it.authority));
            let is_likely = |it: Option<usize>| pages::is_likely(authorities, it, pin);
            let quoted = first.nested.iter().copied().filter(|it| !is_likely(first.authority) && is_likely(Some(*it)));
            let mut link = first.clone().or_else(quoted);
            link.alternatives.retain(|it| fits(Some(*it)) != Fit::No);
            return link.or_else(rivals);
        }
        // The page settles a doubt that the last citation left, and so does one that only its source can have.
        let inherited = last.alternatives.iter().chain(last.nested.iter().filter(|_| last.authority.is_none()));
        let mut fitting = inherited.copied().filter(|it| fits(Some(*it)) == Fit::Yes);
        if let Some(authority) = fitting.next() {
            return Link { authority: Some(authority), ..Link::default() }.or_else(fitting);
        }
        // The last thing cited has no such page. Either the pinpoint is wrong, or the writer meant something earlier.
        let is_case = last.authority.is_some_and(|it| authorities.all[it].kind == Kind::Case);
        if let Some(named) = named {
            return Link { authority: Some(named.authority), ..Link::default() }
                .or_else(last.authority.filter(|_| is_case));
        }
        let earlier = || chain.iter().rev().take(FURTHEST).chain(other.last());
        let sure = earlier().find(|link| fits(link.authority) == Fit::Yes);
        match earlier().find(|link| fits(link.authority) != Fit::No) {
            Some(link) if !is_case && last.authority.is_some() => {
                link.clone().or_else(sure.and_then(|it| it.authority))
            }
            _ => {
                let nested = last.nested.iter().copied().filter(|it| fits(Some(*it)) == Fit::Yes);
                last.clone().or_else(nested.chain(sure.and_then(|it| it.authority)))
            }
        }
    }
}

/// The last citation, the rest of its string, and what came before a law that a sentence only mentions.
fn choices(chain: &[Link]) -> Vec<&Link> {
    let mut choices = Vec::new();
    for link in chain.iter().rev().take(FURTHEST) {
        choices.push(link);
        if !link.is_joined && !link.is_mention {
            break;
        }
    }
    choices
}

impl Link {
    /// Of an unknown authority, all that is known is the page at which it was cited.
    fn is_far_from(&self, pin: Option<&Pin>) -> bool {
        self.authority.is_none()
            && self.pin.as_ref().zip(pin).is_some_and(|(own, pin)| pin.first > 0 && own.first.abs_diff(pin.first) > 100)
    }

    pub fn or_else(mut self, rivals: impl IntoIterator<Item = usize>) -> Self {
        for rival in rivals {
            if Some(rival) != self.authority
                && !self.alternatives.contains(&rival)
                && self.alternatives.len() < FURTHEST
            {
                self.alternatives.push(rival);
            }
        }
        self
    }
}
