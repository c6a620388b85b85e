//! The one rule for turning untrusted text into a link.

use url::Url;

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
