//! A citation's link, and the one rule for turning untrusted text into one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

#[derive(Clone, Debug)]
pub struct Link {
    /// Untrusted: pass it through [`safe_link`].
    pub url: String,
    /// What the page should be called. Where there are none, they are taken from the citation.
    pub names: Vec<String>,
    pub date: Option<String>,
    /// The claim is about the present.
    pub current: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LinkStatus {
    Verified,
    Contradicted,
    UnverifiedSuspicious,
    UnverifiedButPlausible,
}

impl LinkStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Verified => "Link verified",
            Self::Contradicted => "The linked page disagrees",
            Self::UnverifiedSuspicious => "Link not verified, and suspicious",
            Self::UnverifiedButPlausible => "Link could not be checked",
        }
    }
}

/// The URL, if it is absolute `http` or `https` with no credentials and no control character.
pub fn safe_link(text: &str) -> Option<Url> {
    // The parser strips tabs and newlines, so they must be caught before it runs.
    if text.chars().any(char::is_control) {
        return None;
    }
    let url = Url::parse(text).ok()?;
    let is_web = matches!(url.scheme(), "http" | "https") && url.has_host();
    (is_web && url.username().is_empty() && url.password().is_none()).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::safe_link;

    #[test]
    fn only_plain_web_addresses_become_links() {
        for good in ["https://example.org/a b?c#d", "HTTP://EXAMPLE.ORG"] {
            assert!(safe_link(good).is_some(), "{good}");
        }
        for bad in [
            "",
            "/opinions/1.pdf",
            "//example.org",
            "javascript:alert(1)",
            "file:///opinion.pdf",
            "https://name@example.org",
            "https://:secret@example.org",
            "ht\ttps://example.org",
            "https://example.org/\n",
        ] {
            assert!(safe_link(bad).is_none(), "{bad:?}");
        }
    }
}
