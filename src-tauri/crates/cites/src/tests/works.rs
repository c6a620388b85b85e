use super::{check_each, meaning};
use crate::Kind;

fn check_kind(kind: Kind, rows: &[(&str, &str)]) {
    check_each(rows, |reading, citation, _| {
        let is_of_kind = citation.authority.is_some_and(|at| reading.authorities[at].kind == kind);
        meaning(reading, citation) + if is_of_kind { "" } else { " (of another kind)" }
    });
}

#[test]
fn reads_laws() {
    check_kind(
        Kind::Law,
        &[
            ("28 U. S. C. § 1331 (2018).", "28 U.S.C. § 1331"),
            ("42 USC 2000e-5(f)(1)", "42 U.S.C. § 2000e-5 @ § 2000e-5(f)(1)"),
            ("13 CFR § 124.102. See § 124.103(b).", "13 C.F.R. § 124.102 + 13 C.F.R. § 124.103 @ § 124.103(b)"),
            ("Gov’t Code §§ 12926(b), 12940.", "Gov’t Code § 12926 @ § 12926(b) + Gov’t Code § 12940"),
            ("28 U.S.C. §§ 1331-1332, 42 U.S.C. § 1983", "28 U.S.C. § 1331-1332 + 42 U.S.C. § 1983"),
            ("(Code Civ. Proc., § 425.16, subd. (b)(1).)", "Code Civ. Proc. § 425.16 @ § 425.16, subd. (b)(1)"),
            ("Tex. Civ. Prac. & Rem. Code Ann. § 27.003", "Tex. Civ. Prac. & Rem. Code Ann. § 27.003"),
            ("A rule. Cal. Com. Code § 7204.", "Cal. Com. Code § 7204"),
            ("Tex. Bus. & Com. Code § 7.204", "Tex. Bus. & Com. Code § 7.204"),
            ("Md. Code Ann., Com. Law § 7-204", "Md. Code Ann., Com. Law § 7-204"),
            ("N.Y. Gen. Bus. Law § 349", "N.Y. Gen. Bus. Law § 349"),
            ("Tex. Loc. Gov’t Code § 271.152", "Tex. Loc. Gov’t Code § 271.152"),
            ("Del. Code Ann. tit. 8, § 220", "Del. Code Ann. tit. 8 § 220"),
            ("Mass. Gen. Laws ch. 93A, § 9", "Mass. Gen. Laws ch. 93A § 9"),
            ("under section 12941 of the Government Code, it is", "Government Code § 12941"),
            ("RCW 19.86.020; 735 ILCS 5/2-615; CPLR 3211", "RCW § 19.86.020 + 735 ILCS § 5/2-615 + CPLR § 3211"),
            ("Pub. L. No. 112-29, § 3, 125 Stat. 284, 285 (2011)", "Pub. L. No. 112-29 @ § 3 + 125 Stat. 284 @ 285"),
            ("Act of Aug. 29, 1842, ch. 263, § 3, 5 Stat. 543.", "5 Stat. 543"),
            ("(Stats. 2019, ch. 296, § 2.)", "Stats. 2019, ch. 296 @ § 2"),
            ("(Pen. Code, § 187; § 190.2.)", "Pen. Code § 187 + Pen. Code § 190.2 @ § 190.2"),
            ("§ 768.28(9), Fla. Stat. (2020).", "Fla. Stat. § 768.28 @ § 768.28(9)"),
            ("Tex. Code Crim. Proc. art. 38.23(a)", "Tex. Code Crim. Proc. art. 38.23 @ 38.23(a)"),
            ("La. C.C. art. 2315; La. R.S. 9:2800.6.", "La. C.C. art. 2315 + La. R.S. 9:2800.6"),
            ("22 NYCRR 202.8-g; 42 Pa.C.S. § 9545", "22 NYCRR § 202.8-g + 42 Pa.C.S. § 9545"),
            ("G. L. c. 93A, § 9; R. 4:46-2(c)", "G. L. c. 93A § 9 + R. 4:46-2 @ 4:46-2(c)"),
            ("9th Cir. R. 36-3; Pa.R.A.P. 1925", "9th Cir. R. 36-3 + Pa.R.A.P. 1925"),
            ("FRE 702; Federal Rules of Evidence, Rule 702", "Fed. R. Evid. 702 + Fed. R. Evid. 702"),
            ("Gov’t Code § 12941; Government Code § 12941", "Gov’t Code § 12941 + Gov’t Code § 12941"),
            ("Fed. R. Civ. P. 12; Fed. R. Crim. P. 12", "Fed. R. Civ. P. 12 + Fed. R. Crim. P. 12"),
            ("Mo. R. Civ. P. 12; Mont. R. Civ. P. 12", "Mo. R. Civ. P. 12 + Mont. R. Civ. P. 12"),
            ("2 U.S.C. § 12; 28 U.S.C. § 12", "2 U.S.C. § 12 + 28 U.S.C. § 12"),
            ("85 Fed. Reg. 12,345 (Mar. 2, 2020)", "85 Fed. Reg. 12,345"),
            ("Fed. R. Civ. P. 12(b)(6); Fed.R.Evid. 702", "Fed. R. Civ. P. 12 @ 12(b)(6) + Fed.R.Evid. 702"),
            ("(Cal. Rules of Court, rule 8.204.)", "Cal. Rules of Court, rule 8.204"),
            ("under Federal Rule of Civil Procedure 56, it is", "Federal Rule of Civil Procedure 56"),
            (
                "U.S. Const. amend. XIV, § 1; Cal. Const., art. VI",
                "U.S. Const. amend. XIV @ § 1 + Cal. Const., art. VI",
            ),
        ],
    );
}

