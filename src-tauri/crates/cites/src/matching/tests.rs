//! Every party, court paper and citation here is fictional.

use locate::Text;

use super::names::{Likeness, Party, Title};
use super::*;
use crate::ReporterCite;

const BRIEF: &str =
    "UNITED STATES DISTRICT COURT\nIDA QUILL,\nPlaintiff,\nv.\nNORVANE CORP.,\nDefendant.\nCase No. 2:21-cv-00417\n";
const PROSE: &str = "The tenant paid the rent on time and the landlord kept the deposit without cause.\n";

fn case(name: &str, cite: &str, court: &str, year: u16) -> Authority {
    let words: Vec<&str> = cite.split(' ').collect();
    let (cites, docket) = match words[..] {
        ["No.", docket] => (Vec::new(), Some(docket.to_owned())),
        [volume, .., page] => {
            let reporter = words[1..words.len() - 1].join(" ");
            (vec![ReporterCite { volume: volume.into(), reporter, page: Some(page.into()) }], None)
        }
        _ => panic!("{cite}"),
    };
    let (parties, court) =
        (name.split(" v. ").map(str::to_owned).collect(), Some(court.to_owned()).filter(|it| !it.is_empty()));
    Authority { name: name.into(), parties, cites, docket, court, year: Some(year), ..Authority::default() }
}

/// A file has the authority's quotation if it has the word "quoted".
fn decide(authorities: &[Authority], locators: &[&str], files: &[(&str, &str)]) -> Vec<String> {
    let sought: Vec<_> =
        authorities.iter().map(|authority| Sought { authority, locators, has_quotations: false }).collect();
    let matcher = Matcher::new(&sought, &Text::plain(BRIEF));
    let assess = |(name, text): &(&str, &str)| Assessed {
        content: (*text).to_owned(),
        fits: matcher.assess(name, &Text::plain(text), &|_| text.contains("quoted")),
    };
    let said = |decision: Decision| match decision {
        Decision { file: Some((_, basis)), other_year: Some(year), .. } => format!("{basis:?} {year}"),
        Decision { file: Some((_, basis)), .. } => format!("{basis:?}"),
        Decision { another_case: Some((_, _, title)), .. } => format!("is {}", title.unwrap_or_default()),
        Decision { candidates, .. } if candidates.is_empty() => "none".to_owned(),
        Decision { candidates, .. } => format!("{candidates:?}"),
    };
    matcher.decide(&files.iter().map(assess).collect::<Vec<_>>()).into_iter().map(said).collect()
}

