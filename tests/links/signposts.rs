//! Pages that only send a browser elsewhere, or that a script builds.

use crate::server::{Reply, Server};
use crate::support::pdf;
use crate::*;

const HEADING: &str = "<!doctype html><title>Marlow v. Quay</title><h1>Marlow v. Quay</h1>";

fn refresh(to: &str) -> Reply {
    Reply::html(format!("{HEADING}<meta http-equiv=\"refresh\" content=\"0; url={to}\"><p>One moment.</p>"))
}

fn framing(address: &str) -> Reply {
    let menu = "<a href=\"/courts\">Browse the courts</a> ".repeat(200);
    Reply::html(format!("{HEADING}<nav>{menu}</nav><iframe src=\"{address}\"></iframe><p>All rights reserved.</p>"))
}

fn site(path: &str, _: usize) -> Reply {
    let page = |markup: &str| Reply::html(format!("{HEADING}{markup}"));
    let with_advert =
        |words: &str| Reply::html(article(words) + "<iframe src=/advert></iframe><script src=/a.js></script>");
    if let Some(to) = path.strip_prefix("/refresh") {
        return refresh(to);
    }
    if let Some(address) = path.strip_prefix("/frame") {
        return framing(address);
    }
    match path {
        "/header" => Reply::header(200, "Refresh", "0; url=/text"),
        "/wordless" => Reply::html("<meta http-equiv=refresh content='2;URL=text?a=1&amp;b=2'>"),
        "/set-of-one" => Reply::html("<title>Marlow v. Quay</title><frameset><frame src=/text></frameset>"),
        "/object" => page("<object data=/a.pdf><embed src=/a.pdf>Your browser cannot show this.</object>"),
        "/a.pdf" => Reply::typed("application/pdf", pdf(&[&EXCERPT.replace(" it is", "\nit is")])),
        "/set-of-two" => Reply::html("<frameset cols=1,3><frame src=/menu><frame src=/text></frameset>"),
        "/two-iframes" => page("<iframe src=/menu></iframe><iframe src=/text></iframe>"),
        "/script" => page("<script>window.location.href = '/text'</script><p>One moment.</p>"),
        "/shell" => page("<div id=root></div><p>Harbour law reports</p><script src=/app.js></script>"),
        "/written" => {
            page(&format!("<p id=a></p><script>document.getElementById('a').innerHTML = '{EXCERPT}'</script>"))
        }
        "/moved" => page("<p>This document has moved <a href=/text>here</a>.</p>"),
        "/scan" => page("<img src=/1.png><img src=/2.png>"),
        "/changed" => Reply::html(article(&EXCERPT.replace("30", "60"))),
        "/advert" | "/" => {
            Reply::html("<p>A notice of sale is not valid unless it is signed by our agents at the harbour.</p>")
        }
        "/advertising" => with_advert(EXCERPT),
        "/advertising-changed" => with_advert(&EXCERPT.replace("30", "60")),
        "/advertising-long" => with_advert(&"Costs follow the event in the usual way. ".repeat(30)),
        "/session" => Reply::html(
            article("Costs follow the event. ".repeat(12).trim()) + "<meta http-equiv=refresh content='900;url=/'>",
        ),
        "/404" => Reply::status(404),
        "/loop" => refresh("/loop-2"),
        "/loop-2" => Reply::redirect("/loop"),
        longer if longer.starts_with("/on") => match longer.len() % 3 {
            0 => refresh(&format!("{longer}n")),
            1 => Reply::redirect(&format!("{longer}n")),
            _ => Reply::html(format!("<iframe src={longer}n></iframe>")),
        },
        _ => Reply::html(article(EXCERPT)),
    }
}

fn targets(server: &Server) -> Vec<String> {
    server.requests().into_iter().map(|request| request.target).collect()
}

#[test]
fn a_refresh_or_a_single_frame_is_followed_to_the_source() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/refresh/text /header /wordless /frame/text /set-of-one /object")));
    let output = output.exits(0).json();
    check(&output, &[(VERIFIED, "30 days"); 6]);
    let reached: Vec<_> = output["verdicts"].as_array().unwrap().iter().map(|it| it["final_url"].clone()).collect();
    assert_eq!(reached, server.urls("/text /text /text?a=1&b=2 /text /text /a.pdf"));
}

