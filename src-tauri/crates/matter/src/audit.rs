//! The link audit of a run. Nothing here is called unless the user has agreed to it.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::Duration;

use files::ReadError;
use jiff::Timestamp;
use links::{Claim, Domains, Failure, Fetcher, Onward, Page, Reading, Url};
use review::{Act, Draft, LinkCheck, LinkStatus, Signed};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Citation, Error, Matter, MovedReviews, Step, Watch};
use examine::logged;

const MODE: &str = "citation-audit";

#[derive(Clone, Debug)]
pub struct AuditOptions {
    /// Lets links reach loopback and private addresses, as on a firm's intranet.
    pub allow_private: bool,
    /// For each request.
    pub timeout: Duration,
    pub domains: Domains,
}

impl AuditOptions {
    pub const TIMEOUT: Duration = Duration::from_secs(20);

    /// The usual options, with the firm's domain list: `file`, or else `domains.txt` in the user's settings folder.
    pub fn with_firm_list(file: Option<&Path>) -> Result<Self, Error> {
        let usual =
            || MovedReviews::settings_folder().map(|folder| folder.join("domains.txt")).filter(|file| file.exists());
        let mut domains = Domains::default();
        if let Some(file) = file.map(Path::to_owned).or_else(usual) {
            let failed = |reason: &dyn ToString| Error::DomainList(file.clone(), reason.to_string());
            let bytes = std::fs::read(&file).map_err(|error| failed(&ReadError::from(error)))?;
            domains = domains.extended(&bytes).map_err(|error| failed(&error))?;
        }
        Ok(Self { allow_private: false, timeout: Self::TIMEOUT, domains })
    }
}

/// A host that the audit would contact.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LinkHost {
    pub host: String,
    /// How many different URLs it would be asked for.
    pub links: usize,
}

/// What `citelight links --json` prints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LinkAudit {
    #[schemars(extend("const" = MODE))]
    pub mode: String,
    pub summary: AuditSummary,
    pub verdicts: Vec<LinkVerdict>,
    /// Why the results could not be kept in the review, if they could not.
    pub not_saved: Option<String>,
    /// How many links were left because the audit was stopped.
    pub not_reached: usize,
}

