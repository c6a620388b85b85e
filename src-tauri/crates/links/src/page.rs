//! What a link returned, and the signs that it is not the page that was cited.

use encoding_rs::Encoding;
use model::Fingerprint;
use url::Url;

use crate::Failure;

const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const HOME_PAGES: [&str; 4] = ["home", "index", "default", "en"];
const LOGIN_PAGES: [&str; 8] = ["login", "signin", "logon", "sso", "auth", "subscribe", "paywall", "consent"];

pub struct Page {
    requested: Url,
    /// Where redirects led.
    pub url: Url,
    /// Of the body as it was sent.
    pub fingerprint: Fingerprint,
    /// A name whose extension tells a reader the format.
    pub file_name: &'static str,
    charset: Option<&'static Encoding>,
    bytes: Vec<u8>,
}

impl Page {
    pub(crate) fn new(requested: Url, url: Url, content_type: &str, bytes: Vec<u8>) -> Result<Self, Failure> {
        let content_type = content_type.to_ascii_lowercase();
        let media_type = content_type.split(';').next().unwrap_or_default().trim();
        let file_name = match media_type {
            // Courts often serve a PDF as a nameless download.
            _ if bytes.starts_with(b"%PDF-") => "page.pdf",
            "application/pdf" => "page.pdf",
            "text/html" | "application/xhtml+xml" | "" => "page.html",
            "application/rtf" | "text/rtf" => "page.rtf",
            "text/markdown" => "page.md",
            "text/plain" => "page.txt",
            DOCX => "page.docx",
            other => return Err(Failure::UnknownType(other.chars().take(80).collect())),
        };
        let label = content_type.split("charset=").nth(1).and_then(|rest| rest.split(';').next());
        let charset = label.and_then(|label| Encoding::for_label(label.trim_matches(['"', '\'']).as_bytes()));
        let charset = charset.filter(|_| matches!(file_name, "page.html" | "page.md" | "page.txt"));
        Ok(Self { requested, url, fingerprint: Fingerprint::of(&bytes), file_name, charset, bytes })
    }

    /// The body as a file. A file has no header to name its charset, so a byte order mark carries that instead.
    pub fn document(&self) -> Vec<u8> {
        match self.charset {
            Some(charset) => format!("\u{feff}{}", charset.decode(&self.bytes).0).into_bytes(),
            None => self.bytes.clone(),
        }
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

fn is_home_name(name: &str) -> bool {
    name.is_empty() || HOME_PAGES.contains(&name)
}

/// The last part of the path, without its extension.
fn page_name(url: &Url) -> String {
    let last = url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    last.rsplit_once('.').map_or(last, |(name, _)| name).to_lowercase()
}
