//! One host: its checked addresses, and the manners owed to it.

use std::net::SocketAddr;
use std::time::Duration;

use jiff::Timestamp;
use reqwest::header::{CONTENT_TYPE, HeaderMap, LOCATION, REFRESH, RETRY_AFTER};
use reqwest::{Client, Response, StatusCode};
use tokio::time::Instant;
use url::{Host, Url};

use crate::Failure;
use crate::fetch::Fetcher;
use crate::page::Body;

const PAUSE: Duration = Duration::from_millis(250);
/// For a 429 that does not say how long to wait.
const DEFAULT_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const MOST_REQUESTS: usize = 200;
/// A host that times out this often in a row is not asked again.
const MOST_TIMEOUTS: usize = 3;
const MOST_MEGABYTES: usize = 32;

pub(crate) enum Answer {
    Page(Body),
    Redirect(String),
    /// It may be asked again when [`Site::wait_turn`] allows.
    Later(StatusCode),
}

/// Held under a lock for the whole of each request, so that a host never gets two at once.
#[derive(Default)]
pub(crate) struct Site {
    client: Option<Client>,
    requests: usize,
    timeouts: usize,
    not_before: Option<Instant>,
    /// Why it will not be asked again in this audit.
    closed: Option<Failure>,
}

impl Site {
    pub async fn wait_turn(&self) -> Result<(), Failure> {
        self.closed.clone().map_or(Ok(()), Err)?;
        if let Some(time) = self.not_before {
            tokio::time::sleep_until(time).await;
        }
        Ok(())
    }

    pub async fn ask(&mut self, url: &Url, fetcher: &Fetcher) -> Result<Answer, Failure> {
        let timed_out = Failure::Timeout(fetcher.timeout.as_secs());
        let answer = tokio::time::timeout(fetcher.timeout, self.request(url, fetcher)).await;
        self.not_before = self.not_before.max(Some(Instant::now() + PAUSE));
        self.timeouts = if answer.is_ok() { 0 } else { self.timeouts + 1 };
        if self.requests >= MOST_REQUESTS {
            self.closed = Some(Failure::TooManyRequests(MOST_REQUESTS));
        } else if self.timeouts >= MOST_TIMEOUTS {
            self.closed = Some(timed_out.clone());
        }
        answer.unwrap_or(Err(timed_out))
    }

    async fn request(&mut self, url: &Url, fetcher: &Fetcher) -> Result<Answer, Failure> {
        let client = match &self.client {
            Some(client) => client,
            None => self.client.insert(connect(url, fetcher).await.inspect_err(|why| self.closed = Some(why.clone()))?),
        };
        self.requests += 1;
        let response = client.get(url.clone()).send().await.map_err(connection_failed)?;
        let (status, headers) = (response.status(), response.headers());
        let header = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned());
        let wait = retry_after(headers, Timestamp::now());
        match (status.as_u16(), header(LOCATION)) {
            (200, _) => {
                let (content_type, refresh) = (header(CONTENT_TYPE).unwrap_or_default(), header(REFRESH));
                let bytes = body(response).await?;
                if bytes.trim_ascii().is_empty() && refresh.is_none() {
                    return Err(Failure::Empty);
                }
                Ok(Answer::Page(Body { content_type, refresh, bytes }))
            }
            (301..=303 | 307 | 308, Some(location)) => Ok(Answer::Redirect(location)),
            (401..=403 | 407, _) => Err(Failure::Refused(status)),
            (429, _) => self.wait(status, wait.unwrap_or(DEFAULT_WAIT)),
            (503, _) => wait.map_or(Err(Failure::Status(status)), |wait| self.wait(status, wait)),
            _ => Err(Failure::Status(status)),
        }
    }

    fn wait(&mut self, status: StatusCode, wait: Duration) -> Result<Answer, Failure> {
        if wait > LONGEST_WAIT {
            return Err(self.closed.insert(Failure::Busy(status)).clone());
        }
        self.not_before = Some(Instant::now() + wait);
        Ok(Answer::Later(status))
    }
}