impl LinkAudit {
    /// By this audit, or by an earlier one whose finding still stands.
    pub fn has_contradiction(&self) -> bool {
        let mut standing =
            self.verdicts.iter().map(|it| it.still_stands.as_ref().map_or(&it.check, |earlier| &earlier.value));
        standing.any(|check| check.status == LinkStatus::Contradicted)
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AuditSummary {
    pub total: usize,
    pub verified: usize,
    pub unverified: usize,
    pub contradicted: usize,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LinkVerdict {
    /// Its place among the verdicts, which stand in the run's order.
    pub index: usize,
    pub evidence_id: String,
    #[serde(flatten)]
    pub check: LinkCheck,
    pub checked_at: String,
    /// An earlier audit's finding, which this one could not lift because it did not read the page.
    pub still_stands: Option<Signed<LinkCheck>>,
}

/// A row with a link, and its place among such rows.
type Linked<'a> = (usize, &'a Citation, &'a str);

/// Each URL to fetch once, or reason to fetch none, with the rows that it serves.
struct Plan<'a> {
    urls: Vec<Url>,
    rows: Vec<Vec<Linked<'a>>>,
    refused: Vec<(Linked<'a>, Failure)>,
}

/// What one page settled.
#[derive(Default)]
struct Judged<'a> {
    verdicts: Vec<(&'a Citation, LinkVerdict)>,
    /// The rows that wait for the page to which this one leads.
    waiting: Vec<Linked<'a>>,
    onward: Option<Onward>,
}

impl Matter {
    /// The hosts to show before asking for consent. Uses no network. A redirect may lead on to others.
    pub fn link_hosts(&self, options: &AuditOptions) -> Vec<LinkHost> {
        let mut hosts: BTreeMap<String, usize> = BTreeMap::new();
        for url in self.plan(&options.domains).urls {
            *hosts.entry(url.host_str().unwrap_or_default().to_owned()).or_default() += 1;
        }
        hosts.into_iter().map(|(host, links)| LinkHost { host, links }).collect()
    }

    /// Fetches and judges every link, and keeps each result in the review as it comes. After a cancel, the audit has
    /// only the links that were finished.
    pub fn audit_links(&self, options: &AuditOptions, by: &str, watch: &Watch) -> Result<LinkAudit, Error> {
        let Plan { urls, mut rows, refused } = self.plan(&options.domains);
        let links = refused.len() + rows.iter().map(Vec::len).sum::<usize>();
        let (mut verdicts, mut not_saved, mut failure, done) = (Vec::new(), None, None, Cell::new(0));
        // Reported while waiting too: a command line learns of Ctrl-C when progress is reported.
        let is_cancelled = || {
            watch.report(Step { what: "Checking links".into(), done: done.get(), total: urls.len() });
            watch.is_cancelled()
        };
        // Traced once, since tracing again after every link would take time in the square of their number.
        let (histories, review) = (self.histories(), self.review_to_write()?);
        // Leaves in `rows` those that must go on to another page, and says which.
        let mut settle = |rows: &mut Vec<_>, page: Result<Page, Failure>| {
            let judged = match self.judge(rows, page, &options.domains) {
                // Ctrl-C also ends the worker, whose failure says nothing of the link.
                _ if is_cancelled() => return None,
                Ok(judged) => judged,
                Err(error) => {
                    failure = Some(error);
                    watch.cancel();
                    return None;
                }
            };
            let mut drafts = Vec::new();
            for (citation, verdict) in judged.verdicts {
                let draft = Draft::new(&citation.id, self.basis(citation), Act::LinkCheck(verdict.check.clone()));
                drafts.push(histories.anchor(draft, citation, self.contents()));
                verdicts.push(verdict);
            }
            if !drafts.is_empty()
                && let Err(error) = review.append(by, drafts)
            {
                not_saved = Some(error.to_string());
            }
            *rows = judged.waiting;
            judged.onward
        };
        for (row, failure) in refused {
            settle(&mut vec![row], Err(failure));
        }

        let each = |place: usize, page| {
            let onward = settle(rows.get_mut(place)?, page);
            done.update(|done| done + usize::from(onward.is_none()));
            onward
        };
        let fetcher = Fetcher::new(options.domains.clone(), options.timeout, options.allow_private);
        fetcher.follow_all(&urls, is_cancelled, each).map_err(Error::Network)?;
        if let Some(error) = failure {
            return Err(error);
        }
        self.digest_reviewed();

        verdicts.sort_by_key(|verdict: &LinkVerdict| verdict.index);
        for verdict in &mut verdicts {
            let standing = self.known_standing(self.citation(&verdict.evidence_id)?).link_check;
            verdict.still_stands = standing.filter(|earlier| not_saved.is_none() && earlier.value != verdict.check);
        }
        let count = |status| verdicts.iter().filter(|verdict| verdict.check.status == status).count();
        let (total, verified, contradicted) =
            (verdicts.len(), count(LinkStatus::Verified), count(LinkStatus::Contradicted));
        let summary = AuditSummary { total, verified, unverified: total - verified - contradicted, contradicted };
        Ok(LinkAudit { mode: MODE.into(), summary, verdicts, not_saved, not_reached: links - total })
    }

    fn plan(&self, domains: &Domains) -> Plan<'_> {
        let mut plan = Plan { urls: Vec::new(), rows: Vec::new(), refused: Vec::new() };
        let mut places: HashMap<Url, usize> = HashMap::new();
        let linked = self.contents().citations().filter_map(|citation| Some((citation, citation.url()?)));
        for (index, (citation, link)) in linked.enumerate() {
            match domains.admit(link) {
                Ok(url) => {
                    let place = *places.entry(url.clone()).or_insert(plan.urls.len());
                    if place == plan.urls.len() {
                        plan.urls.push(url);
                        plan.rows.push(Vec::new());
                    }
                    plan.rows.get_mut(place).into_iter().for_each(|rows| rows.push((index, citation, link)));
                }
                Err(failure) => plan.refused.push(((index, citation, link), failure)),
            }
        }
        plan
    }

    /// Reads one page in a worker, and judges each row that links to it.
    fn judge<'a>(
        &self,
        rows: &[Linked<'a>],
        page: Result<Page, Failure>,
        domains: &Domains,
    ) -> Result<Judged<'a>, Error> {
        let opened = match page.as_ref().map(|page| (page, self.engine.open_fetched(page.file_name, page.document()))) {
            Ok((_, Err(error @ capture::Error::CannotStart(_)))) => return Err(Error::NoWorker(error.to_string())),
            Ok((page, Err(error))) => Err(page.unreadable(error.to_string())),
            Ok((page, Ok(fetched))) => Ok((page, fetched)),
            Err(failure) => Err(failure.clone()),
        };
        let visible = |passage: &_| opened.as_ref().is_ok_and(|(_, it)| logged(it.visible(passage)));
        let reading = opened.as_ref().map(|(page, it)| Reading::new(page, it.text(), &visible, it.title(), it.date()));
        let page = page.as_ref().ok();
        let now = Timestamp::now();
        let today = jiff::ZonedDateTime::now().date();
        let mut judged = Judged::default();
        for &(index, citation, link) in rows {
            let judgment = claim(citation).judge(reading.as_ref().map_err(|failure| *failure), today);
            if judgment.onward.is_some() {
                judged.waiting.push((index, citation, link));
                judged.onward = judgment.onward;
                continue;
            }
            let url = page.map(|page| page.url.clone()).or_else(|| model::safe_link(link));
            let domain = url.map(|url| domains.tier(&url));
            let content = page.map(|page| page.fingerprint.clone());
            let final_url = page.map(|page| page.url.to_string());
            let check = LinkCheck {
                url: link.to_owned(),
                status: judgment.status,
                evidence: judgment.evidence,
                final_url,
                content,
                domain,
                dead: judgment.dead,
            };
            let (evidence_id, checked_at) = (citation.id.to_string(), format!("{now:.0}"));
            judged.verdicts.push((citation, LinkVerdict { index, evidence_id, check, checked_at, still_stands: None }));
        }
        Ok(judged)
    }
}

fn claim(citation: &Citation) -> Claim<'_> {
    let link = citation.link.as_ref();
    let names: Vec<&str> = link.iter().flat_map(|link| &link.names).map(String::as_str).collect();
    Claim {
        excerpt: citation.excerpt(),
        names: if names.is_empty() { links::names_in(&citation.written) } else { names },
        date: link.and_then(|link| link.date.as_deref()),
        current: link.is_some_and(|link| link.current),
    }
}
