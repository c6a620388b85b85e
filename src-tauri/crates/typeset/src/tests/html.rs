use locate::LandmarkKind::{Line, Note, Paragraph, StarPage};

use super::{check, labels, outline, refusal};
use crate::Format::Html;
use crate::{Error, limits, typeset};

#[test]
fn structure() {
    check(
        Html,
        &[
            ("<p>a\n  <b>b</b>\t&amp; c<br>d<br><br>e<p>&nbsp;<p><q>f</q>", "a b & c / d ¦ e ¦ “f”"),
            ("<pre>pay-\nment</pre>", "pay- / ment"),
            ("<ol start=4><li><p>a<ol type=a><li>b</ol><li>c<li value=9>d</ol>", "{4.} a ¦ {a.} b ¦ {5.} c ¦ {9.} d"),
            ("<ol reversed><li>a<li hidden>no<li>b</ol><ul style='list-style:none'><li>c", "{3.} a ¦ {2.} b ¦ c"),
            ("<table><tr><td>184<td><p>a<table><tr><td><td>(b)<td>c</table></table>", "{184} a ¦ {(b)} c"),
            ("<table><tr><th>No.<th>Fee<tr><td>1<td>$5</table>", "|No.|Fee| ¦ |1|$5|"),
            ("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", "|a|b| ¦ ||c|"),
            ("<s>a</s> <del>no</del><ins>b</ins> <i style='text-decoration: line-through'>c</i>", "~a~ b ~c~"),
        ],
    );
}

#[test]
fn what_a_reader_cannot_see_is_left_out() {
    let hidden = [
        "<script>no</script><template><p>no</p></template><noscript>no</noscript><dialog>no</dialog>",
        "<p hidden>no<p style='DISPLAY : None !important; display: block'>no",
        "<p style='visibility:hidden'>no<p style='opacity:0'>no<p style='font-size:0'><b style='font-size:2em'>no</b>",
        "<p style='color:#FFF'>no<p><font color=white>no</font><p style='color:rgba(0, 0, 0, 0)'>no",
        "<p style='position:absolute;left:-9999px'>no",
        "<p style='height:0;overflow:hidden'>no<p style='clip:rect(0 0 0 0)'>no",
        "<style>/* c */ @import url(x); a:hover, div > .x:not(.y) { display: none }</style><div><p class=x>no</div>",
        "<style><!-- #n{display:none} p.x{display:block} --></style><p id=n class=x>no",
        "<style>@media screen and (min-width: 9px) { [data-x] { display: none } }</style><p data-x>no",
        "<style>tr.x, td.x {display:none}</style><table><tr class=x><td>no<tr><td class=x>no</table>",
        "<p style='display:/**/n\\6f ne'>no",
    ];
    for markup in hidden {
        assert_eq!(outline(Html, format!("{markup}<div>yes</div>").as_bytes()), "yes", "{markup}");
    }
}

#[test]
fn blacked_out_words_become_a_bar() {
    check(
        Html,
        &[
            ("a <span style='background:black'>no <b>no</b></span> b", "a ███ b"),
            ("a <span style='background:#000;color:#000'>no</span> b", "a ███ b"),
            ("<span style='background:black;color:white'>yes</span>", "yes"),
            ("<span style='background:rgba(0,0,0,.1)'>yes</span>", "yes"),
            ("<div style='background:black'>no</div>", "███"),
            ("<p style='background:navy;color:rgb(0 0 128)'>no", "███"),
        ],
    );
}

#[test]
fn what_only_seems_hidden_stays() {
    let shown = [
        "<style>@media print { p { display: none } } p::before { display: none }</style><p>yes",
        "<style>p { display: none } .x { display: block }</style><p class=x>yes",
        "<style>body { display: none !important }</style><p>yes",
        "<p style='visibility:hidden'>no<b style='visibility:visible'>yes</b>",
        "<p style='font-size:0'><b style='font-size:12px'>yes</b>",
        "<body bgcolor=black><p style='color:white' aria-hidden=true>yes",
    ];
    for markup in shown {
        assert_eq!(outline(Html, markup.as_bytes()), "yes", "{markup}");
    }
}

#[test]
fn notes() {
    let listed = "<p>a<sup><a href=#n1>1</a></sup> b<ol><li id=n1><p>Note.</ol>";
    let anchored = "<p>a<a name=ref href=#_ftn2>[2]</a> b<p><a name=_ftn2 href=#ref>[2]</a> Note.";
    check(
        Html,
        &[
            (listed, "a^1^ b —— ^1^ Note."),
            ("<p>a<a href=#fn1>1</a><div id=fn1><a href=#x>1</a><p>Note.</div>", "a^1^ —— ^1^ Note."),
            ("<p>a<a href=#fn1>1</a><div id=fn1>1. Note.</div>", "a^1^ —— 1. Note."),
            (anchored, "a^[2]^ b ¦ [2] Note."),
            ("<p>a<sup><a href=#n1>1</a></sup><div hidden><div id=n1>no</div></div>", "a^1^"),
            ("<p>see <a href=#p2>2</a><div id=p2>Second.</div>", "see 2 ¦ Second."),
        ],
    );
    assert_eq!([labels(Html, listed, Note), labels(Html, anchored, Note)], ["1", "2"]);
}

#[test]
fn landmarks() {
    let row = |number, text| format!("<table><tr><td><p>{number}<td><p>{text}</table>");
    let judgment = row("8", row("(1)", "Recital".to_owned())) + &row("9", "So <b>[*4]</b>held<!line 3>".to_owned());
    assert_eq!(labels(Html, &judgment, Paragraph), "8 9");
    assert_eq!(labels(Html, &judgment, StarPage), "4");
    assert_eq!(labels(Html, &judgment, Line), "");
}

#[test]
fn charset_and_metadata() {
    let page = b"<meta charset=iso-8859-7><title> Rule\n12 </title><meta name=DC.date content=2024-05-01><p>\xe1 \xa7";
    assert_eq!(outline(Html, page), "α §");
    let set = typeset(Html, page).unwrap();
    assert_eq!((set.title.as_deref(), set.date.as_deref()), (Some("Rule 12"), Some("2024-05-01")));
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    assert_eq!(outline(Html, ("<ul><li>".repeat(limits::DEPTH / 2 - 4) + "deep").as_bytes()), "{•} deep");
    assert_eq!(outline(Html, ("<table><tr><td>".repeat(limits::DEPTH / 4 - 2) + "deep").as_bytes()), "deep");
    assert_eq!(refusal(Html, "<div>".repeat(200_000)), Error::TooDeep);
}

#[test]
fn paragraphs_declare_how_they_open() {
    use locate::Form::{Centred, Heading, Inset, Item, Plain};
    let page =
        "<h2>A</h2><center>B</center><p>C<br>D<blockquote>E</blockquote><p style='margin-left:1in'>F<ol><li>G</ol>";
    let landmarks = crate::typeset(crate::Format::Html, page.as_bytes()).unwrap().landmarks;
    let openings = landmarks.iter().filter_map(|mark| match mark.kind {
        locate::LandmarkKind::Opening(opening) => Some((opening.form, opening.follows_on)),
        _ => None,
    });
    let (forms, follow_on): (Vec<_>, Vec<_>) = openings.unzip();
    assert_eq!(forms, [Heading, Centred, Plain, Plain, Inset, Inset, Item]);
    assert_eq!(follow_on, [false, false, false, true, false, false, false]);
}
