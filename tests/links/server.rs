//! A real HTTP server on the loopback address.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

pub enum Reply {
    /// A status, header lines and a body.
    Whole(u16, String, Vec<u8>),
    /// Says nothing until the client leaves.
    Silence,
    Endless,
}

impl Reply {
    pub fn typed(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::Whole(200, format!("Content-Type: {content_type}\r\n"), body.into())
    }

    pub fn html(body: impl Into<Vec<u8>>) -> Self {
        Self::typed("text/html; charset=utf-8", body)
    }

    pub fn status(status: u16) -> Self {
        Self::Whole(status, String::new(), crate::article(crate::EXCERPT).into())
    }

    pub fn header(status: u16, name: &str, value: &str) -> Self {
        Self::Whole(status, format!("{name}: {value}\r\n"), Vec::new())
    }

    pub fn redirect(to: &str) -> Self {
        Self::header(302, "Location", to)
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub target: String,
    /// In lower case.
    pub header_names: Vec<String>,
    pub time: Instant,
}

pub struct Server {
    address: SocketAddr,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `route` gets the request's target, and how often it has been asked for before.
    pub fn start(route: impl Fn(&str, usize) -> Reply + Send + 'static) -> Self {
        Self::over(Some, route)
    }

    /// `wrap` may put each connection inside TLS, and gives `None` if the client will not have it.
    pub fn over<S: Read + Write + Send + 'static>(
        wrap: impl Fn(TcpStream) -> Option<S> + Send + 'static,
        route: impl Fn(&str, usize) -> Reply + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let server = Self { address: listener.local_addr().unwrap(), requests: Arc::default() };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten().filter_map(wrap) {
                let request = read(&mut stream);
                let mut requests = requests.lock().unwrap();
                let reply = route(&request.target, requests.iter().filter(|it| it.target == request.target).count());
                requests.push(request);
                thread::spawn(move || send(stream, reply).is_ok());
            }
        });
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// For paths separated by spaces.
    pub fn urls(&self, paths: &str) -> Vec<String> {
        paths.split(' ').map(|path| self.url(path)).collect()
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read(stream: impl Read) -> Request {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let target = lines.next().unwrap_or_default().split(' ').nth(1).unwrap_or_default().to_owned();
    let header_names = lines.map(|line| line.split(':').next().unwrap().to_lowercase()).collect();
    Request { target, header_names, time: Instant::now() }
}

fn send(mut stream: impl Read + Write, reply: Reply) -> std::io::Result<()> {
    match reply {
        Reply::Whole(status, headers, body) => {
            write!(
                stream,
                "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
                body.len()
            )?;
            stream.write_all(&body)
        }
        Reply::Silence => stream.read_to_end(&mut Vec::new()).map(drop),
        Reply::Endless => {
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{}", crate::article(crate::EXCERPT))?;
            let more = "<p>More.</p>".repeat(10_000);
            loop {
                stream.write_all(more.as_bytes())?;
            }
        }
    }
}
