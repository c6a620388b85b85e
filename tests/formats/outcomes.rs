//! What survives of each format, and the locators that depend on it.

use crate::check;

#[test]
fn text() {
    let opinion = "     The carrier received no-\r\ntice of the third-party claim.\r\n\r\n\
        The motion is denied.\r\n\r\nThe carrier asks again.\r\nThe motion is denied.\r\n";
    check(
        "Opinion.TXT",
        opinion,
        &[
            ("received notice of the third-party claim", "lines 1-2", "exact"),
            ("notice of the thirdparty claim", "lines 1-2", "miss"),
            ("The motion is denied.", "line 7", "exact"),
            ("The motion is denied.", "passim", "ambiguous"),
            ("The carrier asks again.", "line 1", "exact!"),
        ],
    );
}

#[test]
fn markdown() {
    let judgment = "# Judgment\n\n**7** The office filed a *sufficient* affidavit.[^1] Costs follow.\n\n\
        **8** Under [the Act](https://act.example), no fee is due. Costs follow.\n\n[^1]: It was sworn in May.\n";
    check(
        "judgment.md",
        judgment,
        &[
            ("The office filed a sufficient affidavit.", "para 7", "exact"),
            ("**7** The office filed a *sufficient* affidavit.", "line 3", "exact"),
            ("Under [the Act](https://act.example), no fee", "para 8", "exact"),
            ("sufficient affidavit. Costs follow.", "para 7", "typographic"),
            ("Costs follow.", "para 8", "exact"),
            ("It was sworn in May.", "n.1", "exact"),
        ],
    );
}

#[test]
fn html() {
    let page = "<style>.draft { display: none }</style><script>'The fee is waived.'</script>\
        <table><tr><td>11<td>[*1] The café in Łódź paid €5 and kept [*2]the receipt. So ordered.</table>\
        <table><tr><td>12<td>No reply <del>is ever</del><ins>was</ins> filed. So ordered.</table>\
        <p class=draft>Late replies are welcome.<p>Area: 10² feet.";
    check(
        "saved.html",
        page,
        &[
            ("The café in Łódź paid €5 and kept the receipt.", "at *1-2", "exact"),
            ("kept [*2]the receipt", "¶ 11", "exact"),
            ("So ordered.", "¶ 12", "exact"),
            ("No reply was filed.", "¶ 11", "exact!"),
            ("No reply is ever", "¶ 12", "miss"),
            ("Late replies are welcome.", "¶ 12", "miss"),
            ("The fee is waived.", "¶ 12", "miss"),
            ("Area: 102 feet.", "¶ 12", "miss"),
        ],
    );
}

#[test]
fn docx() {
    check(
        "agreement.docx",
        include_bytes!("../sample/authorities/storage-agreement.docx"),
        &[
            ("The Grower will pay eleven dollars a bin", "¶ 3", "exact"),
            ("The Warehouse will", "¶ 4", "exact"),
            ("on one day’s notice. This agreement may be changed", "¶¶ 5-6", "exact"),
            ("The Grower will pay twelve dollars a bin", "¶ 3", "miss"),
        ],
    );
}

#[test]
fn rtf() {
    let lease = r"{\rtf1\ansi {\listtext 1.\tab}Rent is due under \'a7 4{\super\chftn}{\footnote\chftn Or on demand.}
 each month.\par {\listtext 2.\tab}The tenant may {\deleted not }sublet{\v  for a fee}.\par
\trowd\intbl The deposit, which the landlord holds in a separate account until the last day of the term\cell
 Two months of rent, payable by cheque before the tenant takes the keys\cell\row}";
    check(
        "lease.rtf",
        lease,
        &[
            ("Rent is due under § 4", "¶ 1", "exact"),
            ("Or on demand.", "n.1", "exact"),
            ("The tenant may sublet.", "¶ 2", "exact"),
            ("The tenant may not sublet", "¶ 2", "miss"),
            ("sublet for a fee", "¶ 2", "miss"),
            ("which the landlord holds in a separate account until the last day of the term", "table", "exact"),
            ("Two months of rent, payable by cheque before the tenant takes the keys", "table", "exact"),
        ],
    );
}
