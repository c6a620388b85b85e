use locate::Locator;

use super::{check, check_each, meaning, reading};
use crate::reporter_cites;

#[test]
fn reads_each_style_of_full_citation() {
    let rows = [
        ("Ames v. Bell, 456 U.S. 798, 824 (1982).", "Ames v. Bell @ 824 [456 U.S. 798] 1982"),
        ("Ames v. Bell, 79 F. Supp 2d 252 (W.D.N.Y 2000)", "Ames v. Bell [79 F. Supp. 2d 252] W.D.N.Y 2000"),
        (
            "Ames v. Bell, 16 F. 3d 1537, 1544–45 & n.3 (9th Cir.1994)",
            "Ames v. Bell @ 1544–45 & n.3 [16 F.3d 1537] 9th Cir. 1994",
        ),
        ("Ames v. Bell, 12 F.2nd 34 (1926)", "Ames v. Bell [12 F.2d 34] 1926"),
        ("Ames v. Bell, 751 Fed. Appx. 422", "Ames v. Bell [751 F. App'x 422]"),
        (
            "Ames v. Bell, 456 U.S. 798, 824, 102 S.Ct. 2157, 2172, 72 L.Ed.2d 572 (1982)",
            "Ames v. Bell @ 824 [456 U.S. 798, 102 S. Ct. 2157, 72 L. Ed. 2d 572] 1982",
        ),
        ("Ames v Bell, 450 Mich 1, 5; 500 NW2d 1 (1995)", "Ames v Bell @ 5 [450 Mich. 1, 500 N.W.2d 1] 1995"),
        (
            "(People v. Ames (2019) 7 Cal.5th 133, 145 [246 Cal.Rptr.3d 1].)",
            "People v. Ames @ 145 [7 Cal. 5th 133, 246 Cal. Rptr. 3d 1] 2019",
        ),
        (
            "Ames v. Bell (N.D. Cal. Jan. 13, 2011, No. 08-5049) 2011 WL 109144, at *4.",
            "Ames v. Bell @ *4 [2011 WL 109144] No. 08-5049 N.D. Cal. 2011",
        ),
        ("(People v Ames, 78 NY2d 364, 370 [1991])", "People v Ames @ 370 [78 N.Y.2d 364] 1991"),
        ("as in Ames v Bell (12 AD3d 34, 35 [1st Dept 2004]), where", "Ames v Bell @ 35 [12 A.D.3d 34] 1st Dept 2004"),
        (
            "Ames v. Bell, No. 12 Civ. 345 (JSR), 2020 WL 3515051, at *3 (S.D.N.Y. June 29, 2020)",
            "Ames v. Bell @ *3 [2020 WL 3515051] No. 12 Civ. 345 S.D.N.Y. 2020",
        ),
        (
            "Ames v. Bell, 2:19-cv-1234, 2020 U.S. Dist. LEXIS 15572, *7-8",
            "Ames v. Bell @ *7-8 [2020 U.S. Dist. LEXIS 15572] No. 2:19-cv-1234",
        ),
        (
            "Ames v. Bell, 2020 MT 65, ¶ 4, 399 Mont. 1, 458 P.3d 9",
            "Ames v. Bell @ ¶ 4 [2020 MT 65, 399 Mont. 1, 458 P.3d 9]",
        ),
        ("State v. Ames, 2020-Ohio-1234, ¶¶ 4-6", "State v. Ames @ ¶¶ 4-6 [2020 Ohio 1234]"),
        ("Ames v. Bell, 2014 IL App (1st) 120583-U, ¶ 9", "Ames v. Bell @ ¶ 9 [2014 IL App (1st) 120583-U]"),
        (
            "Ames v. Bell, No. 19-1392, slip op. at 5 (U.S. June 24, 2022)",
            "Ames v. Bell @ slip op. at 5 [] No. 19-1392 U.S. 2022",
        ),
        ("Ames v. Bell, Civ. A. No. 19-34 (D. Del. 2019)", "Ames v. Bell [] No. 19-34 D. Del. 2019"),
        ("Ames v. Bell, 566 U.S. ___, ___ (2012) (slip op., at 2)", "Ames v. Bell @ slip op. at 2 [566 U.S. ___] 2012"),
        (
            "Ames v. Bell, 566 U. S. ___, 132 S. Ct. 1289, 1293 (2012)",
            "Ames v. Bell @ 1293 [566 U.S. ___, 132 S. Ct. 1289] 2012",
        ),
        ("Marbury v. Madison, 5 U.S. (1 Cranch) 137, 177 (1803)", "Marbury v. Madison @ 177 [5 U.S. 137] 1803"),
        (
            "Ex parte Ames, 494 S.W.3d 330 (Tex. App.—Waco 2015, no pet.)",
            "Ex parte Ames [494 S.W.3d 330] Tex. App.—Waco 2015",
        ),
        ("Ames v. Bell, 26 F. Cas. 686 (No. 15,510) (CC Ind. 1839)", "Ames v. Bell [26 F. Cas. 686] CC Ind. 1839"),
        ("(People v. Ames (Mar. 3, 2021, B301234) [nonpub. opn.].)", "People v. Ames [] No. B301234 2021"),
        (
            "Ames v Bell, 45 Misc 3d 1203[A], 2014 NY Slip Op 51234[U] [Sup Ct 2014]",
            "Ames v Bell [45 Misc. 3d 1203, 2014 NY Slip Op 51234[U]] Sup Ct 2014",
        ),
        (
            "State v. Ames, 8th Dist. Kent No. 108123, 2020-Ohio-1234, ¶ 12",
            "State v. Ames @ ¶ 12 [2020 Ohio 1234] No. 108123 Ohio Ct. App.",
        ),
        (
            "Ames v. Bell, 2019-0123, p. 4 (La. App. 4 Cir. 5/1/19), 271 So. 3d 12, 15.",
            "Ames v. Bell @ 15 [271 So. 3d 12] No. 2019-0123 La. App. 4 Cir.",
        ),
        (
            "Ames v. Bell, No. CIV.A. SA–06–CV–1044, 2007 WL 28, *12",
            "Ames v. Bell @ *12 [2007 WL 28] No. CIV.A. SA–06–CV–1044",
        ),
        ("Ames v. Bell, 12 Zed. Rep. 34 (1999)", "Ames v. Bell [12 Zed. Rep. 34] 1999"),
        ("Ames v. Bell, 456 U.S. 798, 798 (1982)", "Ames v. Bell @ 798 [456 U.S. 798] 1982"),
        ("After Ames v. Bell, 456 U.S. 798, 12 states did so.", "Ames v. Bell [456 U.S. 798]"),
    ];
    check_each(&rows, |reading, citation, _| {
        let case = &reading.authorities[citation.authority.unwrap()];
        let cites: Vec<String> = case.cites.iter().map(ToString::to_string).collect();
        let mut said = vec![meaning(reading, citation), format!("[{}]", cites.join(", "))];
        said.extend(case.docket.iter().map(|docket| format!("No. {docket}")));
        said.extend(case.court.clone().into_iter().chain(case.year.map(|year| year.to_string())));
        said.join(" ")
    });
}

