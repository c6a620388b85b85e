use super::*;

const RUN: [&str; 6] = [
    "authorities/Kemp v. United States, 596 U.S. 528 (prelim. print).pdf",
    "client files/the secret one",
    "report/cite-check-results.json",
    "input/brief.md",
    "loose.pdf",
    "/srv/matters/acme merger",
];

/// In `marked`, what must go stands between « and ».
#[track_caller]
fn check(marked: &str) {
    let expected: String = marked.split(['«', '»']).step_by(2).collect::<Vec<_>>().join(PATH_REMOVED);
    let scrubber = Scrubber::new(RUN, []).unwrap();
    assert_eq!(scrubber.text(&marked.replace(['«', '»'], "")).as_str(), expected);
}

#[test]
fn rooted_paths_go() {
    check(r"Could not open «C:\Users\jdoe\Smith.pdf».");
    check(r"See «C:\Users\Jane Doe\Client Matters\Smith v. Jones, 1 F.3d 2 (slip op).pdf» at 4.");
    check(r"Saved under «c:/users/Jane Doe» last week");
    check(r"Saved under «D:\Cases\Roe & Partners». Then checked.");
    check(r"On «\\files01\lit share\acme\order.docx», page 2");
    check(r"«\\?\C:\very\long.pdf» failed");
    check("On «//files01/share/acme» only");
    check("ENOENT: «/home/jdoe/acme v. roe/brief.md»: no such file");
    check("open('«/var/folders/x1/T/run»') failed");
    check("path=«/opt/runs/7», then stopped");
    check("In «/Shared Files/Acme» today");
    check("(«/Users/jdoe/Library/Mobile Documents/com~apple~CloudDocs/a.pdf»)");
    check("From «~/Documents/Acme Merger/x.pdf» and «~jdoe/y»");
    check(r"From «%USERPROFILE%\acme» or «$HOME/acme»");
    check("«file:///C:/Users/jdoe/My%20Brief.pdf» and «FILE://host/share/a b.pdf»");
    check(r"«../other matter/notes.txt» or «.\local»");
    check("«/home/josé/дело/歌.pdf» is missing");
    check("Compare «/tmp/a» with «/tmp/b» and/or https://example.org/c.pdf");
    check("«/tmp/a»\nsee Smith.pdf");
    check(r"«C:\\Users\\jdoe\\a.pdf» as JSON spells it");
}

#[test]
fn the_tail_of_a_name_with_spaces_goes() {
    check(r"See «C:\Clients\Acme v. Nightjar» for more.");
    check(r"See «C:\Clients\Acme, Inc. v. (2024) Estate of Nightjar» for more.");
    check(r"Under «/srv/cases/in re project nightjar». Then checked.");
    check(r"Under «\\files01\lit\2024-117 - Nightjar» and not elsewhere");
}

#[test]
fn a_password_in_an_address_goes() {
    let scrubber = Scrubber::new([], []).unwrap();
    for marked in [
        "Log in at https://«jo:hunter2»@example.com/a today",
        "ftp://«jo:p@ss/word»@example.com and «jo:hunter2»@example.com/a",
        "https://example.com/a?id=4&access_token=«abc.123»&page=2",
        "Write to jo@example.com (mailto:jo@example.com), or see https://example.com/@jo/post?id=4",
    ] {
        let expected = marked.split(['«', '»']).step_by(2).collect::<Vec<_>>().join(PASSWORD_REMOVED);
        let scrubbed = scrubber.text(&marked.replace(['«', '»'], ""));
        assert_eq!(scrubbed.as_str(), expected);
    }
}

#[test]
fn relative_paths_go() {
    check("Read «authorities/Kemp v. United States, 596 U.S. 528 (prelim. print).pdf» twice");
    check(r"Read «AUTHORITIES\Kemp v. United States, 596 U.S. 528 (prelim. print).pdf».");
    check("Not in «client files/the secret one» either");
    check("«authorities/one that the manifest never names.pdf» was skipped");
    check("«/srv/matters/acme merger/results» was empty");
    check("See «results/units/P0004.json», line 3");
    check("See «input/brief.md:14».");
    check("See «exhibits/Smith v. Jones (2010).pdf» at 3");
    check(r"Kept in «Clients\Acme» for now");
}

#[test]
fn legal_prose_stays() {
    check("Smith and/or Jones, d/b/a Acme, f/k/a Roe, c/o Doe, on 12/25/2026, 24/7, N/A, 1/2 share, w/o notice");
    check("and/or Smith.pdf; 12/25/2026 Order.pdf; loose.pdf");
    check("/s/ Jane Doe, and a search for duty /s care /p breach");
    check("Regulation (EU) 2016/679; Directive 95/46/EC; Case C-131/12; U.N. Doc. A/RES/217(III); §§ 1/2");
    check("the report/recommendation and its input/output, plaintiff/appellant / cross-appellee, $5/hour");
    check("https://www.supremecourt.gov/opinions/08pdf/07-1015.pdf and (http://example.org/home/input/brief.md)");
    check("https://uscode.house.gov/view.xhtml?path=/prelim@title1/chapter1&edition=prelim");
    check("supremecourt.gov/opinions/a.pdf, www.example.co.nz/a/b.pdf");
    check("Tr. 12:5-9; Rule 12(b)(6)/(c); Q: yes/no? <b>bold</b></p><img src=x.png>");
}

#[test]
fn hidden_words_go_however_they_are_spelled() {
    let scrubber = Scrubber::new([], ["The informant is Dana  Roe.", "Roe lives at No. 4", "art", "…"]).unwrap();
    let check = |text, expected| assert_eq!(scrubber.text(text).as_str(), expected);
    check("Quote “the INFORMANT is\n*Dana Roe*” instead", "Quote “[words withheld]*” instead");
    check("The informant is Dana Roe lives at No. 4.", "[words withheld].");
    check("A party to art", "A party to [words withheld]");
}

#[test]
fn six_words_of_a_hidden_passage_go_and_five_stay() {
    let scrubber = Scrubber::new([], ["We find that Dana Roe lives above the bakery on Quay Street."]).unwrap();
    let check = |text, expected| assert_eq!(scrubber.text(text).as_str(), expected);
    check("It says Dana Roe lives above the bakery, in town.", "It says [words withheld], in town.");
    check("We find that Dana Roe lives above the bakery on Quay Street!", "[words withheld]!");
    check("She lives above the bakery on Mondays.", "She lives above the bakery on Mondays.");
}

#[test]
fn controls_and_direction_overrides_go() {
    assert_eq!(Scrubber::new([], []).unwrap().text("a\u{202e}b\0c\r\nd\u{1b}").as_str(), "ab c\nd ");
}
