use super::check;

/// Longer than the shortest page of a reporter.
fn filler() -> String {
    "The clerk read out the list of goods, and the parties agreed that it was right. ".repeat(6)
}

#[test]
fn westlaw_as_rtf() {
    let paragraphs = r"48 Ald.3d 210
Court of Appeals of Aldershire.
ALDER v. BIRCH
{\b West Headnotes (1)}
{\b [1]}\tab Bailment
A keeper answers for any loss.
3 Cases that cite this headnote
{\b Attorneys and Law Firms}
{\b *212 **78} Ann Oak, for appellant.
{\b Opinion}
PLUM, Circuit Judge:
The question is old.{\super 1} ~
{\super [1] [2]} A keeper answers {\b *213} for any loss. ~
That is so of a ware{\b *214}house and {\b **79} of a wharf.{\super 2} ~ {\b *215} ~ {\b *216} Affirmed.
{\b All Citations}
48 Ald.3d 210, 301 A.R. 77
\trowd\intbl Footnotes\cell\row
\trowd\intbl {\super 1}\cell Older than the court.\cell\row
\trowd\intbl 2\cell But not of a ship.\cell\row
\pard End of Document";
    let rtf = format!(
        r"{{\rtf1\ansi {}}}",
        paragraphs.replace('~', &filler()).replace("row\n", "row ").replace('\n', r"\par ")
    );
    check(
        "alder.doc",
        rtf,
        &[
            ("A keeper answers for any loss.", "48 Ald.3d at 212-13", "exact agrees"),
            ("was right. A keeper answers", "48 Ald.3d at 212", "exact agrees"),
            ("a warehouse and of a wharf", "301 A.R. at 79", "exact agrees"),
            ("a warehouse and of a wharf", "48 Ald.3d at 79", "exact elsewhere"),
            ("Older than the court.", "48 Ald.3d at 212 n.1", "exact agrees"),
            ("But not of a ship.", "48 Ald.3d at 214 n.2", "exact agrees"),
            ("But not of a ship.", "48 Ald.3d at 212", "exact elsewhere"),
        ],
    );
}

#[test]
fn lexis_with_real_footnotes() {
    let paragraphs = r"{\b Reporter}
801 Ald.3d 72 *; 2015 Ald. App. LEXIS 15572 **
{\b LexisNexis\'ae Headnotes}
{\i HN1}[ ] A keeper must take care.
{\b Counsel:} {\b [**1]} Ann Oak.
{\b Opinion}
{\b [*75]} We affirm.{\super\chftn}{\footnote\chftn No party objects.} {\i HN1}[ ] A keeper {\b [**2]} must take care.
{\b [*76]} He took none. {\b [*77]} Nor did he {\b [*78]} try.";
    check(
        "alder.rtf",
        format!(r"{{\rtf1\ansi {}}}", paragraphs.replace('\n', r"\par ")),
        &[
            ("A keeper must take care.", "801 Ald.3d at 75", "exact agrees"),
            ("We affirm. A keeper must", "2015 Ald. App. LEXIS 15572, at *1-2", "typographic agrees"),
            ("No party objects.", "801 Ald.3d at 75 n.1", "exact agrees"),
            ("No party objects.", "801 Ald.3d at 78", "exact elsewhere"),
        ],
    );
}

#[test]
fn scholar_as_a_saved_page() {
    let star = |page: u32| format!(r#"<a class="gsl_pagenum">{page}</a><a class="gsl_pagenum2">*{page}</a>"#);
    let html = format!(
        r##"<center><b>5 Ald. 238 (1990)</b></center><p>The rule is {} old.<sup><a href="#[1]" name="r[1]">[1]</a></sup> {filler}</p>
        <p>{} We keep it. {filler} {} {filler} {} Affirmed.</p>
        <small><p><a href="#r[1]" name="[1]">[1]</a> Older than the court.</p></small>"##,
        star(240),
        star(241),
        star(242),
        star(243),
        filler = filler(),
    );
    check(
        "alder.html",
        html,
        &[
            ("The rule is old.", "5 Ald. at 239-40", "exact agrees"),
            ("was right. We keep it.", "5 Ald. at 243", "exact elsewhere"),
            ("Older than the court.", "5 Ald. at 240 n.1", "exact agrees"),
        ],
    );
}