#[test]
fn a_name_begins_where_the_sentence_leaves_off() {
    let rows = [
        ("That is the Act. Ames v. Bell, 1 F.3d 2.", "Ames | Bell"),
        ("See, e.g., Nat’l Ass’n of Mfrs. v. Dep’t of Def., 1 F.3d 2.", "Nat’l Ass’n of Mfrs. | Dep’t of Def."),
        ("In Ames, Inc. v. City and County of Bell, 1 F.3d 2, it was so.", "Ames, Inc. | City and County of Bell"),
        ("The Fourth Amendment and Ames v. Bell, 1 F.3d 2, agree.", "Ames | Bell"),
        ("However, Ames, Bell & Cole, L.L.P. v. Dunn, 1 F.3d 2", "Ames, Bell & Cole, L.L.P. | Dunn"),
        ("“So.” United States ex rel. Ames v. eBell Corp., 1 F.3d 2", "United States ex rel. Ames | eBell Corp."),
        ("Ames v. Bell Sch. Dist. No. 1, 551 U.S. 701 (2007)", "Ames | Bell Sch. Dist. No. 1"),
        ("Ames v. Bell (In re Cole), 1 F.3d 2", "Ames | Bell (In re Cole)"),
        ("“So,” Am. Petrol. Inst. v. Bell, 1 F.3d 2", "Am. Petrol. Inst. | Bell"),
        ("It is in the Act. Am. Inst. v. Bell, 1 F.3d 2", "Am. Inst. | Bell"),
        ("Ames, U.S.A., Inc. v. Bell, 1 F.3d 2", "Ames, U.S.A., Inc. | Bell"),
        ("See 14 Ames Plaza LLC v. Bell, 1 F.3d 2", "14 Ames Plaza LLC | Bell"),
        ("So. 511 W. 232nd Owners Corp. v Bell, 1 F.3d 2", "511 W. 232nd Owners Corp. | Bell"),
        ("See In re Ames Sec. Litig., 1 F.3d 2", "Ames Sec. Litig."),
        ("It overruled Ames v. Bell. Cole, 1 F.3d 2 (1993).", "Cole"),
        ("In Ames v. Bell, the court agreed. 1 F.3d 2, 3 (1993).", "Ames | Bell"),
        ("So said the Second Circuit, 1 F.3d 2 (1993).", ""),
    ];
    check(&rows, |_, reading| reading.authorities[0].parties.join(" | "));
}

