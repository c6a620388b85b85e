//! Fetches many links at once, and one at a time from each host.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, oneshot};
use url::Url;

use crate::site::{Answer, Site};
use crate::{Domains, Failure, Onward, Page, guard};

/// Pages being fetched or waiting to be read. With the size limit, this bounds memory.
const AT_ONCE: usize = 6;
const MOST_REDIRECTS: usize = 10;
const MOST_RETRIES: usize = 2;
const CANCEL_CHECK: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Fetcher {
    domains: Domains,
    /// For one request, from looking up the name to the last byte.
    pub(crate) timeout: Duration,
    pub(crate) may_reach: fn(IpAddr) -> bool,
    pub(crate) look_up: fn(&str) -> Vec<SocketAddr>,
}

struct Audit {
    fetcher: Fetcher,
    sites: Mutex<HashMap<String, Arc<Mutex<Site>>>>,
    room: Arc<Semaphore>,
}

/// One link's result, and the means to send that link further.
struct Arrival {
    place: usize,
    page: Result<Page, Failure>,
    onward: oneshot::Sender<Option<Onward>>,
}

/// One link's way so far. Redirects, refreshes and frames are all steps on it, under one guard and one limit.
struct Trail {
    requested: Url,
    url: Url,
    passed: Vec<Url>,
    is_in_frame: bool,
}

impl Trail {
    fn step(&mut self, address: &str, domains: &Domains) -> Result<(), Failure> {
        if self.passed.len() == MOST_REDIRECTS {
            return Err(Failure::TooManyRedirects(MOST_REDIRECTS));
        }
        let next = self.url.join(address).map_err(|_| Failure::UnsafeRedirect)?;
        let next = match domains.admit(next.as_str()) {
            Err(Failure::Unsafe) => return Err(Failure::UnsafeRedirect),
            admitted => admitted?,
        };
        self.passed.push(std::mem::replace(&mut self.url, next));
        if self.passed.contains(&self.url) { Err(Failure::RedirectLoop) } else { Ok(()) }
    }
}

impl Fetcher {
    pub fn new(domains: Domains, timeout: Duration, allow_private: bool) -> Self {
        Self {
            domains,
            timeout,
            may_reach: if allow_private { |_| true } else { guard::is_public },
            look_up: |name| (name, 0).to_socket_addrs().map(Iterator::collect).unwrap_or_default(),
        }
    }

    #[deprecated = "use `follow_all`, which can also follow a refresh or a frame"]
    pub fn fetch_all(
        self,
        urls: &[Url],
        is_cancelled: impl Fn() -> bool,
        mut each: impl FnMut(usize, Result<Page, Failure>),
    ) -> std::io::Result<()> {
        self.follow_all(urls, is_cancelled, |place, page| {
            each(place, page);
            None
        })
    }

