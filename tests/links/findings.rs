//! What an audit leaves in the review and the report, and what a later audit may change.

use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::{RunBuilder, evidence_id, row, with};
use crate::*;

fn site(path: &str, asked_before: usize) -> Reply {
    let menu = "<a href=\"/courts\">Browse the courts</a> ".repeat(200);
    match (path, asked_before) {
        ("/changing", 0) => Reply::html(article(&EXCERPT.replace("30", "60"))),
        ("/changing" | "/returning", 1) | ("/500", _) => Reply::status(500),
        ("/changing", 2) => Reply::html("<p>Please sign in to continue.</p>"),
        ("/changing", 3) | ("/returning", 0) | ("/404", _) => Reply::status(404),
        ("/410", _) => Reply::status(410),
        ("/soft", _) => Reply::html("<h1>Page not found</h1>"),
        ("/soft-title", _) => Reply::html("<title>404 | Harbour law reports</title><p>Try a search.</p>"),
        ("/soft-menus", _) => Reply::html(format!("{menu}<p>Sorry, the page you are looking for doesn’t exist.</p>")),
        ("/soft-refresh", _) => Reply::html("<meta http-equiv=refresh content='5;url=/search'>404 Not Found"),
        ("/order", _) => Reply::html(article("The witness could not be found, and page 404 of the record is lost.")),
        ("/silent", _) => Reply::Silence,
        _ => Reply::html(article(EXCERPT)),
    }
}

/// A cite-check whose one authority has this link.
fn citing(url: &str, row: Value) -> Scratch {
    let mut builder = RunBuilder::default().authority("marlow", "marlow.txt", EXCERPT).unit("So.", [row]);
    builder.manifest["authorities"][0]["contentIdentity"] = json!({"canonicalUrl": url, "date": DATE});
    builder.write()
}

/// The same, with nothing wrong, and confirmed by a reviewer.
fn confirmed(url: &str) -> Scratch {
    let scratch = citing(url, row("marlow", EXCERPT, "line 1"));
    scratch.citelight(&["verdict", "run", &evidence_id(1, 0), "confirmed", "--by", "Reviewer"]).exits(0);
    assert_headline(&scratch, None);
    scratch
}

fn audit_run(scratch: &Scratch, flags: &[&str]) -> Ran {
    let mut command = scratch.command(&[&["links", "run", "--allow-network", "--allow-private"], flags].concat());
    command.env("NO_PROXY", "*").env("XDG_CONFIG_HOME", scratch.beside("settings")).output().unwrap().into()
}

fn report(scratch: &Scratch) -> String {
    scratch.citelight(&["export", "run", "--out", "report.html"]).exits(0);
    let report = std::fs::read_to_string(scratch.beside("report.html")).unwrap();
    std::fs::remove_file(scratch.beside("report.html")).unwrap();
    report
}

/// Asserts the one problem that the report's headline counts, or that it counts none.
#[track_caller]
fn assert_headline(scratch: &Scratch, problem: Option<&str>) {
    let report = report(scratch);
    let summary = report.split_once("<section class=\"summary").unwrap().1.split_once("</section>").unwrap().0;
    let headline = summary.split_once("<h2>").unwrap().1.split_once("</h2>").unwrap().0;
    match problem {
        Some(problem) => assert!(
            headline.starts_with("1 ") && headline.contains("problem") && summary.contains(problem),
            "{summary}"
        ),
        None => assert!(headline.contains("No problem was found"), "{summary}"),
    }
}

#[test]
fn a_contradiction_stands_until_the_page_is_read_and_agrees() {
    let server = Server::start(site);
    let scratch = confirmed(&server.url("/changing"));
    check(&audit_run(&scratch, &["--json"]).exits(1).json(), &[(CONTRADICTED, "within 60")]);
    assert_headline(&scratch, Some("The linked page disagrees"));

    let printed = audit_run(&scratch, &[]).exits(1).stdout;
    assert!(["500", "An earlier finding still stands", "within 60"].iter().all(|it| printed.contains(it)), "{printed}");
    for failure in ["login", "404"] {
        assert_headline(&scratch, Some("The linked page disagrees"));
        let output = audit_run(&scratch, &["--json"]).exits(1).json();
        check(&output, &[(PLAUSIBLE, failure)]);
        assert!(output["verdicts"][0]["still_stands"].to_string().contains("within 60"), "{output:#}");
    }
    assert!(report(&scratch).contains("within 60"));

    let output = audit_run(&scratch, &["--json"]).exits(0).json();
    check(&output, &[(VERIFIED, "30 days")]);
    assert!(output["verdicts"][0]["still_stands"].is_null());
    assert_headline(&scratch, None);
}

#[test]
fn a_link_is_dead_only_when_the_site_says_that_the_page_is_not_there() {
    let server = Server::start(site);
    let gone = audit(&quoting(&server.urls("/404 /410 /soft /soft-title /soft-menus /soft-refresh"))).exits(0).json();
    check(&gone, &["404", "410", "not found", "not found", "not found", "not found"].map(|words| (PLAUSIBLE, words)));
    assert_eq!(dead(&gone), [true; 6]);

    let others = audit(&quoting(&server.urls("/500 /order /fine"))).json();
    check(&others, &[(PLAUSIBLE, "500"), (CONTRADICTED, "is not on the page"), (VERIFIED, "")]);
    assert_eq!(dead(&others), [false; 3]);
}

#[test]
fn a_confirmed_citation_with_a_dead_link_is_a_problem_until_the_page_returns() {
    let server = Server::start(site);
    let scratch = confirmed(&server.url("/returning"));
    for words in ["The link is dead", "An earlier finding still stands: The link is dead"] {
        let printed = audit_run(&scratch, &[]).exits(0).stdout;
        assert!(printed.contains(words), "{printed}");
        assert_headline(&scratch, Some("The link is dead"));
    }
    audit_run(&scratch, &[]).exits(0);
    assert_headline(&scratch, None);
}

#[cfg(unix)]
#[test]
fn a_stopped_audit_says_how_many_links_were_not_checked() {
    let server = Server::start(site);
    // The first is refused before anything is fetched, and so is finished.
    let mut urls = server.urls("/a /silent /silent#again");
    urls[0] = urls[0].replace("http", "ftp");
    let scratch = quoting(&urls);
    let command = links(&scratch, &["--allow-network", "--allow-private", "--json", "--timeout", "600"]);
    let output = interrupted(command, || !server.requests().is_empty()).exits(2).says("2 were not").json();
    check(&output, &[(SUSPICIOUS, "not a plain http")]);
    assert_eq!(output["not_reached"], 2);
}

#[test]
fn a_possibly_invented_case_never_gets_another_authoritys_link() {
    let server = Server::start(site);
    let (url, real) = (server.url("/marlow"), row("marlow", EXCERPT, "line 1"));
    assert!(report(&citing(&url, real.clone())).contains(&url));

    let invented = json!({"citation_as_written_in_unit": "Tern v. Wharf (fictional)", "fabrication_indicators": ["No such case."]});
    let scratch = citing(&url, with(real, invented));
    check(&audit_run(&scratch, &["--json"]).json(), &[]);
    assert!(server.requests().is_empty());
    let report = report(&scratch);
    assert!(report.contains("Tern v. Wharf") && report.contains("a link is unavailable") && !report.contains(&url));
}
