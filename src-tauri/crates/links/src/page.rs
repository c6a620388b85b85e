//! What a link returned, and the signs that it is not the page that was cited.

use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};
use model::Fingerprint;
use url::Url;

use crate::Failure;
use crate::outline::Outline;
use crate::signpost::{FEW_WORDS, Signpost};

const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const XHTML: &str = "application/xhtml+xml";
/// How far into a body its root element is sought.
const OPENING_BYTES: usize = 4096;
const HOME_PAGES: [&str; 4] = ["home", "index", "default", "en"];
const LOGIN_PAGES: [&str; 8] = ["login", "signin", "logon", "sso", "auth", "subscribe", "paywall", "consent"];

/// An answer with status 200.
pub(crate) struct Body {
    pub content_type: String,
    /// Its `Refresh` header.
    pub refresh: Option<String>,
    pub bytes: Vec<u8>,
}

pub struct Page {
    requested: Url,
    /// Where redirects, refreshes and frames led.
    pub url: Url,
    /// Of the body as it was sent.
    pub fingerprint: Fingerprint,
    /// A name whose extension tells a reader the format.
    pub file_name: &'static str,
    pub(crate) is_in_frame: bool,
    is_xhtml: bool,
    charset: Option<&'static Encoding>,
    refresh: Option<String>,
    bytes: Vec<u8>,
    /// Scanned only if the excerpt is not simply there.
    outline: OnceLock<Outline>,
}

impl Page {
    pub(crate) fn new(requested: Url, url: Url, is_in_frame: bool, body: Body) -> Result<Self, Failure> {
        let Body { content_type, refresh, bytes } = body;
        let content_type = content_type.to_ascii_lowercase();
        let media_type = content_type.split(';').next().unwrap_or_default().trim();
        let file_name = file_name(media_type, &bytes)?;
        let is_xhtml = file_name == "page.html" && matches!(media_type, XHTML | "application/xml" | "text/xml");
        let label = content_type.split("charset=").nth(1).and_then(|rest| rest.split(';').next());
        let charset = label.and_then(|label| Encoding::for_label(label.trim_matches(['"', '\'']).as_bytes()));
        let charset = charset.filter(|_| matches!(file_name, "page.html" | "page.md" | "page.txt"));
        let (fingerprint, outline) = (Fingerprint::of(&bytes), OnceLock::new());
        Ok(Self { requested, url, fingerprint, file_name, is_in_frame, is_xhtml, charset, refresh, bytes, outline })
    }

    /// The body as a file. A file has no header, so a byte order mark carries its charset, and a prologue says that
    /// it is XHTML.
    pub fn document(&self) -> Vec<u8> {
        let lacks_prologue = self.is_xhtml && !self.bytes.trim_ascii_start().starts_with(b"<?xml");
        let prologue = if lacks_prologue { "<?xml version=\"1.0\"?>" } else { "" };
        if self.charset.is_none() && !lacks_prologue {
            return self.bytes.clone();
        }
        format!("\u{feff}{prologue}{}", self.charset.unwrap_or(UTF_8).decode(&self.bytes).0).into_bytes()
    }

    /// What to say when the body could not be opened. A frameset or a stub often has no text at all.
    pub fn unreadable(&self, reason: String) -> Failure {
        self.signpost().map_or(Failure::Unreadable(reason), |signpost| signpost.failure).framed(self.is_in_frame)
    }

    pub(crate) fn signpost(&self) -> Option<Signpost> {
        let is_shown_by_browser = self.is_html() || self.file_name == "page.txt";
        Signpost::of(self.outline(), self.refresh.as_deref().filter(|_| is_shown_by_browser), &self.url)
    }

    /// Whether it is a web page with little on it but menus, links and headings.
    pub(crate) fn has_little_prose(&self) -> bool {
        self.is_html() && self.outline().prose <= FEW_WORDS
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            if !self.is_html() {
                return Outline::default();
            }
            Outline::of(&self.charset.unwrap_or(UTF_8).decode(&self.bytes).0)
        })
    }

    /// Whether its pages are Citelight's, and not the publisher's.
    pub(crate) fn is_laid_out(&self) -> bool {
        self.file_name != "page.pdf"
    }

    pub(crate) fn is_html(&self) -> bool {
        self.file_name == "page.html"
    }

    pub(crate) fn has_password_field(&self) -> bool {
        let fields: [&[u8]; 3] = [b"type=\"password", b"type='password", b"type=password"];
        let holds = |field: &&[u8]| self.bytes.windows(field.len()).any(|window| window.eq_ignore_ascii_case(field));
        self.is_html() && fields.iter().any(holds)
    }

    /// Whether redirects led to another document, and not only to another scheme, host or folder.
    pub(crate) fn is_elsewhere(&self) -> bool {
        let name = page_name(&self.requested);
        !name.is_empty() && !self.url.path().to_lowercase().contains(&name)
    }

    pub(crate) fn led_home(&self) -> bool {
        let is_home = |url: &Url| url.query().is_none() && is_home_name(&page_name(url));
        let dropped_query = self.requested.query().is_some() && self.url != self.requested;
        is_home(&self.url) && (dropped_query || !is_home_name(&page_name(&self.requested)))
    }

    pub(crate) fn led_to_login(&self) -> bool {
        let is_login = |url: &Url| {
            let place =
                format!("{}{}", url.host_str().unwrap_or_default(), url.path()).to_lowercase().replace(['-', '_'], "");
            place.split(['/', '.']).any(|part| LOGIN_PAGES.contains(&part))
        };
        is_login(&self.url) && !is_login(&self.requested)
    }
}

/// The content outranks the stated type, as it does when the file is opened.
fn file_name(media_type: &str, bytes: &[u8]) -> Result<&'static str, Failure> {
    let opening = bytes.get(..OPENING_BYTES).unwrap_or(bytes);
    let opening = UTF_8.decode(opening).0.trim_start().to_ascii_lowercase();
    let is_web_page = opening.starts_with('<') && (opening.contains("<html") || opening.contains("<!doctype html"));
    Ok(match media_type {
        // Courts often serve a PDF as a nameless download.
        _ if opening.starts_with("%pdf-") => "page.pdf",
        _ if opening.starts_with("{\\rtf") => "page.rtf",
        "application/pdf" if bytes.starts_with(b"PK\x03\x04") => "page.docx",
        "application/pdf" => "page.pdf",
        "text/html" | XHTML | "" => "page.html",
        "application/xml" | "text/xml" | "text/plain" if is_web_page => "page.html",
        "application/rtf" | "text/rtf" => "page.rtf",
        "text/markdown" => "page.md",
        "text/plain" => "page.txt",
        DOCX => "page.docx",
        other => return Err(Failure::UnknownType(other.chars().take(80).collect())),
    })
}

fn is_home_name(name: &str) -> bool {
    name.is_empty() || HOME_PAGES.contains(&name)
}

/// The last part of the path, without its extension.
fn page_name(url: &Url) -> String {
    let last = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    last.rsplit_once('.').map_or(last, |(name, _)| name).to_lowercase()
}