#[test]
fn reads_the_record() {
    check_kind(
        Kind::Record,
        &[
            ("Am. Compl. ¶ 12; FAC ¶¶ 8-16, 20.", "Am. Compl. @ ¶ 12 + FAC @ ¶¶ 8-16, 20"),
            ("He left. Ames Dep. 45:3-46:2; Tr. 5:9.", "Ames Dep. @ 45:3-46:2 + Tr. @ 5:9"),
            ("(Ames Decl., Ex. 3.) Ex. B at 4.", "Ames Decl., Ex. 3 + Ex. B @ 4"),
            ("Decl. of Ann Ames ¶ 4; Tr. of Oral Arg. 12.", "Decl. of Ann Ames @ ¶ 4 + Tr. of Oral Arg. @ 12"),
            ("ECF No. 27 at 3; Dkt. 27-1, ¶ 2.", "ECF No. 27 @ 3 + Dkt. 27-1 @ ¶ 2"),
            ("See Opp'n at 2:15-18; Pls.’ Br. 7.", "Opp'n @ 2:15-18 + Pls.’ Br. @ 7"),
            ("JA 114; JA115-JA116; ROA.212; R. at 9.", "JA @ 114 + JA @ 115-116 + ROA @ 212 + R. @ 9"),
            ("Pet. App. 5a-6a; App. 24.", "Pet. App. @ 5a-6a + App. @ 24"),
            ("2-ER-114; (1 CT 45.)", "2-ER @ 114 + 1 CT @ 45"),
            ("(AOB 14; UMF No. 12.)", "AOB @ 14 + UMF @ 12"),
            ("1RR22; (CR:45); Supp. CR 4.", "1 RR @ 22 + CR @ 45 + Supp. CR @ 4"),
            (
                "(R 112; Ames aff ¶ 4; Bell EBT tr at 45; DE 45:3)",
                "R @ 112 + Ames aff @ ¶ 4 + Bell EBT tr @ 45 + DE 45 @ 3",
            ),
            ("ACME0001043-45.", "ACME @ ACME0001043-45"),
            ("Lease § 4.2.", "Lease @ § 4.2"),
        ],
    );
}

#[test]
fn lists_other_works() {
    check_kind(
        Kind::Other,
        &[
            ("Ames, Some Torts, 76 Harv. L. Rev. 441, 450 (1963).", "Ames, Some Torts, 76 Harv. L. Rev. 441 @ 450"),
            ("Restatement (Second) of Torts § 402A (1965).", "Restatement (Second) of Torts @ § 402A"),
            ("Ames & Bell, Federal Practice § 1216 (3d ed. 2004).", "Ames & Bell, Federal Practice @ § 1216"),
            ("Ames’s Law Dictionary 123 (10th ed. 2014).", "Ames’s Law Dictionary @ 123"),
            ("H.R. Rep. No. 94-1476, at 5 (1976).", "H.R. Rep. No. 94-1476 @ 5"),
            ("So. Ames on Torts § 19:3.", "Ames on Torts @ § 19:3"),
            ("Federal Practice & Procedure § 2558.", "Federal Practice & Procedure @ § 2558"),
            ("(Ames, Cal. Procedure (5th ed. 2008) Appeal, § 202.)", "Ames, Cal. Procedure @ § 202"),
            ("H.R. 4744, 76th Cong., 1st Sess. (1939), § 2(a).", "H.R. 4744, 76th Cong. @ § 2(a)"),
            ("(www.example.org/a?b=1).", "www.example.org/a?b=1"),
        ],
    );
}

#[test]
fn prose_is_no_citation() {
    check_kind(
        Kind::Other,
        &[
            ("On 5 Mar. 2020 and Dec. 12, 2021, 3 of 4 left at 5.", ""),
            ("Write to 1250 Maine Avenue, Suite 700 Washington 20036.", ""),
            ("A 12 percent rise, by Ann R. Ames, in Section 4 of the order.", ""),
            ("Allowing § 1983 claims would undo Rule 56 entirely.", ""),
            ("She was told to post at 5 and arrived in Boston at 10:30 that day.", ""),
        ],
    );
}