    /// Gives `each` every URL's place and result as it arrives, on this thread, until `is_cancelled` says to stop.
    /// If `each` answers a page with where it leads, that is fetched as a redirect is, and given under the same place.
    /// Fails only if the network cannot be used at all.
    pub fn follow_all(
        self,
        urls: &[Url],
        is_cancelled: impl Fn() -> bool,
        mut each: impl FnMut(usize, Result<Page, Failure>) -> Option<Onward>,
    ) -> std::io::Result<()> {
        if is_cancelled() {
            return Ok(());
        }
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let audit = Arc::new(Audit { fetcher: self, sites: Mutex::default(), room: Arc::new(Semaphore::new(AT_ONCE)) });
        let (sender, results) = mpsc::channel();
        for (place, url) in urls.iter().cloned().enumerate() {
            let (audit, sender) = (audit.clone(), sender.clone());
            runtime.spawn(async move { audit.follow(place, url, sender).await });
        }
        drop(sender);
        while !is_cancelled() {
            match results.recv_timeout(CANCEL_CHECK) {
                Ok(Arrival { place, page, onward }) => {
                    // Nobody waits for the answer to a failure.
                    let _ = onward.send(each(place, page));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        // A name look-up cannot be interrupted, and must not hold up a cancel.
        runtime.shutdown_background();
        Ok(())
    }
}

impl Audit {
    async fn follow(&self, place: usize, url: Url, arrivals: mpsc::Sender<Arrival>) {
        let mut trail = Trail { requested: url.clone(), url, passed: Vec::new(), is_in_frame: false };
        let mut fetched = self.fetch(&mut trail).await;
        loop {
            let (page, room) = match fetched {
                Ok((page, room)) => (Ok(page), room),
                Err(failure) => (Err(failure.framed(trail.is_in_frame)), None),
            };
            let (is_last, (onward, answer)) = (page.is_err(), oneshot::channel());
            if arrivals.send(Arrival { place, page, onward }).is_err() || is_last {
                return;
            }
            let Ok(Some(onward)) = answer.await else { return };
            drop(room);
            trail.is_in_frame |= onward.is_frame;
            fetched = match trail.step(&onward.address, &self.fetcher.domains) {
                Ok(()) => self.fetch(&mut trail).await,
                Err(failure) => Err(failure),
            };
        }
    }

    /// Follows redirects itself, so that each one passes the same guards as the link.
    async fn fetch(&self, trail: &mut Trail) -> Result<(Page, Option<OwnedSemaphorePermit>), Failure> {
        let mut retries = 0;
        loop {
            let host = trail.url.host_str().unwrap_or_default().to_owned();
            let site = self.sites.lock().await.entry(host).or_default().clone();
            let mut site = site.lock().await;
            site.wait_turn().await?;
            // Taken last, so that links queued behind one slow host leave room for the other hosts.
            let room = self.room.clone().acquire_owned().await.ok();
            match site.ask(&trail.url, &self.fetcher).await? {
                Answer::Page(body) => {
                    return Ok((Page::new(trail.requested.clone(), trail.url.clone(), trail.is_in_frame, body)?, room));
                }
                Answer::Later(status) if retries == MOST_RETRIES => return Err(Failure::Busy(status)),
                Answer::Later(_) => retries += 1,
                Answer::Redirect(location) => trail.step(&location, &self.fetcher.domains)?,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, ErrorKind, Write};
    use std::net::{Ipv4Addr, TcpListener};
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    const HERE: Ipv4Addr = Ipv4Addr::LOCALHOST;

    /// Every name leads to this computer, and no real resolver is asked.
    fn fetcher(allow_private: bool) -> Fetcher {
        Fetcher {
            look_up: |_| vec![(HERE, 0).into()],
            ..Fetcher::new(Domains::default(), Duration::from_secs(20), allow_private)
        }
    }

    fn listen(name: &str) -> (TcpListener, Url) {
        let listener = TcpListener::bind((HERE, 0)).unwrap();
        let url = format!("http://{name}:{}/page", listener.local_addr().unwrap().port());
        (listener, url.parse().unwrap())
    }

    fn answer_once(listener: TcpListener, response: String) {
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
            stream.write_all(response.as_bytes()).unwrap();
        });
    }

    fn fetch(fetcher: Fetcher, url: Url) -> Result<Vec<u8>, Failure> {
        let mut results = Vec::new();
        let each = |_, page: Result<Page, Failure>| {
            let onward = page.as_ref().ok().and_then(Page::signpost).map(|signpost| signpost.failure);
            results.push(page.map(|page| page.document()));
            if let Some(Failure::LeadsOn(onward)) = onward { Some(onward) } else { None }
        };
        fetcher.follow_all(&[url], || false, each).unwrap();
        results.pop().unwrap()
    }

    #[track_caller]
    fn assert_never_contacted(listener: &TcpListener) {
        listener.set_nonblocking(true).unwrap();
        assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }

    #[test]
    fn a_name_that_resolves_to_a_private_address_is_refused() {
        let (listener, url) = listen("court.invalid");
        assert_eq!(fetch(fetcher(false), url), Err(Failure::Private(HERE.into())));
        assert_never_contacted(&listener);
    }

    #[test]
    fn the_checked_address_is_the_one_connected_to() {
        let (listener, url) = listen("court.invalid");
        answer_once(listener, "HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\nwords".into());
        assert_eq!(fetch(fetcher(true), url), Ok(b"words".to_vec()));
    }

    #[test]
    fn a_redirect_a_refresh_and_a_frame_each_pass_the_guard_again() {
        // The first server stands for a public site: the guard lets only its first address through.
        static PASSED: AtomicBool = AtomicBool::new(false);
        let may_reach = |address| !PASSED.swap(true, Ordering::SeqCst) || guard::is_public(address);
        let responses = [
            ("302 Found\r\nLocation: INNER\r\n\r\n", false),
            ("200 OK\r\nRefresh: 0; url=INNER\r\n\r\n", false),
            ("200 OK\r\n\r\n<meta http-equiv=refresh content='0; url=INNER'>", false),
            ("200 OK\r\n\r\n<iframe src='INNER'></iframe>", true),
        ];
        for (response, is_in_frame) in responses {
            PASSED.store(false, Ordering::SeqCst);
            let ((first, url), (second, inner)) = (listen("court.invalid"), listen("127.0.0.1"));
            answer_once(first, format!("HTTP/1.0 {}", response.replace("INNER", inner.as_str())));
            let failure = fetch(Fetcher { may_reach, ..fetcher(false) }, url).unwrap_err();
            assert_eq!(failure, Failure::Private(HERE.into()).framed(is_in_frame));
            assert!(failure.is_suspicious());
            assert_never_contacted(&second);
        }
    }

    #[test]
    fn a_cancel_ends_the_wait_for_a_silent_site() {
        let (listener, url) = listen("127.0.0.1");
        listener.set_nonblocking(true).unwrap();
        let connection = std::cell::OnceCell::new();
        let is_connected =
            || connection.get().is_some() || listener.accept().is_ok_and(|it| connection.set(it).is_ok());
        fetcher(true).follow_all(&[url], is_connected, |_, _| panic!("a cancelled link has no result")).unwrap();
        assert!(connection.get().is_some());
    }
}
