//! Notes, withdrawals and undo: each does exactly one thing.

use matter::review::{Audience, Note, StepId};
use matter::{Citation, Decision, Matter, Verdict, Watch};

use crate::open_matter::{BY, give, is_refused, open};
use crate::support::row;
use crate::{NOTICE, authorities, two_citations};

const COLLEAGUE: &str = "Colleague";

fn type_note(matter: &Matter, citation: &Citation, text: &str, continues: Option<StepId>) -> Option<StepId> {
    let note = Note { audience: Audience::Private, text: text.into() };
    matter.write_note(citation, BY, note, continues).unwrap().map(|entry| entry.step)
}

fn notes(matter: &Matter, citation: &Citation) -> Vec<String> {
    matter
        .standing(citation)
        .notes
        .iter()
        .map(|kept| format!("{}: {}", kept.note.author, kept.note.value.text))
        .collect()
}

fn undo(matter: &Matter) -> String {
    matter.undo_step(matter.last_undoable(BY).unwrap().step, BY).unwrap().summary
}

#[test]
fn a_note_signs_nothing_and_undo_restores_the_earlier_one() {
    let run = two_citations().write();
    let matter = open(&run);
    let citation = &matter.contents().citations[0];
    let theirs = Decision { private_note: Some("Theirs.".into()), ..Decision::new(Verdict::Confirmed) };
    let given = matter.give_verdict(citation, COLLEAGUE, theirs, &Watch::default()).unwrap();

    type_note(&matter, citation, "First thought.", None);
    let spell = type_note(&matter, citation, "Sec", None);
    assert_eq!(type_note(&matter, citation, "Second thought.", spell), spell);
    assert_eq!(type_note(&matter, citation, "Second thought.", None), None, "unchanged words store nothing");
    assert_eq!(notes(&matter, citation), ["Colleague: Theirs.", "Reviewer: Second thought."]);
    let verdict = matter.standing(citation).verdict.unwrap();
    assert_eq!((verdict.id, verdict.author.as_str()), (given.id, COLLEAGUE));

    undo(&matter);
    assert_eq!(notes(&open(&run), citation), ["Colleague: Theirs.", "Reviewer: First thought."]);
    type_note(&matter, citation, "", None);
    assert_eq!(notes(&matter, citation), ["Colleague: Theirs."]);
}

#[test]
fn a_note_for_the_client_needs_no_verdict_and_a_private_one_is_never_exported() {
    let run = two_citations().write();
    let matter = open(&run);
    let citation = &matter.contents().citations[0];
    type_note(&matter, citation, "Privileged worry.", None);
    matter
        .write_note(citation, BY, Note { audience: Audience::Client, text: "We will *add* a cite.".into() }, None)
        .unwrap();
    let report = matter.export_preview(&Default::default(), &Watch::default()).unwrap();
    assert!(report.contains("Note from Reviewer") && report.contains("<em>add</em>") && !report.contains("worry"));
    assert_eq!(matter.tally().reviewed, 0);
}

#[test]
fn a_withdrawal_is_a_step_of_its_own_and_brings_back_no_earlier_verdict() {
    let run = two_citations().write();
    let matter = open(&run);
    let [citation, other] = [0, 1].map(|at| &matter.contents().citations[at]);
    give(&matter, citation, Verdict::Confirmed).unwrap();
    give(&matter, other, Verdict::Irrelevant).unwrap();
    let theirs = matter.give_verdict(citation, COLLEAGUE, Decision::new(Verdict::CherryPicked), &Watch::default());
    let verdicts = || [citation, other].map(|it| matter.standing(it).verdict.map(|signed| signed.value.verdict));

    let withdrawal = matter.withdraw(theirs.as_ref().unwrap().id, BY).unwrap();
    assert_eq!((verdicts(), withdrawal.author.as_str()), ([None, Some(Verdict::Irrelevant)], BY));
    is_refused(matter.withdraw(theirs.unwrap().id, BY), "already");
    assert_eq!(undo(&matter), "Withdrew “Verdict: Cherry-picked”");
    assert_eq!(verdicts(), [Some(Verdict::CherryPicked), Some(Verdict::Irrelevant)]);
    is_refused(matter.undo_step(withdrawal.step, BY), "already");
}

#[test]
fn accepting_all_is_undone_whole() {
    let run = authorities().unit("One.", vec![row("ames", &NOTICE.replace('’', "'"), "p. 1"); 4]).write();
    let matter = open(&run);
    let all: Vec<_> = matter.contents().citations().collect();
    matter.accept(&all[..1], BY, &Watch::default()).unwrap();
    matter.accept(&all, BY, &Watch::default()).unwrap();
    assert_eq!(undo(&matter), "Accepted 3 matches");
    let awaiting: Vec<_> = all.iter().map(|it| matter.assess(it).assessment.awaits_acceptance()).collect();
    assert_eq!(awaiting, [false, true, true, true]);
}

#[test]
fn the_same_words_are_pinned_once() {
    let run = two_citations().write();
    let pin = |words: &str| {
        let matter = open(&run);
        let pinned = matter.pin_words(&matter.contents().citations[0], BY, words, None, &Watch::default()).unwrap();
        (pinned.id, pinned.is_new)
    };
    assert_eq!([pin(NOTICE), pin(&NOTICE.replace('’', "'")), pin("So ordered.")], [(1, true), (1, false), (2, true)]);
}
