use super::{check_each, check_last};

#[test]
fn id_is_the_last_thing_cited() {
    check_last(&[
        ("Ames v. Bell, 1 F.3d 10, 12. So. Id.", "Ames v. Bell @ 12"),
        ("Ames v. Bell, 1 F.3d 10. Ibid. See id., at 13-14.", "Ames v. Bell @ 13-14"),
        ("Ames v. Bell, 1 F.3d 10. Compl. ¶ 12. Id. ¶ 14.", "Compl. @ ¶ 14"),
        ("Ames v. Bell, 1 F.3d 10. JA 11. Id. at 12.", "JA @ 12"),
        (
            "Ames v. Bell, 1 F.3d 10. Cole, Torts, 7 Harv. L. Rev. 9 (1893). Id. at 12.",
            "Cole, Torts, 7 Harv. L. Rev. 9 @ 12",
        ),
        ("Ames v. Bell, 1 F.3d 10. See https://example.org/a. Id.", "https://example.org/a"),
        ("Ames v. Bell, 1 F.3d 10. Agency Guidance at 4. Id. at 12.", "Agency Guidance @ 12"),
        ("Ames v. Bell, 1 F.3d 10. Cole, 9 F.3d at 11. Id. at 12.", "unknown @ 12"),
        ("42 U.S.C. § 2000e-5(a). Id. § 2000e-4(e).", "42 U.S.C. § 2000e-4 @ § 2000e-4(e)"),
        ("It violates § 1983 (Compl. ¶ 5). Id. ¶ 6.", "Compl. @ ¶ 6"),
        ("Post, at 306, quoting Ames v. Bell, 1 U.S. 435. Id. at 449.", "Ames v. Bell @ 449"),
        (
            "Ames v. Bell, 566 U.S. ___ (slip op., at 4). Id., at ___ (slip op., at 10).",
            "Ames v. Bell @ slip op. at 10",
        ),
        ("Ames v. Bell, 566 U.S. ___ (slip op., at 4). Id., at ___, ___.", "Ames v. Bell"),
        ("Ames v. Bell, 1 F.3d 10; Cole v. Dunn, 2 F.3d 700. Id. Id. at 13.", "Ames v. Bell @ 13"),
        ("Ames v. Bell, 1 F.3d 10. Id. at 10.", "Ames v. Bell @ 10"),
        ("Id. at 5.", "unknown @ 5"),
        ("Ames v. Bell, 1 F.3d 10. He showed a photo id.", "Ames v. Bell"),
    ]);
}

#[test]
fn id_passes_over_what_is_nested() {
    check_last(&[
        (
            "Ames v. Bell, 1 F.3d 10, 12 (1993) (quoting Cole v. Dunn, 2 F.2d 11 (1925)). Id. at 13.",
            "Ames v. Bell @ 13",
        ),
        ("Ames v. Bell, 1 F.3d 10 (1993), cert. denied, 510 U.S. 9 (1994). Id. at 13.", "Ames v. Bell @ 13"),
        (
            "Ames v. Bell, 1 F.3d 10 (so), overruled on other grounds by Cole v. Dunn, 9 F.3d 9. Id. at 13.",
            "Ames v. Bell @ 13",
        ),
        ("Ames v. Bell, 1 F.3d 10. It “follows Cole v. Dunn, 2 F.2d 11.” Id. at 13.", "Ames v. Bell @ 13"),
        (
            "(Ames v. Bell (2019) 7 Cal.5th 133 [citing Cole v. Dunn (1992) 1 Cal.4th 130].) (Id. at p. 140.)",
            "Ames v. Bell @ 140",
        ),
        ("Ames v. Bell, 1 F.3d 10, says:\n> So. Cole v. Dunn, 2 F.2d 11.\nId. at 13.", "Ames v. Bell @ 13"),
        (
            "It says:\n> So. Cole v. Dunn, 2 F.2d 11. And so. Ames v. Bell, 1 F.3d 10.\nMore. Id. at 13.",
            "Ames v. Bell @ 13",
        ),
        ("Ames v. Bell, 1 F.3d 10. “So. Id. at 12.”", "unknown @ 12"),
    ]);
    let rows = [(
        "Ames, 1 F.3d 10 (citing Cole, 2 F.2d 11), aff’d, 510 U.S. 9; Dunn, 3 F.3d 4.",
        "false + true + true + false",
    )];
    check_each(&rows, |_, citation, _| citation.is_nested.to_string());
}

#[test]
fn the_page_range_settles_a_choice_or_it_stays_open() {
    check_last(&[
        ("Ames v. Bell, 1 F.3d 10; Cole v. Dunn, 2 F.3d 700. Id. at 13.", "Ames v. Bell @ 13"),
        ("Ames v. Bell, 1 F.3d 10; Cole v. Dunn, 2 F.3d 11. Id. at 13.", "Cole v. Dunn @ 13 ? Ames v. Bell"),
        ("Ames v. Bell, 1 F.3d 10; Cole v. Dunn, 2 F.3d 11; id. at 13.", "Cole v. Dunn @ 13"),
        ("Ames v. Bell, 1 F.3d 10. It applied 28 U.S.C. § 1331 there. Id. at 13.", "Ames v. Bell @ 13"),
        ("Ames v. Bell, 1 F.3d 10. Cole v. Dunn, 2 F.3d 700. Id. at 13.", "Cole v. Dunn @ 13 ? Ames v. Bell"),
        (
            "Ames v. Bell, 1 F.3d 10. Cole v. Dunn, 2 F.3d 700. Ames differs. Id. at 13.",
            "Ames v. Bell @ 13 ? Cole v. Dunn",
        ),
        (
            "Ames v. Bell, 566 U.S. ___ (quoting Cole v. Dunn, 2 F.2d 11). Id. at 13.",
            "Ames v. Bell @ 13 ? Cole v. Dunn",
        ),
        ("Ames v. Bell, 1 F.3d 10 (citing Cole v. Dunn, 2 F.2d 160). Id. at 169.", "Ames v. Bell @ 169 ? Cole v. Dunn"),
        ("Ames v. Bell, 1 F.3d 700 (quoting Cole v. Dunn, 2 F.2d 11). Id. at 13.", "Ames v. Bell @ 13 ? Cole v. Dunn"),
    ]);
}

#[test]
fn the_body_and_the_footnotes_have_their_own_chains() {
    check_last(&[
        ("Ames v. Bell, 1 F.3d 10.†\n^ Cole v. Dunn, 2 F.3d 11.\nId. at 13.", "Ames v. Bell @ 13"),
        ("Ames v. Bell, 1 F.3d 10.† Cole v. Dunn, 2 F.3d 11.\n^ Id. at 13.", "Ames v. Bell @ 13"),
        ("Ames v. Bell, 1 F.3d 10. So.† And so.†\n^ Cole v. Dunn, 2 F.3d 11.\n^ Id. at 13.", "Cole v. Dunn @ 13"),
        (
            "So.† Ames v. Bell, 1 F.3d 10.†\n^ Cole v. Dunn, 2 F.3d 11.\n^ Id. at 13.",
            "Ames v. Bell @ 13 ? Cole v. Dunn",
        ),
        ("So.† Ames v. Bell, 1 F.3d 700.†\n^ Cole v. Dunn, 2 F.3d 11.\n^ Id. at 13.", "Cole v. Dunn @ 13"),
        ("Ames v. Bell, 1 F.3d 10.†\n^ Cole v. Dunn, 2 F.3d 11. Id. at 13.", "Cole v. Dunn @ 13"),
    ]);
}
