//! What the audit makes of a page that it could fetch.

use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::{pdf, pdf_from_streams};
use crate::*;

fn site(path: &str, _: usize) -> Reply {
    let changed = |from, to| Reply::html(article(&EXCERPT.replace(from, to)));
    match path {
        "/variance" => changed("judgment", "judgement"),
        "/number" => changed("30", "60"),
        "/negation" => changed("is not valid", "is valid"),
        "/other" => changed(EXCERPT, "Costs follow the event in the usual way."),
        "/hidden" => changed(EXCERPT, &format!("<span hidden>{EXCERPT}</span><script>'{EXCERPT}'</script>")),
        "/opinion" => Reply::typed("application/octet-stream", pdf(&[&EXCERPT.replace(" it is", "\nit is")])),
        "/redacted" => {
            let page = format!("BT /F1 12 Tf 72 720 Td (Order.) Tj 0 -40 Td ({EXCERPT}) Tj ET 0 g 60 670 540 26 re f");
            Reply::typed("application/pdf", pdf_from_streams(&[page]))
        }
        "/damaged" => Reply::typed("application/pdf", "%PDF-1.4 and no more"),
        "/text" => Reply::typed("text/plain", EXCERPT),
        "/legacy" => {
            Reply::typed("text/html; charset=ISO-8859-2", *b"<p>The court at \xa3\xf3d\xbc gave judgment.</p>")
        }
        "/picture" => Reply::typed("image/png", "not words"),
        "/wall" => Reply::html("<title>Marlow v. Quay</title><form>Marlow v. Quay <input type=\"password\"></form>"),
        "/paywall" => {
            Reply::html("<h1>Marlow v. Quay</h1><p>The appeal came late. Subscribe now to continue reading.</p>")
        }
        "/gone" => Reply::html("<h1>Page not found</h1>"),
        "/undated" => Reply::html(format!("<p>{EXCERPT}</p>")),
        _ => Reply::html(article(EXCERPT)),
    }
}

#[test]
fn a_small_variance_passes_but_no_changed_number_or_negation() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/match /variance /number /negation /other /hidden"))).exits(1).json();
    let expected = [
        (VERIFIED, "within 30 days of the judgment"),
        (VERIFIED, "of the judgement"),
        (
            CONTRADICTED,
            "within 30 days of the judgment.” but the page says “A notice of appeal is not valid unless it is lodged within 60",
        ),
        (CONTRADICTED, "the page says “A notice of appeal is valid"),
        (CONTRADICTED, "Costs follow the event"),
        (CONTRADICTED, "is not on the page"),
    ];
    check(&output, &expected);
    assert_eq!(output["mode"], "citation-audit");
    assert_eq!(output["summary"], json!({"total": 6, "verified": 2, "unverified": 0, "contradicted": 4}));
}

#[test]
fn reads_a_pdf_plain_text_and_a_legacy_charset() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/opinion /damaged /text /picture"))).exits(0).json();
    check(
        &output,
        &[(VERIFIED, "30 days"), (PLAUSIBLE, "could not be read"), (VERIFIED, "30 days"), (PLAUSIBLE, "image/png")],
    );
    check(&audit(&table([[&server.url("/legacy"), "The court at Łódź", DATE, ""]])).json(), &[(VERIFIED, "Łódź")]);
}

#[test]
fn words_under_a_redaction_verify_nothing_and_are_never_quoted() {
    let server = Server::start(site);
    let (url, nearly) = (server.url("/redacted"), EXCERPT.replace("30", "60"));
    let output =
        audit(&table([EXCERPT, &nearly, "Costs follow the event."].map(|words| [&url, words, DATE, ""]))).json();
    check(&output, &[(PLAUSIBLE, "cannot see"), (PLAUSIBLE, "cannot see"), (CONTRADICTED, "is not on the page")]);
    assert!(!output.to_string().contains("lodged"), "{output}");
}

#[test]
fn a_wall_neither_verifies_nor_contradicts() {
    let server = Server::start(site);
    let urls = server.urls("/wall /paywall /gone");
    let expected = [(PLAUSIBLE, "login"), (PLAUSIBLE, "paywall"), (PLAUSIBLE, "not found")];
    check(&audit(&quoting(&urls)).exits(0).json(), &expected);
    check(&audit(&table(urls.iter().map(|url| [url, "", DATE, ""]))).exits(0).json(), &expected);
}

#[test]
fn with_no_excerpt_the_page_must_name_the_source() {
    let server = Server::start(site);
    let output = audit(&table(server.urls("/match /undated").iter().map(|url| [url, "", DATE, ""]))).json();
    check(&output, &[(VERIFIED, "Marlow v. Quay"), (CONTRADICTED, "does not name the source")]);
}

#[test]
fn a_bad_date_is_suspicious_and_an_old_case_is_not() {
    let server = Server::start(site);
    let (dated, undated) = (server.url("/match"), server.url("/undated"));
    let cases = [
        (&dated, "", "", VERIFIED, ""),
        (&dated, "March 4, 2020", "", VERIFIED, ""),
        (&undated, "1803-02-24", "", VERIFIED, ""),
        (&undated, "", "", SUSPICIOUS, "No date"),
        (&undated, "2999-01-01", "", SUSPICIOUS, "in the future"),
        (&undated, "last spring", "", SUSPICIOUS, "not a date"),
        (&dated, "2015-03-04", "", SUSPICIOUS, "the page is dated 2020-03-04"),
        (&dated, "", "yes", SUSPICIOUS, "over five years"),
    ];
    let output = audit(&table(cases.map(|(url, date, current, ..)| [url, EXCERPT, date, current]))).exits(0).json();
    check(&output, &cases.map(|(.., status, words)| (status, words)));
    assert_eq!(server.requests().len(), 2, "each URL is fetched once");
}
