//! What has happened to a citation: its entries, and what has changed under them.

use locate::Change;
use matter::review::{self, Act, Audience, Past, Standing};
use model::{BriefChange, Part};
use serde::Serialize;
use ts_rs::TS;

use crate::excerpt::word_by_word;
use crate::status::{Status, Toned, signed};

#[derive(Serialize, TS)]
pub struct Happened {
    id: u32,
    summary: String,
    detail: Option<String>,
    signature: String,
    /// Why it no longer counts.
    lapsed: Option<&'static str>,
}

/// A verdict that no longer counts.
#[derive(Serialize, TS)]
pub struct OutOfDate {
    /// Its entry, by which it can be withdrawn.
    id: u32,
    /// With its reason.
    verdict: Status,
    signature: String,
    changes: Vec<Changed>,
}

#[derive(Serialize, TS)]
pub struct Changed {
    /// Such as "The brief’s sentence".
    label: String,
    /// `only_in_quote` is the earlier wording, and `only_in_source` today's. Empty where there are no words to compare.
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
}

/// Latest first. A spell of typing is one line, with the words that it ended on.
pub(crate) fn history(mut past: Vec<Past>) -> Vec<Happened> {
    past.reverse();
    past.dedup_by(|earlier, later| {
        earlier.entry.step == later.entry.step && is_same_line(&earlier.entry.act, &later.entry.act)
    });
    past.into_iter().map(happened).collect()
}

fn is_same_line(earlier: &Act, later: &Act) -> bool {
    match (earlier, later) {
        (Act::Note(earlier), Act::Note(later)) => earlier.audience == later.audience,
        (Act::Undo { .. }, Act::Undo { .. }) => true,
        _ => false,
    }
}

fn happened(Past { entry, summary, undone, stale }: Past) -> Happened {
    let signature = signed(&entry.sign(&()));
    let detail = match entry.act {
        Act::Verdict(it) => {
            let parts = [
                ("Reason", it.reason),
                (Audience::Private.label(), it.private_note),
                (Audience::Client.label(), it.client_note),
            ];
            let labelled = parts.into_iter().filter_map(|(label, text)| Some(format!("{label}: {}", text?)));
            labelled.reduce(|all, next| format!("{all} · {next}"))
        }
        Act::Note(note) => Some(note.text).filter(|text| !text.trim().is_empty()),
        Act::Pin(pin) => Some(pin.words),
        Act::CitatorCheck(check) => Some(check.result),
        Act::Fix(fix) => Some(fix.text),
        Act::Query(query) => Some(query.text),
        _ => None,
    };
    let lapsed = undone.then_some("undone").or(stale.then_some("out of date"));
    Happened { id: entry.id, summary, detail, signature, lapsed }
}

pub(crate) fn out_of_date(standing: &Standing) -> Option<OutOfDate> {
    let stale = standing.stale_verdict.as_ref()?;
    let changed = |review::Change { part, then, now }: &review::Change| Changed {
        label: capitalised(part.label()),
        redline: word_by_word(then, now),
    };
    // The sentence's own redline shows these.
    let sentence = standing.changes.iter().find(|change| change.part == Part::Sentence);
    let is_in_sentence = |change: &review::Change| {
        let has_both = |it: &review::Change| it.then.contains(&change.then) && it.now.contains(&change.now);
        matches!(change.part, Part::Citation | Part::Pinpoint | Part::Quotation) && sentence.is_some_and(has_both)
    };
    Some(OutOfDate {
        id: stale.id,
        verdict: stale.value.verdict.status().because(stale.value.reason.clone().unwrap_or_default()),
        signature: signed(stale),
        changes: standing.changes.iter().filter(|it| !is_in_sentence(it)).map(changed).collect(),
    })
}

pub(crate) fn brief_change(BriefChange { checked, now }: &BriefChange) -> Changed {
    let label =
        if now.is_some() { "The brief has changed since the cite-check" } else { "This is no longer in the brief" };
    Changed { label: label.to_owned(), redline: word_by_word(checked, now.as_deref().unwrap_or_default()) }
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
