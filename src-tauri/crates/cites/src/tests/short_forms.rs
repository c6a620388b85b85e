use super::{check, check_last};
use crate::Form;

#[test]
fn a_short_form_finds_its_case() {
    check_last(&[
        ("Ames v. Bell, 456 U.S. 798. See 456 U. S., at 824.", "Ames v. Bell @ 824"),
        ("Ames v. Bell, 1 F.3d 10. Cole v. Dunn, 1 F.3d 90. 1 F.3d at 12.", "Ames v. Bell @ 12"),
        ("Ames v. Bell, 1 F.3d 10. Cole v. Dunn, 1 F.3d 90. Ames, 1 F.3d at 92.", "Ames v. Bell @ 92"),
        ("Ames v. Bell, 1 F.3d 10. Cole, 1 F.3d at 900.", "unknown @ 900 ? Ames v. Bell"),
        ("Ames v. Bell, 1 F.3d 10. Ames, 7 F.3d at 12.", "unknown @ 12 ? Ames v. Bell"),
        ("Ames v. Bell, 126 F. Supp. 3d 735. Ames, 126 F. Supp. at 740.", "Ames v. Bell @ 740"),
        ("Ames v. Bell, 556 U.S. 662. Ames, 129 S. Ct. at 1948.", "Ames v. Bell @ 1948"),
        ("Ames v. Bell, 566 U.S. ___. Ames, supra, at ___ (slip op., at 10).", "Ames v. Bell @ slip op. at 10"),
        ("So in Cole v. Dunn. They rely on Ames v. Bell† here.\n^ 444 U.S. 85 (1979).", "Ames v. Bell"),
        ("So in Cole v. Dunn. Another court agreed.†\n^ 444 U.S. 85 (1979).", "444 U.S. 85"),
        ("United States v. Ross, 456 U.S. 798. Ross, supra, at 824.", "United States v. Ross @ 824"),
        (
            "(Ames v. Bell (2019) 7 Cal.5th 133.) (Ames, supra, 7 Cal.5th at p. 145, fn. 3.)",
            "Ames v. Bell @ 145, fn. 3",
        ),
        ("Ames Tire Co. v. Bell, 1 F.3d 10. Ames Tire at 12.", "Ames Tire Co. v. Bell @ 12"),
        ("Ames v. Bell, 2020 WL 35. In Ames at *2, it was so.", "Ames v. Bell @ *2"),
        ("Ames v. Bell, No. 19-34 (D. Del. 2019). Ames, slip op. at 5.", "Ames v. Bell @ slip op. at 5"),
        ("Ames v. Bell, 1 F.3d 10. Ames v. Cole, 2 F.3d 700. Ames, supra, at 12.", "Ames v. Bell @ 12"),
        ("Ames v. Bell, 1 F.3d 10. Ames v. Cole, 2 F.3d 700. Ames, supra.", "Ames v. Cole ? Ames v. Bell"),
        (
            "Ames v. Bell, 1 F.3d 10 (1993) (“Ames I”). Ames v. Cole, 2 F.3d 11 (Ames II). Ames I at 12.",
            "Ames v. Bell @ 12",
        ),
        ("Ames v. Bell, 1 F.3d 10 [hereinafter Widget Case]. Widget Case, supra, at 12.", "Ames v. Bell @ 12"),
        ("Cole, Torts, 7 Harv. L. Rev. 9 (1893). Cole, supra note 4, at 12.", "Cole, Torts, 7 Harv. L. Rev. 9 @ 12"),
        ("Ames v. Bell, 1 F.3d 10. See Part II, supra; supra pp. 4-5. Infra at 12.", "Ames v. Bell"),
        ("Ames v. Bell, 1 F.3d 700. She met Ames at 5 that day.", "Ames v. Bell"),
    ]);
}

#[test]
fn a_name_alone_is_a_citation_only_where_it_carries_a_quotation() {
    let rows = [
        ("Ames v. Bell, 1 F.3d 10. As Ames explains, the rule is “narrow.” So it is.", "Ames v. Bell"),
        ("Ames v. Bell, 1 F.3d 10. In Ames, the court said:\n> The rule is narrow.\nSo it is.", "Ames v. Bell"),
        ("Ames v. Bell, 1 F.3d 10. As Ames explains, the rule is narrow.", ""),
        ("Ames v. Bell, 1 F.3d 10. As Ames explains, the rule is “narrow.” Id. at 12.", ""),
        ("Ames v. Bell, 1 F.3d 10. Ames told the officer “go away.”", ""),
        ("District Council v. Bell, 1 F.3d 10. The District Court held it “narrow.”", ""),
    ];
    check(&rows, |_, reading| {
        let named = reading.citations.iter().filter(|citation| citation.form == Form::Name);
        named.map(|citation| super::meaning(reading, citation)).collect()
    });
}