/// A client for one host that can reach only the addresses checked here: the name is never looked up again, so it
/// cannot be pointed elsewhere afterwards. The check is made even where a proxy will carry the request.
async fn connect(url: &Url, fetcher: &Fetcher) -> Result<Client, Failure> {
    let name = url.host_str().ok_or(Failure::Unsafe)?;
    // Port 0 leaves the port to each URL.
    let addresses: Vec<SocketAddr> = match url.host().ok_or(Failure::Unsafe)? {
        Host::Ipv4(address) => vec![(address, 0).into()],
        Host::Ipv6(address) => vec![(address, 0).into()],
        Host::Domain(name) => {
            let (look_up, name) = (fetcher.look_up, name.to_owned());
            tokio::task::spawn_blocking(move || look_up(&name)).await.unwrap_or_default()
        }
    };
    match addresses.iter().map(SocketAddr::ip).find(|&address| !(fetcher.may_reach)(address)) {
        Some(address) => return Err(Failure::Private(address)),
        None if addresses.is_empty() => return Err(Failure::UnknownHost(name.to_owned())),
        None => {}
    }
    let builder = Client::builder()
        .resolve_to_addrs(name, &addresses)
        .redirect(reqwest::redirect::Policy::none())
        .pool_max_idle_per_host(0)
        .user_agent(concat!("Citelight/", env!("CARGO_PKG_VERSION"), " (link check)"));
    // The unit tests' made-up names must never reach a developer's proxy.
    #[cfg(test)]
    let builder = builder.no_proxy();
    builder.build().map_err(connection_failed)
}

/// The limit is on the bytes after decompression.
async fn body(mut response: Response) -> Result<Vec<u8>, Failure> {
    let limit = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(connection_failed)? {
        if bytes.len() + chunk.len() > limit || response.content_length().is_some_and(|rest| rest > limit as u64) {
            return Err(Failure::TooLarge(MOST_MEGABYTES));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

fn connection_failed(error: reqwest::Error) -> Failure {
    let causes = || std::iter::successors(Some(&error as &(dyn std::error::Error + 'static)), |error| error.source());
    match causes().find_map(|cause| cause.downcast_ref()) {
        Some(error) => not_secured(error),
        // The outer errors only repeat the URL; the innermost names the cause.
        None => Failure::Connection(causes().last().map(ToString::to_string).unwrap_or_default()),
    }
}

/// The system's library gives its reason only as text. That chooses our wording, and never a status.
fn not_secured(error: &native_tls::Error) -> Failure {
    let reason = error.to_string().to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    if has(&["mismatch", "not match"]) {
        Failure::MisnamedCertificate
    } else if has(&["expired", "validity period", "not yet valid"]) {
        Failure::ExpiredCertificate
    } else if has(&["certificate"]) {
        Failure::UntrustedCertificate
    } else {
        Failure::Insecure
    }
}

fn retry_after(headers: &HeaderMap, now: Timestamp) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    value.parse().map(Duration::from_secs).ok().or_else(|| {
        let time = jiff::fmt::rfc2822::parse(value).ok()?.timestamp();
        Some(time.duration_since(now).try_into().unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_retry_after_as_seconds_or_a_date() {
        let now = "2020-01-01T00:00:00Z".parse().unwrap();
        let cases = [
            ("7", Some(7)),
            ("Wed, 01 Jan 2020 00:00:09 GMT", Some(9)),
            ("Tue, 31 Dec 2019 00:00:00 GMT", Some(0)),
            ("soon", None),
        ];
        for (value, seconds) in cases {
            let headers = HeaderMap::from_iter([(RETRY_AFTER, value.parse().unwrap())]);
            assert_eq!(retry_after(&headers, now), seconds.map(Duration::from_secs), "{value}");
        }
    }
}
