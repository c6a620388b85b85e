//! A copy of a Word brief with comments and tracked changes. Only the runs that they fall in are written again.

use std::collections::HashSet;
use std::ops::Range;

use roxmltree::Document;

use super::comments::Comments;
use super::package::Package;
use super::runs::{Changes, Insert, Pen};
use super::story::{Letter, Story};
use super::xml::{self, WORD};
use crate::letters::folded;
use crate::marking::Stand;
use crate::{Edit, Error, Letters, Marking, Placement};

pub fn mark(docx: &[u8], marking: &Marking) -> Result<(Vec<u8>, Placement), Error> {
    let mut package = Package::open(docx)?;
    let document = package.linked("", "officeDocument")?.ok_or_else(|| damaged("it names no document"))?;
    let mut names = vec![document.name.clone()];
    for kind in ["footnotes", "endnotes"] {
        names.extend(package.linked(&document.name, kind)?.map(|link| link.name));
    }
    let texts = names.iter().map(|name| package.part(name)).collect::<Result<Vec<_>, _>>()?;
    let parts = texts.iter().map(|text| xml::parse(text)).collect::<Result<Vec<_>, _>>()?;
    if marking.marks.is_empty() {
        return Ok((package.with(Default::default())?, Placement::default()));
    }
    let comments =
        Comments::open(&mut package, &document, parts[0].root_element().tag_name().namespace().unwrap_or(WORD))?;
    let last_id = parts.iter().chain([&xml::parse(&comments.xml)?]).map(last_id).max().unwrap_or(0);
    let mut pen = Pen { next_id: last_id + 1, time: &marking.time };

    let story = Story::read(&parts);
    let read = Letters::of(&marking.text);
    let changes = parts.iter().map(|_| Changes::default()).collect();
    let mut marker = Marker { story: &story, text: &marking.text, read, changes, edited: HashSet::new() };
    let (mut placement, mut placed) = (Placement::default(), Vec::new());
    for mark in &marking.marks {
        let (letters, stand) = marker.commented(&mark.on).ok_or_else(|| damaged("it has no words to mark"))?;
        let id = pen.id();
        marker.comment(id, letters);
        placed.push((id, mark, stand));
        placement.comments += 1;
        placement.astray += usize::from(stand == Stand::Astray);
        placement.changes += mark.edits.iter().filter(|edit| marker.track(edit)).count();
    }

    let mut changed = comments.with(&placed, &marking.time)?;
    for ((name, text), changes) in names.into_iter().zip(&texts).zip(marker.changes) {
        let splices = changes.splices(&mut pen);
        if !splices.is_empty() {
            changed.insert(name, xml::spliced(text, splices));
        }
    }
    Ok((package.with(changed)?, placement))
}

fn damaged(why: &str) -> Error {
    Error::DamagedDocx(why.to_owned())
}

/// Comments, changes and bookmarks share one series. Some writers number from near its end, and those are left behind.
fn last_id(part: &Document) -> u32 {
    let ids = part.descendants().filter_map(|node| xml::attribute(node, "id")?.parse::<u32>().ok());
    ids.filter(|id| *id < 1 << 30).max().unwrap_or(0)
}

struct Marker<'a> {
    story: &'a Story<'a>,
    text: &'a str,
    read: Letters<usize>,
    /// For each part.
    changes: Vec<Changes<'a>>,
    /// The letters that a change has taken or stands beside, since two citations may ask for the same one.
    edited: HashSet<usize>,
}

