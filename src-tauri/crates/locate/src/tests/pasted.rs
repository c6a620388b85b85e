use super::*;
use crate::Leeway;

#[test]
fn what_comes_along_with_pasted_words_is_typographic() {
    let text = page("We heard the motion. Costs follow the event.\nNothing else does.");
    for (excerpt, leeway) in [
        ("“Costs follow the event.”", &[Leeway::QuotationMarks][..]),
        ("Costs follow [*3] the event.", &[Leeway::StarPage]),
        ("Costs follow the *679 event.", &[Leeway::StarPage]),
        ("Costs follow the event.\n\nElm Transp. v. Fir, 1 Ald. 1, 3 (2020)", &[Leeway::Citation]),
        (
            "Costs follow the event. U.S. v. Fir Co., 1 Ald.3d 1, 3 (9th Cir. 2020) (emphasis added).",
            &[Leeway::Citation],
        ),
        ("Costs follow the event. (Oak Dep. 45:3-9.)", &[Leeway::Citation]),
        ("\"Costs follow the event.\" Id. at 3.", &[Leeway::Citation, Leeway::QuotationMarks]),
    ] {
        assert_eq!(outcome(&text, excerpt), "typographic", "{excerpt}");
        let passage = found(&text, excerpt);
        assert_eq!((&*passage.words, &*passage.leeway), ("Costs follow the event.", leeway));
    }
}

#[test]
fn words_that_could_change_the_sense_are_never_dropped() {
    check(
        &page("Costs follow the event. Nothing else does.\nFees do too. Elm v. Fir, 1 Ald. 1, 3 (2020). See it at"),
        &[
            ("Costs follow the event. Not always.", "miss"),
            ("Costs follow the event. No. Elm v. Fir, 1 Ald. 1", "miss"),
            ("Costs follow the event. But see Elm v. Fir, 1 Ald. 1", "miss"),
            ("Costs follow the event.\n\nElm v. Fir, 1 Ald. 1 (2020) (overruled)", "miss"),
            ("Costs follow the event. Elm v. Fir, 1 Ald. 1 (Birch, J., dissenting)", "miss"),
            ("Costs follow the event under 28 U.S.C. § 1920", "miss"),
            ("Fees do too. Elm v. Fir, 1 Ald. 1, 4 (2020).", "miss"),
            ("See it at *3", "miss"),
            ("“Costs never follow the event.”", "miss"),
        ],
    );
}
