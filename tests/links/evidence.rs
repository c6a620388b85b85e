//! Evidence is the page's own words, and never those of Citelight's layout.

use crate::server::{Reply, Server};
use crate::support::pdf;
use crate::*;

const COSTS: &str = "<p>Costs follow the event in the usual way, and interest runs from the day of the order.</p>";
const XHTML: &str = "application/xhtml+xml";

fn site(path: &str, _: usize) -> Reply {
    let xhtml = |prologue: &str, namespace: &str| {
        format!(
            "{prologue}<html{namespace}><head><title/><script src=\"a.js\"/></head><body><p><![CDATA[{EXCERPT}]]></p></body></html>"
        )
    };
    let namespace = " xmlns=\"http://www.w3.org/1999/xhtml\"";
    let long = |paragraphs| {
        Reply::html(format!("<h1>Marlow v. Quay</h1><p>Decided March 4, 2020.</p>{}", COSTS.repeat(paragraphs)))
    };
    match path {
        "/one-page" => long(1),
        "/two-pages" => long(25),
        "/many-pages" => long(120),
        "/pictures" => Reply::html(format!(
            "<h1>Order</h1><img src=a.png><p>Signed <input> by <img width=9 height=9> the <math><mfrac/></math> clerk.</p>{COSTS}"
        )),
        "/picture-inside" => Reply::html(article(&EXCERPT.replace("30", "<img src=30.png>"))),
        "/picture-and-change" => {
            Reply::html(article(&EXCERPT.replace("30", "60").replace("is not", "<img src=a.png> is not")))
        }
        "/cut" => Reply::html(format!("<p>{}</p>", EXCERPT.replace("A notice of ", ""))),
        "/text" => Reply::typed("text/plain", "Costs follow the event."),
        "/pdf" => Reply::typed("application/pdf", pdf(&["Costs follow the event.\nSo ordered."])),
        "/xhtml" => Reply::typed(XHTML, xhtml("<?xml version=\"1.0\" encoding=\"UTF-8\"?>", namespace)),
        "/xhtml-bare" => Reply::typed(XHTML, xhtml("", "")),
        "/xhtml-as-xml" => Reply::typed("application/xml; charset=utf-8", xhtml("<?xml version=\"1.0\"?>", namespace)),
        "/xhtml-as-html" => Reply::html(xhtml("", namespace)),
        _ => Reply::typed("application/xml", "<feed><entry>Marlow v. Quay</entry></feed>"),
    }
}

#[track_caller]
fn assert_quotes_no_layout(output: &Value) {
    for verdict in output["verdicts"].as_array().unwrap() {
        let evidence = verdict["evidence"].as_str().unwrap();
        let quoted = evidence.split_once(" page says ").or(evidence.split_once(" page begins ")).unwrap_or_default().1;
        assert!(["Citelight", "publisher", "pages.", "[", "□"].iter().all(|ours| !quoted.contains(ours)), "{evidence}");
    }
}

#[test]
fn a_page_begins_with_its_own_first_words() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/one-page /two-pages /many-pages /pictures /text /pdf /cut"))).json();
    let marlow = "The page begins “Marlow v. Quay Decided March 4, 2020. Costs follow";
    let words = [
        marlow,
        marlow,
        marlow,
        "begins “Order … Signed … by",
        "begins “Costs follow the event.”",
        "begins “Costs follow the event. So ordered.”",
        "the page says “appeal is not valid",
    ];
    check(&output, &words.map(|words| (CONTRADICTED, words)));
    assert_quotes_no_layout(&output);
}

#[test]
fn the_running_head_verifies_nothing() {
    let server = Server::start(site);
    let urls = server.urls("/one-page /two-pages /many-pages");
    let output = audit(&table(urls.iter().map(|url| [url, "Laid out by Citelight from the supplied file.", DATE, ""])));
    let output = output.json();
    check(&output, &[(CONTRADICTED, "is not on the page"); 3]);
    assert_quotes_no_layout(&output);
}

#[test]
fn a_long_page_is_read_past_its_running_heads() {
    let server = Server::start(site);
    let across = format!(
        "{}Costs follow",
        "Costs follow the event in the usual way, and interest runs from the day of the order. ".repeat(24)
    );
    let urls = server.urls("/two-pages /many-pages");
    // With no stated date, each is verified only if the page's own is found.
    check(
        &audit(&table(urls.iter().map(|url| [url, &across, "", ""]))).exits(0).json(),
        &[(VERIFIED, "Costs follow"); 2],
    );
}

#[test]
fn a_picture_in_the_passage_is_neither_quoted_nor_a_contradiction() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/picture-inside /picture-and-change"))).json();
    check(
        &output,
        &[(PLAUSIBLE, "stands in the passage"), (CONTRADICTED, "appeal … is not valid unless it is lodged within 60")],
    );
    assert_quotes_no_layout(&output);
}

#[test]
fn xhtml_is_read_as_a_page_however_it_is_served() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/xhtml /xhtml-bare /xhtml-as-xml /xhtml-as-html /feed"))).exits(0).json();
    let read = (VERIFIED, "30 days");
    check(&output, &[read, read, read, read, (PLAUSIBLE, "application/xml")]);
}
