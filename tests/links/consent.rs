//! What is contacted and what is kept.

use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::{RunBuilder, row, with};
use crate::*;

fn site(path: &str, _: usize) -> Reply {
    if path == "/silent" { Reply::Silence } else { Reply::html(article(EXCERPT)) }
}

#[test]
fn without_consent_it_only_lists_the_hosts() {
    let server = Server::start(site);
    let scratch = quoting(&server.urls("/a /b /a"));
    let ran = run(&scratch, &["--allow-private"]).exits(2).says("--allow-network");
    assert_eq!(ran.stdout, "127.0.0.1  (2 links)\n");
    assert!(server.requests().is_empty());
    assert_eq!(scratch.names("run"), ["links.csv"]);
}

#[test]
fn a_private_address_is_refused_however_it_is_spelled() {
    let server = Server::start(site);
    let urls = ["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]
        .map(|host| server.url("/a").replace("127.0.0.1", host));
    let output = run(&quoting(&urls), &["--allow-network", "--json"]).exits(0).json();
    check(&output, &[(SUSPICIOUS, "private or local address"); 4]);
    assert!(server.requests().is_empty());
}

#[test]
fn the_systems_proxy_is_used_and_is_no_way_round_the_guard() {
    let (server, proxy) = (Server::start(site), Server::start(site));
    let scratch = quoting(&server.urls("/a"));
    let through_proxy = |flags: &[&str]| {
        let mut command = links(&scratch, &[&["--allow-network", "--json"], flags].concat());
        Ran::from(
            command.env_remove("NO_PROXY").env_remove("no_proxy").env("HTTP_PROXY", proxy.url("")).output().unwrap(),
        )
        .json()
    };
    check(&through_proxy(&[]), &[(SUSPICIOUS, "private")]);
    assert!(proxy.requests().is_empty());
    check(&through_proxy(&["--allow-private"]), &[(VERIFIED, "")]);
    assert_eq!(proxy.requests()[0].target, server.url("/a"));
    assert!(server.requests().is_empty());
}

#[test]
fn an_unsafe_link_or_a_blocked_site_is_not_contacted() {
    let server = Server::start(site);
    let unsafe_links = [server.url("/a").replace("//", "//name:word@"), server.url("/a").replace("http", "ftp")];
    check(&audit(&quoting(&unsafe_links)).json(), &[(SUSPICIOUS, "not a plain http"); 2]);

    let scratch = quoting(&server.urls("/a"));
    let flags = ["--allow-network", "--allow-private", "--json", "--domains", "run/domains.txt"];
    scratch.write("domains.txt", "[blocked]\n127.0.0.1\n");
    let output = run(&scratch, &flags).json();
    check(&output, &[(SUSPICIOUS, "blocked list")]);
    assert_eq!(output["verdicts"][0]["domain"], "blocked");
    scratch.write("domains.txt", "[banned]\n127.0.0.1\n");
    run(&scratch, &flags).exits(2).says("Line 1 of the domain list");
    assert!(server.requests().is_empty());
}

#[test]
fn an_authoritys_link_is_audited_kept_and_reported_and_changes_no_label() {
    let server = Server::start(site);
    let invented = with(row("marlow", EXCERPT, "1"), json!({"fabrication_indicators": ["No such case."]}));
    let mut builder = RunBuilder::default()
        .authority("marlow", "marlow.txt", EXCERPT)
        .unit("So.", [row("marlow", EXCERPT, "1"), invented]);
    builder.manifest["authorities"][0]["contentIdentity"] =
        json!({"canonicalUrl": server.url("/marlow"), "date": DATE});
    let scratch = builder.write();
    let labels = scratch.citelight(&["check", "run", "--json"]).json();

    let mut command = scratch.command(&["links", "run", "--allow-network", "--allow-private", "--json"]);
    let output = Ran::from(command.env("NO_PROXY", "*").output().unwrap()).exits(0).json();
    check(&output, &[(VERIFIED, "30 days")]);
    let content = &output["verdicts"][0]["content"];
    assert_eq!(content["bytes"], article(EXCERPT).len());
    assert_eq!(scratch.citelight(&["check", "run", "--json"]).json(), labels);

    scratch.citelight(&["export", "run", "--out", "report.html"]).exits(0);
    let report = std::fs::read_to_string(scratch.beside("report.html")).unwrap();
    assert!(report.contains("Link verified"));
    let review = std::fs::read(scratch.root().join("citelight-review.sqlite")).unwrap();
    assert!(String::from_utf8_lossy(&review).contains(content["sha256"].as_str().unwrap()));
    assert_eq!(server.requests().len(), 1, "no other command uses the network");
}

#[test]
fn results_that_cannot_be_kept_are_still_shown() {
    let server = Server::start(site);
    let flags = ["--allow-network", "--allow-private", "--json", "--review", "no-such-folder/review.sqlite"];
    check(&run(&quoting(&server.urls("/a")), &flags).exits(2).says("not kept").json(), &[(VERIFIED, "")]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_the_audit_with_no_verdict_on_an_unfinished_link() {
    let server = Server::start(site);
    let scratch = quoting(&server.urls("/silent"));
    let command = links(&scratch, &["--allow-network", "--allow-private", "--json", "--timeout", "600"]);
    check(&interrupted(command, || !server.requests().is_empty()).exits(2).says("Cancelled").json(), &[]);
}