fn check<'a>(table: impl IntoIterator<Item = (Authority, &'a str, String, &'a str)>) {
    let mut faults = Vec::new();
    for (authority, name, text, expected) in table {
        let got = decide(std::slice::from_ref(&authority), &["114"], &[(name, &text)]).concat();
        if got != expected {
            faults.push(format!(
                "{} in {name}, {:?}: {got}, not {expected}",
                authority.name,
                text.chars().take(150).collect::<String>()
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn starred(first: u32) -> String {
    let pages =
        (first..first + 4).map(|page| format!("{PROSE}It held *{page} that the lease had ended long before.\n"));
    format!("ALDER, Circuit Judge:\n{}", pages.collect::<String>())
}

#[test]
fn names_are_compared_as_a_lawyer_would() {
    use Likeness::*;
    for (cited, file, expected) in [
        ("Nat'l Tool Mfg. Co. v. Bell", "NATIONAL TOOL MANUFACTURING COMPANY, INC. v. JOHN Q. BELL et al", Same),
        ("NLRB v. Ames & Bell Co.", "National Labor Relations Board v Ames  Bell", Same),
        ("Fed. Trade Comm'n v. Ames", "F.T.C. v. Ames", Same),
        ("O'Dale v. Dep't of Parks", "O_Dale_Philip_v_Dep_t_of_Parks", Same),
        ("Peña-Ruiz v. Ames", "07 - Penaruiz v Ames", Same),
        ("United States ex rel. Ames v. Bell Corp.", "ames-v-bell-corp", Same),
        ("State v. Ames", "Ohio v Ames", Same),
        ("Ames Lab'ys v. Bell", "Ames Laboratories v Bell", Same),
        ("In re Ames", "In the Matter of Ames", Same),
        ("Ohio v. Utah", "State of Ohio v State of Utah", Same),
        ("Ames v. Bell", "Bell v Ames", Reversed),
        ("United States v. Ames", "Ames", Short),
        ("Ames v. Bell", "Ames v Cole", OneSide),
        ("United States v. Ames", "United States v Bell", None),
        ("Ames v. Ohio", "Bell v Ohio", None),
        ("Ames v. Bell", "Amesbury v Bellamy", None),
        ("Ames v. Bellamy", "JOHN A. COLE v. MARY B. BELL.", None),
        ("First Nat'l Bank of Arden v. Ohio", "First National Bank of Corvo v Ohio", None),
    ] {
        let parties: Vec<Party> = cited.split(" v. ").map(Party::cited).collect();
        assert_eq!(Title::of_file_name(file).likeness(&parties), expected, "{cited}: {file}");
    }
}

#[test]
fn only_a_files_own_citation_makes_it_the_case() {
    let ames = || case("Ames v. Bell", "901 F.3d 210", "9th Cir.", 2018);
    let other = "COLE v. DUNN\nNo. 19-55\n";
    check(
        [
            ("901 F.3d 210 (2018)\nAMES v. BELL\n".to_owned(), "Citation"),
            ("Ames v. Bell, 901 F.3d 210 (2018)\n".to_owned(), "Citation"),
            ("Ames v. Bell\nReporter\n901 F.3d 210 *; 2018 U.S. App. LEXIS 77 **\n".to_owned(), "Citation"),
            ("KeyCite Yellow Flag - Negative Treatment\nDistinguished by Cole v. Dunn, 9th Cir., May 3, 2019\n901 F.3d 210\nAda AMES, Plaintiff,\nv.\nBo BELL, Defendant.\n".to_owned(), "Citation"),
            ("901 F.3d 210\nAMES v. BELL\nArgued May 1, 2016\nDecided June 2, 2017\n".to_owned(), "Citation 2017"),
            ("901 F.3d 210\nAMES v. BELL\nArgued May 1, 2017\n".to_owned(), "Citation"),
            ("901 F.3d 210\nAMES v. COLE, WARDEN\n".to_owned(), "Citation"),
("Ames v. Bell\n901 F.3d 210\nFiled: 2019-07-15\n".to_owned(), "Citation"),
("NOTICE: This opinion is subject to revision, see Rule 12.\nAMES v. BELL\n901 F.3d 210\n".to_owned(), "Citation"),
            ("901 F.3d 210 (2018)\nCOLE v. DUNN\n".to_owned(), "is COLE v. DUNN"),
            (format!("KeyCite Red Flag\nAbrogated by Ames v. Bell, 901 F.3d 210 (9th Cir. 2018)\n{other}"), "none"),
            (format!("{other}Subsequent History:\nAmes v. Bell, 901 F.3d 210 (2018)\n"), "none"),
            (format!("{other}The rule was settled long ago by this court in\nAmes v. Bell, 901 F.3d 210 (2018)\n"), "none"),
            (format!("{other}901 F.3d 210, reversed.\n"), "none"),
(format!("{other}{PROSE}Ames v. Bell,\n901 F.3d 210\n"), "none"),
(format!("KeyCite Blue Flag\nAppeal Filed by AMES v. BELL, 9th Cir., May 3, 2018\n{other}"), "none"),
("Job Number: 1\nSearch Terms: 77 F.3d 5\nSearch Type: Natural Language\nAmes v. Bell\nReporter\n901 F.3d 210 *\n".to_owned(), "Citation"),
            (format!("{other}TABLE OF AUTHORITIES\nAmes v. Bell,\n901 F.3d 210 (9th Cir. 2018)\n"), "none"),
            ("590 U.S. 44 (2020)\nAMES v. BELL\nCERTIORARI TO THE NINTH CIRCUIT\n901 F.3d 210\n".to_owned(), "none"),
        ]
        .map(|(top, expected)| (ames(), "download.pdf", top + PROSE, expected)),
    );
    let text = format!("588 U.S. 90 (2019)\nCOLE v. UNITED STATES\n{PROSE}");
    check([(case("Ames v. United States", "588 U.S. 90", "", 2019), "Ames.pdf", text, "is COLE v. UNITED STATES")]);
}

#[test]
fn names_need_something_more_and_nothing_against() {
    let ames = || case("Ames v. Bell", "901 F.3d 210", "9th Cir.", 2018);
    let slip = |court: &str, year: u16| {
        format!("{court}\nADA AMES,\nAppellant,\nv.\nBO BELL,\nAppellee.\nNo. 17-301\nFiled May 2, {year}\n{PROSE}")
    };
    let ninth = "UNITED STATES COURT OF APPEALS\nFOR THE NINTH CIRCUIT";
    let supreme = || case("Ames v. Bell", "590 U.S. 44", "", 2020);
    let named = "Ames_v_Bell.html";
    check([
        (ames(), named, starred(213), "Name"),
        (ames(), "Ames.html", starred(213), "Name"),
        (ames(), "901 F3d 210.html", starred(213), "Name"),
        (ames(), "Cole_v_Dunn.html", starred(213), "none"),
        (ames(), "Ames_v_Dunn.html", starred(640), "none"),
        (ames(), "Ames_v_Dunn.html", starred(213), "[0]"),
        (ames(), "Ames_v_Dunn.html", starred(213) + "It is quoted.", "Name"),
        (
            supreme(),
            "1.pdf",
            format!("PRELIMINARY PRINT\nVolume 590 U. S. Part 1\nPages 44–60\nAMES v. BELL\n{PROSE}"),
            "Citation",
        ),
        (ames(), named, PROSE.to_owned(), "[0]"),
        (ames(), named, format!("{PROSE}It is quoted."), "Name"),
        (ames(), named, String::new(), "[0]"),
        (ames(), named, starred(640) + "It is quoted.", "[0]"),
        (ames(), named, format!("{PROSE}We have quoted the first appeal, 901 F.3d at 214, with approval."), "[0]"),
        (ames(), "17-301.pdf", slip(ninth, 2018), "Name"),
        (ames(), "17-301.pdf", slip(ninth, 2021) + "It is quoted.", "[0]"),
        (ames(), named, slip("UNITED STATES DISTRICT COURT", 2018), "none"),
        (ames(), named, slip("United States Court of Appeals\nFor the Second Circuit", 2018), "none"),
        (ames(), named, format!("905 F.3d 12 (2019)\nAMES v. BELL\n{PROSE}It is quoted."), "none"),
        (ames(), named, slip(ninth, 2018).replace("No. 17-301", "BRIEF FOR APPELLANT"), "[0]"),
        (supreme(), named, starred(46), "none"),
        (
            supreme(),
            "19-1.pdf",
            format!("SUPREME COURT OF THE UNITED STATES\nAMES v. BELL\n{PROSE}Cite as: 590 U. S. ____ (2020)\n"),
            "Name",
        ),
        (
            supreme(),
            named,
            "AMES v. BELL\nDecided May 4, 2020\nThe petition for a writ of certiorari is denied.".to_owned(),
            "[0]",
        ),
        (case("Ames v. Bell", "No. 17-301", "9th Cir.", 2018), "a.pdf", slip(ninth, 2018), "Docket"),
        (case("Ames v. Bell", "No. 17-301", "9th Cir.", 2018), "a.pdf", slip(ninth, 2019), "[0]"),
        (case("Ames v. Bell", "No. 18-999", "9th Cir.", 2018), "a.pdf", slip(ninth, 2018), "[0]"),
        (case("Cole v. Dunn", "No. 17-301", "9th Cir.", 2018), "a.pdf", slip(ninth, 2018), "none"),
    ]);
}

#[test]
fn copies_are_one_file_and_rivals_are_candidates() {
    let ames = [case("Ames v. Bell", "901 F.3d 210", "9th Cir.", 2018)];
    let (one, other) = (starred(213), starred(212));
    assert_eq!(decide(&ames, &[], &[("Ames v Bell.txt", &one), ("Ames v Bell (1).txt", &one)]), ["Name"]);
    let files = [("Ames v Bell.pdf", PROSE), ("Ames v Bell.txt", &one), ("Ames v Bell.rtf", &other)];
    assert_eq!(decide(&ames, &[], &files), ["[1, 2, 0]"]);
    let both = [ames[0].clone(), case("Ames v. Bell", "950 F.3d 77", "9th Cir.", 2020)];
    assert_eq!(decide(&both, &[], &[("Ames v Bell.txt", "It is quoted.")]), ["[0]", "[0]"]);
    assert_eq!(decide(&both, &[], &[("Ames v Bell.txt", &one)]), ["Name", "[0]"]);
}

#[test]
fn the_record_is_known_by_title_stamp_and_label() {
    let filed = |title: &str| format!("{BRIEF}{title}\n{PROSE}");
    let stamp = "Case 2:21-cv-00417-AB Document 27 Filed 03/04/22 Page 1 of 9\n";
    let foreign = format!("{stamp}COLE v. DUNN\nCase No. 1:15-cv-9\nORDER\n").replace("21-cv-00417", "15-cv-9");
    check(
        [
            ("Compl.", "1.pdf", filed("COMPLAINT FOR DAMAGES"), "Name"),
            ("Compl.", "1.pdf", filed("FIRST AMENDED COMPLAINT"), "[0]"),
            ("FAC", "1.pdf", filed("AMENDED COMPLAINT"), "Name"),
            ("FAC", "1.pdf", filed("SECOND AMENDED COMPLAINT"), "[0]"),
            ("FAC", "Demurrer FAC - Oppo.pdf", filed("OPPOSITION TO DEMURRER TO FIRST AMENDED COMPLAINT"), "none"),
            ("Opp'n", "1.pdf", filed("PLAINTIFF'S MEMORANDUM OF LAW IN OPPOSITION TO MOTION"), "Name"),
            ("Defs.' Opp'n", "1.pdf", filed("PLAINTIFF'S OPPOSITION TO MOTION"), "[0]"),
            ("Opp'n", "1.pdf", filed("REPLY TO OPPOSITION"), "none"),
            ("Ames Dep.", "1.pdf", filed("VIDEOTAPED DEPOSITION OF ADA AMES"), "Name"),
            ("Ames Dep.", "1.pdf", filed("DEPOSITION OF BO BELL"), "none"),
            ("Ames Dep.", "1.pdf", filed("DECLARATION OF ADA AMES"), "none"),
            ("Ames Decl.", "Ames declaration.pdf", PROSE.to_owned(), "Name"),
            ("ECF No. 27", "1.pdf", stamp.to_owned() + &filed("ORDER"), "Citation"),
            ("ECF No. 2", "1.pdf", stamp.to_owned() + &filed("ORDER"), "none"),
            ("ECF No. 27", "1.pdf", stamp.replace("27", "27-1"), "none"),
            ("ECF No. 27", "1.pdf", foreign, "[0]"),
            ("Ex. B", "1.pdf", format!("EXHIBIT B\n{PROSE}"), "Name"),
            ("Ex. B", "Ex. C.pdf", format!("EXHIBIT B\n{PROSE}"), "[0]"),
            ("Ex. B", "Expert Bell.pdf", format!("{PROSE}See Exhibit B for the rest of the lease."), "none"),
            ("NOR0001043", "1.pdf", format!("{PROSE}NOR0001042\n{PROSE}NOR0001044\n"), "Citation"),
            ("NOR0001050", "1.pdf", format!("{PROSE}NOR0001042\n{PROSE}NOR0001044\n"), "none"),
            ("JA", "1.pdf", format!("{PROSE}JA 113\n{PROSE}JA 114\n"), "Citation"),
        ]
        .map(|(name, file, text, expected)| {
            (Authority { kind: Kind::Record, name: name.into(), ..Authority::default() }, file, text, expected)
        }),
    );
}

#[test]
fn a_law_is_known_by_its_code_and_section_heading() {
    check(
        [
            ("28 U.S.C. § 9331", "1.pdf", "28 U.S.C.A. § 9331\n§ 9331. Leases\n", "Citation"),
            (
                "28 U.S.C. § 9331(a)",
                "1.pdf",
                "United States Code\nTitle 28\n§ 9330. Rent\nNone.\n§ 9331. Leases\n",
                "Citation",
            ),
            ("28 U.S.C. § 9331", "28 USC 9331.txt", "", "Name"),
            ("28 U.S.C. § 9331", "1.pdf", "§ 9331. Leases\n", "[0]"),
            ("28 U.S.C. § 9331", "1.pdf", "18 U.S.C. § 9331\n§ 9331. Theft\n", "none"),
            (
                "28 U.S.C. § 9331",
                "1.pdf",
                "28 U.S.C. § 9332\nThe courts have power over leases under\n§ 9331. No other does.\n",
                "none",
            ),
            ("28 U.S.C. § 9331", "1.pdf", "COLE v. DUNN\n28 U.S.C. § 9331\n", "none"),
            ("29 C.F.R. § 9.12", "1.pdf", "29 CFR § 9.12 - Leases.\n", "Citation"),
            ("Cal. Gov't Code § 9820.2", "1.pdf", "California Government Code\n§ 9820.2. Leases\n", "Citation"),
            ("Fed. R. Civ. P. 99", "1.pdf", "Federal Rules of Civil Procedure\nRule 99. Leases\n", "Citation"),
            ("Fed. R. Civ. P. 99", "1.pdf", "Federal Rules of Criminal Procedure\nRule 99. Leases\n", "none"),
        ]
        .map(|(name, file, top, expected)| {
            (
                Authority { kind: Kind::Law, name: name.into(), ..Authority::default() },
                file,
                format!("{top}{PROSE}"),
                expected,
            )
        }),
    );
}

#[test]
fn a_draft_shares_most_of_the_briefs_words() {
    let wording = |words: std::ops::Range<u32>| {
        WordRuns::of(&Text::plain(&words.map(|at| format!("word{at} and\n")).collect::<String>()))
    };
    let brief = wording(0..300);
    assert!(wording(40..320).is_draft_of(&brief));
    assert!(!wording(10..50).is_draft_of(&brief), "a statute that the brief sets out");
    assert!(!wording(200..2000).is_draft_of(&brief), "a decision that it quotes at length");
}
