//! The list of preferred, third-tier and blocked sites.

use std::collections::HashMap;

use review::DomainTier;
use url::{Host, Url};

use crate::Failure;

const LONGEST_URL: usize = 2000;

#[derive(Debug, Clone)]
pub struct Domains(HashMap<String, DomainTier>);

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum DomainsError {
    #[error(
        "Line {0} of the domain list is not one of the headings [preferred], [ordinary], [third-tier] and [blocked], and must be."
    )]
    Heading(usize),
    #[error("Line {0} of the domain list is not a domain. Write each as, for instance, example.org.")]
    Domain(usize),
}

impl Default for Domains {
    fn default() -> Self {
        let empty = Self(HashMap::new());
        empty.clone().extended(include_bytes!("domains.txt")).unwrap_or(empty)
    }
}

impl Domains {
    /// Adds a firm's file, whose entries replace any for the same domain.
    pub fn extended(mut self, file: &[u8]) -> Result<Self, DomainsError> {
        let mut tier = None;
        for (line, number) in encoding_rs::UTF_8.decode(file).0.lines().zip(1..) {
            let line = line.split('#').next().unwrap_or_default().trim().to_lowercase();
            if let Some(heading) = line.strip_prefix('[') {
                tier = Some(match heading.replace(|c: char| !c.is_alphabetic(), "").as_str() {
                    "preferred" => DomainTier::Preferred,
                    "ordinary" => DomainTier::Ordinary,
                    "thirdtier" => DomainTier::ThirdTier,
                    "blocked" => DomainTier::Blocked,
                    _ => return Err(DomainsError::Heading(number)),
                });
                continue;
            }
            for entry in line.split([',', ';', ' ', '\t']).filter(|entry| !entry.is_empty()) {
                let tier = tier.ok_or(DomainsError::Heading(number))?;
                self.0.insert(domain_of(entry).ok_or(DomainsError::Domain(number))?, tier);
            }
        }
        Ok(self)
    }

    /// The tier of the URL's registrable domain, or else of the longest public suffix that is listed.
    pub fn tier(&self, url: &Url) -> DomainTier {
        let domain = url.host().map(|host| registrable(&host)).unwrap_or_default();
        let suffixes = std::iter::successors(Some(domain.as_str()), |name| Some(name.split_once('.')?.1));
        suffixes.into_iter().find_map(|name| self.0.get(name).copied()).unwrap_or(DomainTier::Ordinary)
    }

    /// The URL to request for a link, or why it must not be contacted. Uses no network.
    pub fn admit(&self, link: &str) -> Result<Url, Failure> {
        let mut url = model::safe_link(link).ok_or(Failure::Unsafe)?;
        // A fragment is never sent, so links that differ only there are one request.
        url.set_fragment(None);
        match self.tier(&url) {
            DomainTier::Blocked => Err(Failure::Blocked(url.host_str().unwrap_or_default().to_owned())),
            _ if url.as_str().len() > LONGEST_URL => Err(Failure::Overlong),
            _ => Ok(url),
        }
    }
}

/// An entry as people paste it: a name, `*.name` or a whole URL.
fn domain_of(entry: &str) -> Option<String> {
    let name = entry.rsplit("://").next()?.trim_start_matches(['*', '.']);
    Some(registrable(&Url::parse(&format!("http://{name}")).ok()?.host()?))
}

fn registrable(host: &Host<&str>) -> String {
    match host {
        Host::Domain(name) => {
            let name = name.trim_end_matches('.');
            psl::domain_str(name).unwrap_or(name).to_owned()
        }
        address => address.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use DomainTier::*;

    use super::*;

    fn tier(domains: &Domains, host: &str) -> DomainTier {
        domains.tier(&Url::parse(&format!("https://{host}/page")).unwrap())
    }

    #[test]
    fn compares_by_registrable_domain() {
        let cases = [
            ("www.supremecourt.gov", Preferred),
            ("www.legislation.gov.uk", Preferred),
            ("WWW.Reuters.com.", Preferred),
            ("reuters.com.example.org", Ordinary),
            ("notreuters.com", Ordinary),
            ("gov.example.org", Ordinary),
            ("someone.blogspot.com", ThirdTier),
            ("someone.substack.com", ThirdTier),
            ("bit.ly", Blocked),
        ];
        for (host, expected) in cases {
            assert_eq!(tier(&Domains::default(), host), expected, "{host}");
        }
    }

    #[test]
    fn a_firms_file_wins_however_it_was_saved() {
        let file = "\u{feff}# Ours\r\n[Blocked]\r\n\r\nhttps://www.Example.org/a, *.example.net\r\n[third tier]\r\nreuters.com # for now\r\n";
        let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [file.as_bytes(), &utf16] {
            let domains = Domains::default().extended(bytes).unwrap();
            let tiers = ["news.example.org", "example.net", "reuters.com", "bbc.com"].map(|host| tier(&domains, host));
            assert_eq!(tiers, [Blocked, Blocked, ThirdTier, Preferred]);
        }
    }

    #[test]
    fn a_faulty_line_is_named() {
        let error = |file: &str| Domains::default().extended(file.as_bytes()).unwrap_err();
        assert_eq!(error("example.org"), DomainsError::Heading(1));
        assert_eq!(error("\n[trusted]"), DomainsError::Heading(2));
        assert_eq!(error("[blocked]\nexample<org"), DomainsError::Domain(2));
    }

    #[test]
    fn admits_only_plain_links_to_sites_that_are_not_blocked() {
        let admit = |link: &str| Domains::default().admit(link).map(String::from);
        assert_eq!(admit("https://example.org/a#page=2"), Ok("https://example.org/a".into()));
        assert_eq!(admit("https://name:word@example.org/"), Err(Failure::Unsafe));
        assert_eq!(admit("file:///a"), Err(Failure::Unsafe));
        assert_eq!(admit("https://bit.ly/a"), Err(Failure::Blocked("bit.ly".into())));
        assert_eq!(admit(&format!("https://example.org/{}", "a".repeat(LONGEST_URL))), Err(Failure::Overlong));
    }
}
