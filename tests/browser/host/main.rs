//! For tests only: the real desk and the built interface, served on loopback in place of Tauri's shell.
//!
//! `loopback-host [RUN | --sample]` prints its address, and ends when its input closes. A browser must resolve
//! `*.localhost` to that address, so that the origins and the content security policy are those of Windows.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod stand_in;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io, process, thread};

use axum::body::{Body, Bytes};
use axum::handler::HandlerWithoutStateExt;
use axum::http::{HeaderMap, StatusCode, Uri};
use desk::{Desk, Home, Resource};
use serde_json::{Value, json};
use stand_in::StandIn;
use tokio::net::TcpListener;

const INTERFACE: &str = "http://tauri.localhost";
const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/dist");

type Reply = axum::http::Response<Body>;

fn main() {
    desk::serve_if_worker();
    let host = Arc::new(StandIn::default());
    let desk = Arc::new(Desk::new(host.clone(), Home::of_user().expect("this user has no home folder")));
    if let Some(run) = env::args_os().nth(1) {
        desk.offer((run != "--sample").then(|| run.into()));
    }
    let leaving = desk.clone();
    thread::spawn(move || {
        io::read_to_string(io::stdin()).unwrap();
        leaving.leave();
        process::exit(0)
    });
    let handle = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
        let served = tokio::task::spawn_blocking(move || serve(&desk, &host, uri.path(), &headers, &body));
        served.await.unwrap().ok_or(StatusCode::NOT_FOUND)
    };
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        println!("{}", listener.local_addr().unwrap());
        axum::serve(listener, handle.into_make_service()).await.unwrap();
    });
}

fn serve(desk: &Desk, host: &StandIn, path: &str, headers: &HeaderMap, body: &[u8]) -> Option<Reply> {
    let header = |name| headers.get(name)?.to_str().ok();
    match header("Host")? {
        "tauri.localhost" => interface(path),
        "page.localhost" => desk.resource(path).map(|it| reply(it.media_type, it.bytes, &Resource::HEADERS)),
        "ipc.localhost" if header("Origin")? == INTERFACE => {
            let answer = call(desk, host, path, serde_json::from_slice(body).unwrap());
            Some(reply("application/json", answer.to_string().into(), &[("Access-Control-Allow-Origin", INTERFACE)]))
        }
        _ => None,
    }
}

/// `/ask` and `/events` are the interface's. With the rest a test does what a lawyer does outside the web view.
fn call(desk: &Desk, host: &StandIn, path: &str, given: Value) -> Value {
    let paths = || serde_json::from_value::<Vec<PathBuf>>(given.clone()).unwrap();
    match path {
        "/ask" => match desk.answer(serde_json::from_value(given).unwrap()) {
            Ok(answer) => json!({"answer": answer}),
            Err(failure) => json!({"failure": failure}),
        },
        "/events" => json!(host.next_events()),
        "/drop" => json!(desk.take_dropped(paths())),
        "/pick" => json!(host.will_pick(paths())),
        "/clipboard" => host.clipboard(),
        _ => Value::Null,
    }
}

fn interface(path: &str) -> Option<Reply> {
    let built = |name: &str| fs::read(Path::new(BUILT).join(name)).ok();
    let (media_type, bytes) = match path {
        "/" => {
            let page = String::from_utf8(built("index.html")?).unwrap();
            ("text/html", page.replacen("<script", "<script src=/bridge.js></script><script", 1).into())
        }
        "/bridge.js" => ("text/javascript", include_bytes!("bridge.js").into()),
        _ => {
            let name = path.strip_prefix("/assets/").filter(|name| !name.contains('/'))?;
            let media_type = match name.rsplit('.').next()? {
                "js" => "text/javascript",
                "css" => "text/css",
                _ => "font/woff2",
            };
            (media_type, built(&format!("assets/{name}"))?)
        }
    };
    Some(reply(media_type, bytes, &[("Content-Security-Policy", &policy())]))
}

/// The window's own.
fn policy() -> String {
    let config: Value = serde_json::from_str(include_str!("../../../tauri.conf.json")).unwrap();
    let rules = config["app"]["security"]["csp"].as_object().unwrap();
    rules.iter().map(|(kind, sources)| format!("{kind} {}", sources.as_str().unwrap())).collect::<Vec<_>>().join("; ")
}

fn reply(media_type: &str, bytes: Vec<u8>, headers: &[(&str, &str)]) -> Reply {
    let mut reply = axum::http::Response::builder().header("Content-Type", media_type);
    for &(name, value) in headers {
        reply = reply.header(name, value);
    }
    reply.body(bytes.into()).unwrap()
}