impl Marker<'_> {
    /// The letters of the body that a comment stands on. None if the body has none at all.
    fn commented(&self, stretches: &[Range<usize>]) -> Option<(Range<usize>, Stand)> {
        let letters = &self.story.letters;
        let origins = self.story.wording.origins_of(&self.read, stretches).unwrap_or_default();
        let Some(&first) = origins.first() else {
            let first = letters.iter().position(|it| it.call.is_none() && !it.character.is_whitespace())?;
            return Some((self.word_at(first), Stand::Astray));
        };
        match letters[first].call {
            Some(call) => Some((self.word_at(call).start..call + 1, Stand::OnTheCall)),
            None => Some((first..origins.iter().rfind(|at| letters[**at].call.is_none())? + 1, Stand::OnItsWords)),
        }
    }

    fn word_at(&self, at: usize) -> Range<usize> {
        let letters = &self.story.letters;
        let is_in_word = |it: &&Letter| it.paragraph == letters[at].paragraph && !it.character.is_whitespace();
        at - letters[..at].iter().rev().take_while(is_in_word).count()
            ..at + letters[at..].iter().take_while(is_in_word).count()
    }

    fn comment(&mut self, id: u32, letters: Range<usize>) {
        let (first, last) = (&self.story.letters[letters.start], &self.story.letters[letters.end - 1]);
        self.changes[first.part].before(first, Insert::CommentStart(id));
        self.changes[last.part].after(last, Insert::CommentEnd(id));
    }

    /// False where the change cannot be made with certainty, and is left to its comment.
    fn track(&mut self, edit: &Edit) -> bool {
        let Some(taken) = self.edited_letters(edit) else { return false };
        let letters = &self.story.letters;
        // New words take the format of those that they replace, or else of the word before.
        let beside = if taken.is_empty() { taken.start.saturating_sub(1)..taken.start } else { taken.clone() };
        let Some(last) = letters[beside.clone()].last() else { return false };
        let is_free =
            |at: usize| letters[at].is_free && letters[at].paragraph == last.paragraph && !self.edited.contains(&at);
        if !beside.clone().all(is_free) {
            return false;
        }
        self.edited.extend(beside);
        let changes = &mut self.changes[last.part];
        letters[taken].iter().for_each(|letter| changes.delete(letter));
        if !edit.to.is_empty() {
            changes.after(last, Insert::Words(edit.to.clone()));
        }
        true
    }

    /// The file's letters for the words that an edit replaces. They are found with the telling character on each side,
    /// and the spaces and hyphens between must then agree too, so that the edit's ends are beyond doubt.
    fn edited_letters(&self, edit: &Edit) -> Option<Range<usize>> {
        let own = self.read.letters_in(&edit.from);
        let around = own.start.checked_sub(1)?..own.end + usize::from(self.read.origin(own.end).is_some());
        let found = self.story.wording.find(&self.read, around.clone())?;
        let in_file = |letter: usize| self.story.wording.origin(found.start + letter - around.start).copied();
        let before = self.text.get(*self.read.origin(own.start - 1)?..edit.from.start)?;
        let words = self.text.get(edit.from.clone())?;
        if edit.to == words {
            return None;
        }
        let start = self.passed(in_file(own.start - 1)?, before, words)?;
        Some(start..self.passed(start, words, "")?)
    }

    /// The letter after these words, if the file has them from `start` on. A run of spaces is as one, and so is a
    /// paragraph's end, unless the words that come `next` begin with it.
    fn passed(&self, start: usize, words: &str, next: &str) -> Option<usize> {
        let letters = &self.story.letters;
        let (mut at, mut words) = (start, words.chars().peekable());
        while let Some(wanted) = words.next() {
            if !wanted.is_whitespace() {
                let found = letters.get(at)?.character;
                if found.is_whitespace() || folded(found) != folded(wanted) {
                    return None;
                }
                at += 1;
            } else if words.peek().copied().or(next.chars().next()).is_none_or(|after| !after.is_whitespace()) {
                let spaces = letters[at..].iter().take_while(|it| it.character.is_whitespace()).count();
                let is_break = at > 0 && letters.get(at).is_some_and(|it| it.paragraph != letters[at - 1].paragraph);
                if spaces == 0 && !is_break {
                    return None;
                }
                at += spaces;
            }
        }
        Some(at)
    }
}
