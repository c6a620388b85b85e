use super::*;

#[test]
fn undo_brings_back_the_earlier_verdict_and_can_be_undone() {
    let (_folder, review) = scratch();
    let first = add(&review, verdict(Verdict::Confirmed));
    let second = add(&review, verdict(Verdict::CherryPicked));
    let undo = add(&review, Draft::undo(&second));
    assert_eq!(standing_verdict(&review), Some(Verdict::Confirmed));
    assert_eq!(review.state().last_undoable("A. Reviewer"), Some(&first));
    assert_eq!(review.state().last_undoable("Someone else"), None);

    add(&review, Draft::undo(&undo));
    assert_eq!(standing_verdict(&review), Some(Verdict::CherryPicked));
    let history = review.state().history(&first.about, &basis());
    assert_eq!(history.iter().map(|past| past.undone).collect::<Vec<_>>(), [false, false, true, false]);
}

#[test]
fn a_changed_row_or_source_makes_entries_stale() {
    let (_folder, review) = scratch();
    add(&review, verdict(Verdict::Confirmed));
    add(&review, draft(Act::Pin(Pin::judged("The table".into(), place()))));
    for now in [Basis { row: Some("other".into()), ..basis() }, Basis { source: None, ..basis() }] {
        let standing = review.state().standing(ROW, &now);
        assert_eq!((standing.verdict, standing.pins, standing.stale), (None, vec![], 2));
        assert_eq!(standing.stale_verdict.unwrap().value.verdict, Verdict::Confirmed);
    }
    add(&review, Draft::new(ROW, Basis::default(), Act::Verdict(Decision::new(Verdict::Irrelevant))));
    let again = review.state().standing(ROW, &Basis::default());
    assert_eq!((again.verdict.is_some(), again.stale_verdict, again.stale), (true, None, 1));
}

#[test]
fn permission_is_off_until_given_and_lapses_with_the_file() {
    let (_folder, review) = scratch();
    assert!(!review.state().permits("smith", Some("a")));
    add(&review, Draft::permission("smith", Some("a"), true));
    assert!(review.state().permits("smith", Some("a")));
    assert!(!review.state().permits("smith", Some("b")));
    assert!(!review.state().permits("jones", Some("a")));
    add(&review, Draft::permission("smith", Some("b"), false));
    assert!(!review.state().permits("smith", Some("a")));
}

#[test]
fn one_refused_draft_stops_the_batch() {
    let check = |bad: Draft, expected: &str| {
        let (_folder, review) = scratch();
        let error = review.append("A. Reviewer", vec![verdict(Verdict::Confirmed), bad]).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(review.refresh().unwrap().entries().len(), 0);
    };
    let pin = |pin| draft(Act::Pin(pin));
    check(verdict(Verdict::Unverifiable), "Give the reason");
    check(pin(Pin::judged(" ".into(), place())), "statement of what the box shows");
    check(pin(Pin::judged("x".repeat(100_001), place())), "longer than");
    check(pin(Pin::judged("A".into(), PinPlace { highlights: vec![[f32::NAN; 4]], ..place() })), "needs a place");
    check(pin(Pin::exact("words".into(), 5, 5, vec![place()])), "needs a place");
    check(Draft::new(ROW, Basis::default(), Act::Pin(Pin::judged("A".into(), place()))), "matched source");
    check(draft(Act::Permission(Permission { granted: true })), "for an authority");
    let image = model::Fingerprint::of(b"");
    check(draft(Act::Equivalence(Equivalence { image, grounds: "Compared".into() })), "Supply it first");
    assert!(scratch().1.append(" ", vec![verdict(Verdict::Confirmed)]).unwrap_err().to_string().contains("name"));
}

#[test]
fn verdicts_are_read_as_people_type_them() {
    for typed in ["cherry_picked", "CHERRY-PICKED", " Cherry picked "] {
        assert_eq!(typed.parse(), Ok(Verdict::CherryPicked));
    }
    assert_eq!("fine".parse::<Verdict>(), Err(Refusal::UnknownVerdict("fine".into())));
}

#[test]
fn a_weak_pin_draws_a_warning() {
    let warning = |words: &str| Pin::exact(words.into(), 0, 1, vec![place()]).warning();
    assert!(warning("The factors are as follows:").unwrap().contains("colon"));
    assert!(warning("We affirm.").unwrap().contains("short"));
    assert_eq!(warning("The judgment below is affirmed."), None);
}
