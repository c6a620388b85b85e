//! Statuses, redirects, limits and manners.

use std::time::Duration;

use crate::server::{Reply, Server};
use crate::*;

fn site(path: &str, asked_before: usize) -> Reply {
    match path {
        "/404" => Reply::status(404),
        "/403" => Reply::status(403),
        "/500" => Reply::status(500),
        "/empty" => Reply::html(" "),
        "/silent" => Reply::Silence,
        "/endless" => Reply::Endless,
        "/busy-once" if asked_before == 0 => Reply::header(429, "Retry-After", "1"),
        "/busy-always" => Reply::header(429, "Retry-After", "0"),
        "/busy-all-day" => Reply::header(429, "Retry-After", "86400"),
        "/chain" => Reply::redirect("/chain-2"),
        "/chain-2" => Reply::header(301, "Location", "moved/here"),
        "/loop" => Reply::redirect("/loop-2"),
        "/loop-2" => Reply::redirect("/loop"),
        "/retired" => Reply::redirect("/"),
        "/members" => Reply::redirect("/account/sign-in?next=members"),
        "/to-a-file" => Reply::redirect("file:///no-such-file"),
        "/" | "/account/sign-in?next=members" => Reply::html(article("Welcome to the harbour law reports.")),
        longer if longer.starts_with("/on") => Reply::redirect(&format!("{longer}n")),
        _ => Reply::html(article(EXCERPT)),
    }
}

#[test]
fn a_failure_never_stops_the_rest_or_verifies_a_row() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/404 /403 /500 /empty /endless /fine"))).exits(0).json();
    let expected = [
        (PLAUSIBLE, "404"),
        (PLAUSIBLE, "403"),
        (PLAUSIBLE, "500"),
        (PLAUSIBLE, "empty"),
        (PLAUSIBLE, "32 MB"),
        (VERIFIED, ""),
    ];
    check(&output, &expected);
    assert!(
        output["verdicts"].as_array().unwrap().iter().all(|it| it["content"].is_null() == (it["status"] != VERIFIED))
    );
}

#[test]
fn a_silent_site_times_out() {
    let server = Server::start(site);
    let flags = ["--allow-network", "--allow-private", "--json", "--timeout", "3"];
    check(
        &run(&quoting(&server.urls("/silent /fine")), &flags).exits(0).json(),
        &[(PLAUSIBLE, "timed out"), (VERIFIED, "")],
    );
}

#[test]
fn retry_after_is_honoured() {
    let server = Server::start(site);
    check(&audit(&quoting(&server.urls("/busy-once"))).json(), &[(VERIFIED, "")]);
    let [first, second] = server.requests().try_into().unwrap();
    assert!(second.time - first.time >= Duration::from_secs(1));

    check(&audit(&quoting(&server.urls("/busy-always"))).json(), &[(PLAUSIBLE, "429")]);
    assert_eq!(server.requests().len(), 2 + 3);
    check(&audit(&quoting(&server.urls("/busy-all-day"))).json(), &[(PLAUSIBLE, "429")]);
    assert_eq!(server.requests().len(), 2 + 3 + 1);
}

#[test]
fn redirects_are_followed_only_so_far_and_only_to_the_source() {
    let server = Server::start(site);
    let output = audit(&quoting(&server.urls("/chain /loop /on /retired /members /to-a-file"))).exits(0).json();
    let expected = [
        (VERIFIED, ""),
        (PLAUSIBLE, "loop"),
        (PLAUSIBLE, "more than 10 times"),
        (PLAUSIBLE, "unrelated page"),
        (PLAUSIBLE, "login"),
        (SUSPICIOUS, "not a plain http"),
    ];
    check(&output, &expected);
    assert_eq!(output["verdicts"][0]["final_url"], server.url("/moved/here"));
}

#[test]
fn a_host_gets_bare_requests_with_a_pause_between() {
    let server = Server::start(site);
    audit(&quoting(&server.urls("/chain /a#one /a#two"))).exits(0);
    let requests = server.requests();
    assert_eq!(requests.len(), 4);
    assert!(requests.windows(2).all(|pair| pair[1].time - pair[0].time >= Duration::from_millis(250)));
    let allowed = ["host", "accept", "accept-encoding", "user-agent"];
    assert!(
        requests.iter().flat_map(|it| &it.header_names).all(|name| allowed.contains(&name.as_str())),
        "{requests:?}"
    );
}