#[test]
fn one_citation_is_one_authority_unless_its_names_differ() {
    let rows = [
        ("Ames v. Bell, 1 U.S. 2, 3 S. Ct. 4. Ames, 3 S. Ct. 4, 5.", "1"),
        ("Nat’l Bank v. Bell, 1 U.S. 2. National Bank v. Bell, 1 U.S. 2.", "1"),
        ("Ames v. United States, 1 U.S. 2. Cole v. United States, 1 U.S. 2.", "2"),
        ("Ames v. Bell, 566 U.S. ___ (2012). Cole v. Dunn, 566 U.S. ___ (2012).", "2"),
        ("Ames v. Bell, No. 19-34, 2019 WL 1. Ames v. Bell, No. 19-34, 2020 WL 2.", "2"),
        ("See 456 U.S. 798, 433 U.S. 1.", "2"),
    ];
    check(&rows, |_, reading| reading.authorities.len().to_string());
}

#[test]
fn keeps_the_signal_apart_and_notes_whose_words() {
    let rows = [
        ("But see Ames v. Bell, 1 F.3d 2 (1993) (en banc).", "But see/Ames v. Bell, 1 F.3d 2 (1993)/None"),
        ("See, e.g., Ames, 1 F.3d 2 (Cole, J., dissenting).", "See, e.g./Ames, 1 F.3d 2/Some(Dissent)"),
        (
            "Cf. Ames, 1 F.3d 2 (Cole, J., concurring in part and dissenting in part)",
            "Cf./Ames, 1 F.3d 2/Some(Dissent)",
        ),
        ("Ames (2019) 7 Cal.5th 133 (conc. opn. of Cole, J.)", "/Ames (2019) 7 Cal.5th 133/Some(Concurrence)"),
        ("Ames, 1 F.3d 2 (rejecting the view of a dissenting judge)", "/Ames, 1 F.3d 2/None"),
    ];
    check_each(&rows, |_, it, written| format!("{}/{written}/{:?}", it.signal.as_deref().unwrap_or(""), it.part));
}

#[test]
fn a_locator_names_the_reporter_whose_page_it_is() {
    let rows = [
        ("Ames v. Bell, 456 U. S. 798, 824, 102 S.Ct. 2157, 2172.", "456 U.S. 798, 824; 102 S. Ct. 2157, 2172"),
        ("Ames v. Bell, 456 U.S. 798, 102 S. Ct. 2157. Id. at 2172.", "102 S. Ct. 2157, 2172"),
        ("Ames v. Bell (2019) 7 Cal.5th 133. (Id. at pp. 145-146.)", "7 Cal. 5th 133, 145-146"),
        ("Ames v. Bell, 5 Ohio St.3d 10. Ames at 12.", "5 Ohio St. 3d 10, 12"),
        ("Ames v. Bell, 2020 WL 35. Id. at *3.", "*3"),
    ];
    for (brief, expected) in rows {
        let last = reading(brief).1.citations.pop().unwrap();
        assert_ne!(Locator::parse(expected), Locator::default());
        assert_eq!(Locator::parse(&last.locator.unwrap()), Locator::parse(expected), "{brief}");
    }
}

#[test]
fn calls_a_citation_impossible_only_when_sure() {
    let rows = [
        ("Ames v. Bell, 12 F.3d 34 (1975)", "F.3d began in 1993, so it has no decision of 1975."),
        ("Ames v. Bell, 12 F.2d 34 (2015)", "F.2d ended in 1993, so it has no decision of 2015."),
        ("Ames v. Bell, 1234 F.3d 34 (2015)", "F.3d has no volume 1234."),
        ("Ames v. Bell, 12 F.5th 34 (2020)", "There was no F.5th in 2020."),
        (
            "Ames v. Bell, 456 U.S. 798 (9th Cir. 1982)",
            "U.S. reports the Supreme Court, so it has no decision of the 9th Cir.",
        ),
        ("Ames v. Bell, 990 F. Supp. 34 (1997)", ""),
        ("Ames v. Bell, 1 F.4th 34 (2020)", ""),
        ("Ames v. Bell, 90 F.R.D. 34 (1981)", ""),
        ("Ames v. Bell, 1 U.S. 1 (1754)", ""),
    ];
    check(&rows, |_, reading| reading.authorities[0].impossible.clone().unwrap_or_default());
}

#[test]
fn lists_the_full_reporter_citations_of_a_caption() {
    let text = "389 US 347\n88 S.Ct. 507; 1967 U.S. LEXIS 2 **; 389 U.S., at 351; 28 U.S.C. 1331; 5 Mar. 2020";
    let cites: Vec<_> = reporter_cites(text).into_iter().map(|(span, cite)| (&text[span], cite.to_string())).collect();
    let expected =
        [("389 US 347", "389 U.S. 347"), ("88 S.Ct. 507", "88 S. Ct. 507"), ("1967 U.S. LEXIS 2", "1967 U.S. LEXIS 2")];
    assert_eq!(cites, expected.map(|(written, cite)| (written, cite.to_owned())));
}
