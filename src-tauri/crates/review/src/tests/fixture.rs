//! Lawyers keep a review for years. `fixtures/format-1.sqlite` is never written again, and must always open whole.

use super::*;

fn every_act(image: SuppliedImage) -> Vec<Act> {
    let file = image.file.clone();
    vec![
        Act::Verdict(Decision {
            reason: Some("The next sentence limits it".into()),
            private_note: Some("Tell the partner".into()),
            client_note: Some("We will *qualify* this — see § 2".into()),
            ..Decision::new(Verdict::CherryPicked)
        }),
        Act::Pin(Pin::exact("but only on notice".into(), 120, 135, vec![place()])),
        Act::Pin(Pin::judged("The table of rates".into(), place())),
        Act::Acceptance(Acceptance { kind: MatchKind::Typographic, words: "the “rule”".into() }),
        Act::Acceptance(Acceptance { kind: MatchKind::Ocr, words: "so ordered".into() }),
        Act::CitatorCheck(CitatorCheck {
            service: "A citator".into(),
            date: jiff::civil::date(2026, 12, 24),
            result: "No negative history".into(),
        }),
        Act::LinkCheck(LinkCheck {
            domain: None,
            dead: false,
            url: "https://example.org/a".into(),
            status: LinkStatus::UnverifiedButPlausible,
            evidence: "The page asks for a subscriber's login".into(),
            final_url: Some("https://example.org/login".into()),
            content: Some(model::Fingerprint::of(b"Log in")),
        }),
        Act::Image(image),
        Act::Equivalence(Equivalence { image: file, grounds: "Compared line by line".into() }),
        Act::Verdict(Decision::new(Verdict::Confirmed)),
        Act::Undo { entry: 10 },
        Act::Permission(Permission { granted: true }),
    ]
}

#[test]
fn a_review_of_format_1_opens_whole() {
    let (_folder, review) = scratch();
    std::fs::write(review.path(), include_bytes!("../../fixtures/format-1.sqlite")).unwrap();
    let state = review.refresh().unwrap();
    let standing = state.standing(ROW, &basis());
    let image = standing.images[0].image.value.clone();

    let pixels = image::load_from_memory(&review.image(&image.file).unwrap()).unwrap();
    assert_eq!((pixels.width(), pixels.height(), image.width, image.height), (4, 2, 4, 2));
    assert_eq!((image.kind, image.description.as_str()), (ImageKind::Png, "Page 14 of the bound volume"));
    assert_eq!(state.entries().map(|entry| entry.act.clone()).collect::<Vec<_>>(), every_act(image));
    assert!(state.entries().all(|it| it.author == "A. Reviewer" && it.time.to_string().starts_with("2026-12-25T")));
    assert_eq!(standing_verdict(&review), Some(Verdict::CherryPicked));
    assert!(state.permits("smith", Some("source-digest")));
    assert_eq!(add(&review, verdict(Verdict::Irrelevant)).id, 13);
}

#[test]
fn the_acts_of_format_2_keep_their_spelling() {
    for stored in [
        r#"{"act":"note","audience":"client","text":"So."}"#,
        r#"{"act":"withdrawal","entry":3}"#,
        r#"{"act":"fix","text":"At 15.","done":false}"#,
        r#"{"act":"query","text":"Why?","answered":true}"#,
        r#"{"act":"added_source","file_name":"ames.pdf","file":{"sha256":"00","bytes":1}}"#,
        r#"{"act":"treatment","grade":"caution","service":"A citator","date":"2026-12-24","result":"Doubted"}"#,
    ] {
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Act>(stored).unwrap()).unwrap(), stored);
    }
}
