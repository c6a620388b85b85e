use super::reading;

const PIECES: &str = "Ames| v. |, |1 |456 |U.S.|F.3d| at |Id.|id. |supra|(|)|[|]|“|”|\"|§|§§ |¶|*|-|–|—|___|; |. | |\u{a0}|é|’s|\
    No. |2020 |WL |(1999)|n.3|In re |Ex. |JA|Dep. |4:5|Const. art. |Rule |R. |Code |see |slip op. |www.|\n|\n> |\n^ |†|\
    Restatement|Rep. |U.S.C.|of |the |ACME000123|aff’d, |held |Pub. L. |tit. |99999999999999999999";

#[test]
fn any_jumble_is_read_in_order_and_within_bounds() {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut seed = 1_u64;
    for _ in 0..1500 {
        let mut brief = String::new();
        for _ in 0..30 {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            brief += pieces[(seed >> 33) as usize % pieces.len()];
        }
        let (paragraphs, reading) = reading(&brief);
        for citation in &reading.citations {
            assert!(
                paragraphs[citation.paragraph].text.get(citation.span.clone()).is_some_and(|it| !it.is_empty()),
                "{brief}"
            );
            assert!(citation.authority.iter().chain(&citation.alternatives).all(|at| *at < reading.authorities.len()));
        }
        for pair in reading.citations.windows(2) {
            assert!((pair[0].paragraph, pair[0].span.end) <= (pair[1].paragraph, pair[1].span.start), "{brief}");
        }
    }
}

#[test]
fn a_long_run_of_one_piece_is_read() {
    for (piece, each) in [("A.A.A.A.A.", 0), ("A-A-A-A-A-", 0), ("Ames v. Bell, 1 F.3d 2; id. at 3 (", 2)] {
        assert_eq!(reading(&piece.repeat(640)).1.citations.len(), 640 * each, "{piece}");
    }
}