#[test]
fn the_page_that_is_reached_is_the_one_judged() {
    let server = Server::start(site);
    let urls = server.urls("/refresh/changed /frame/changed /refresh/404 /refresh/ /frame/404 /frame/advert");
    let output = audit(&quoting(&urls)).exits(1).json();
    let expected = [
        (CONTRADICTED, "within 60"),
        (CONTRADICTED, "within 60"),
        (PLAUSIBLE, "404"),
        (PLAUSIBLE, "unrelated page"),
        (PLAUSIBLE, "in a frame"),
        (PLAUSIBLE, "in a frame"),
    ];
    check(&output, &expected);
    assert_eq!(dead(&output), [false, false, true, true, false, false]);
}

#[test]
fn what_cannot_be_followed_could_not_be_read() {
    let server = Server::start(site);
    let urls = server.urls("/set-of-two /two-iframes /script /shell /written /moved /scan");
    let output = audit(&quoting(&urls)).exits(0).json();
    let reasons = ["frames", "frames", "send a browser", "script builds", "script builds", "notice", "no text"];
    check(&output, &reasons.map(|reason| (PLAUSIBLE, reason)));
    check(&output, &[(PLAUSIBLE, "could not be read"); 7]);
    assert_eq!(dead(&output), [false; 7]);
    assert_eq!(server.requests().len(), urls.len());
}

#[test]
fn a_stub_that_names_the_source_verifies_nothing() {
    let server = Server::start(site);
    let urls = server.urls("/refresh/404 /script /moved /refresh/text");
    let output = audit(&table(urls.iter().map(|url| [url, "", DATE, ""]))).exits(0).json();
    check(&output, &[(PLAUSIBLE, "404"), (PLAUSIBLE, "script"), (PLAUSIBLE, "notice"), (VERIFIED, "Marlow v. Quay")]);
}

#[test]
fn a_page_with_words_of_its_own_is_judged_by_them_and_nothing_more_is_fetched() {
    let server = Server::start(site);
    let urls = server.urls("/advertising /advertising-changed /advertising-long /session");
    let absent = (CONTRADICTED, "is not on the page");
    check(&audit(&quoting(&urls)).json(), &[(VERIFIED, "30 days"), (CONTRADICTED, "within 60"), absent, absent]);
    assert_eq!(server.requests().len(), urls.len());
}

#[test]
fn rows_that_share_a_link_are_each_judged_once_on_the_page_that_answers_them() {
    let server = Server::start(site);
    let url = server.url("/frame/text");
    let output = audit(&table([[&url, EXCERPT, DATE, ""], [&url, "All rights reserved.", DATE, ""]])).exits(0).json();
    check(&output, &[(VERIFIED, "30 days"), (VERIFIED, "All rights reserved")]);
    assert_eq!(targets(&server), ["/frame/text", "/text"]);
}

#[test]
fn redirects_refreshes_and_frames_share_one_limit() {
    let server = Server::start(site);
    check(&audit(&quoting(&server.urls("/on"))).exits(0).json(), &[(PLAUSIBLE, "more than 10 times")]);
    assert_eq!(server.requests().len(), 11);
    check(&audit(&quoting(&server.urls("/loop"))).exits(0).json(), &[(PLAUSIBLE, "loop")]);
}

#[test]
fn a_refresh_or_frame_reaches_no_blocked_site_or_unsafe_address() {
    let inner = Server::start(site);
    let address = inner.url("/text");
    let server = Server::start(move |path, _| {
        let blocked = address.replace("127.0.0.1", "localhost");
        let with_password = address.replace("//", "//name:word@");
        match path {
            "/a" => refresh(&blocked),
            "/b" => framing(&blocked),
            "/c" => refresh(&with_password),
            _ => framing(&with_password),
        }
    });
    let scratch = quoting(&server.urls("/a /b /c /d"));
    scratch.write("domains.txt", "[blocked]\nlocalhost\n");
    let output =
        run(&scratch, &["--allow-network", "--allow-private", "--json", "--domains", "run/domains.txt"]).json();
    let reasons = ["blocked list", "blocked list", "not a plain http", "not a plain http"];
    check(&output, &reasons.map(|reason| (SUSPICIOUS, reason)));
    assert!(inner.requests().is_empty());
}
