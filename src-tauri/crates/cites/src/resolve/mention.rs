//! Cases that the prose calls by name, and those among them that alone carry a quotation.

use std::ops::Range;

use super::names::Names;
use crate::cursor::Cursor;
use crate::find::{Found, name};
use crate::read::Scanned;
use crate::setting::{Nest, is_within};
use crate::words::{self, Word, is_abbreviated, is_among};

/// They show that a name is the decision's, and not the litigant's.
const BEFORE: &str = "in under see per quoting citing";
const AFTER: &str = "court majority plurality dissent concurrence panel opinion decision held holds explained explains \
    teaches recognized recognizes requires demands instructs emphasized emphasizes observed observes reasoned noted notes \
    concluded put puts warned warns cautioned cautions defined defines described describes called calls makes confirms";

/// In bytes, from a name in the prose to its citation.
const LONGEST_LEAD: usize = 500;

pub(super) struct Mention {
    pub span: Range<usize>,
    pub authorities: Vec<usize>,
    pub is_of_decision: bool,
}

/// Outside citations and quotations, in order.
pub(super) fn all(scanned: &Scanned, names: &Names) -> Vec<Mention> {
    let text = scanned.paragraph.text;
    let cited: Vec<Range<usize>> = scanned.found.iter().map(|it| it.span.clone()).collect();
    let (mut mentions, mut floor, mut previous) = (Vec::new(), 0, ' ');
    for (at, ch) in text.char_indices() {
        let begins = ch.is_uppercase() && !previous.is_alphanumeric() && at >= floor;
        previous = ch;
        if !begins || is_within(&cited, at) || is_within(&scanned.quotations, at) {
            continue;
        }
        if let Some(mention) = mention(Cursor::new(text, at), names) {
            floor = mention.span.end;
            mentions.push(mention);
        }
    }
    mentions
}

fn mention(start: Cursor, names: &Names) -> Option<Mention> {
    let (first, mut end) = start.word()?;
    let is_defined = || end.word().is_some_and(|(_, next)| names.defined(start.until(next)).is_some());
    if !names.is_short_name(first.trim_end_matches("’s").trim_end_matches("'s")) && !is_defined() {
        return None;
    }
    let mut is_whole = false;
    for _ in 0..5 {
        let versus = end.keyword(&["v"]);
        let Some((word, next)) = versus.unwrap_or(end).word() else { break };
        if !word.starts_with(char::is_uppercase) || word == "Court" {
            break;
        }
        (end, is_whole) = (next, is_whole || versus.is_some());
    }
    let authorities =
        Some(names.meant_by(start.until(end))).filter(|it| !it.is_empty() && !Names::is_ordinary(start.until(end)))?;
    let mut before = words::before(start.text, 0, start.at);
    let is_possessive = start.until(end).ends_with("’s") || start.until(end).ends_with("'s");
    let is_of_decision = is_whole
        || !is_possessive && before.next().is_some_and(|word| is_among(BEFORE, &word.key()))
        || end.word().is_some_and(|(word, _)| is_among(AFTER, &word.to_lowercase()));
    Some(Mention { span: start.at..end.at, authorities, is_of_decision })
}

/// For each sentence that quotes and cites nothing, the one decision that it names.
pub(super) fn carriers<'a>(scanned: &Scanned, mentions: &'a [Mention], leads_to_block: bool) -> Vec<&'a Mention> {
    let text = scanned.paragraph.text;
    let mut carriers = Vec::new();
    if !mentions.iter().any(|it| it.is_of_decision) || scanned.paragraph.is_block_quote {
        return carriers;
    }
    let own = scanned.found.iter().zip(&scanned.settings).filter(|(_, setting)| setting.nest != Nest::Quotation);
    let cited: Vec<(usize, bool)> = own.map(|(found, setting)| (setting.start(found), setting.is_in_prose)).collect();
    let mut start = 0;
    for end in sentence_ends(scanned) {
        let quotations = &scanned.quotations[scanned.quotations.partition_point(|it| it.start < start)..];
        let quotes = quotations.first().is_some_and(|it| it.start < end) || (leads_to_block && end == text.len());
        let next = cited.get(cited.partition_point(|(at, _)| *at < start));
        let support = Cursor::new(text, end).skip(|ch| !ch.is_alphanumeric() && ch != '§').at;
        let is_cited = next.is_some_and(|&(at, is_in_prose)| at < end || (at <= support && !is_in_prose));
        let within = &mentions[mentions.partition_point(|it| it.span.start < start)..];
        let mut named = within.iter().take_while(|it| it.span.start < end).filter(|it| it.is_of_decision);
        if let Some(first) = named.next().filter(|_| quotes && !is_cited)
            && named.all(|other| other.authorities == first.authorities)
        {
            carriers.push(first);
        }
        start = end;
    }
    carriers
}

fn sentence_ends(scanned: &Scanned) -> Vec<usize> {
    let text = scanned.paragraph.text;
    let mut ends = Vec::new();
    for (at, _) in text.match_indices(['.', '?', '!']) {
        let end = Cursor::new(text, at + 1).skip(|ch| "”’\"')".contains(ch));
        let goes_on = end.spaced().at == end.at || end.spaced().peek().is_none_or(char::is_lowercase);
        if goes_on || is_within(&scanned.quotations, end.at) {
            continue;
        }
        if end.at > at + 1 || !words::before(text, 0, at).next().is_some_and(|word| is_abbreviated(word.text)) {
            ends.push(end.at);
        }
    }
    ends.push(text.len());
    ends
}

/// The one whole name in the prose just before a citation that has none: "In Ames v. Bell, the court… 1 F.3d 2."
pub(super) fn name_for(text: &str, floor: usize, end: usize) -> Option<name::Name> {
    let near = text.floor_char_boundary(end.saturating_sub(LONGEST_LEAD)).max(floor);
    let mut all = text.get(near..end)?.match_indices(" v. ");
    let (offset, _) = all.next().filter(|_| all.next().is_none())?;
    name::around(text, floor, &Word { start: near + offset + 1, text: "v.", is_first: false })
}

/// The name in the sentence that calls a footnote, for a citation that opens the footnote and has none.
pub(super) fn name_at_call(note: &Scanned, found: &Found, brief: &[Scanned]) -> Option<name::Name> {
    let call = note.paragraph.call.filter(|_| found.span.start == 0)?;
    let caller = brief.get(call.paragraph)?;
    let before = caller.paragraph.text.get(..call.at)?;
    let near = before.floor_char_boundary(before.len().saturating_sub(LONGEST_LEAD));
    let is_stop = |word: &Word| word.is_last() && word.text.contains('.') && word.start + word.text.len() < call.at;
    let sentence = words::before(before, near, call.at).find(is_stop).map_or(near, |it| it.start + it.text.len());
    let cited = caller.found[..caller.found.partition_point(|it| it.span.end <= call.at)].last();
    name_for(before, sentence.max(cited.map_or(0, |it| it.span.end)), call.at)
}
