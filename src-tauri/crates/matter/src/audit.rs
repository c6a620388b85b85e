//! The link audit of a run. Nothing here is called unless the user has agreed to it.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::Duration;

use handoff::ReadError;
use jiff::Timestamp;
use links::{Claim, Domains, Failure, Fetcher, Page, Reading, Url};
use review::{Act, Draft, LinkCheck, LinkStatus};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, Item, Matter, Step, Watch};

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
        let usual = || {
            dirs::config_dir().map(|folder| folder.join("citelight").join("domains.txt")).filter(|file| file.exists())
        };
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
}

/// A row with a link, and its place among such rows.
type Linked<'a> = (usize, &'a Item, &'a str);

/// Each URL to fetch once, or reason to fetch none, with the rows that it serves.
struct Plan<'a> {
    urls: Vec<Url>,
    rows: Vec<Vec<Linked<'a>>>,
    refused: Vec<(Linked<'a>, Failure)>,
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
        let Plan { urls, rows, refused } = self.plan(&options.domains);
        let (mut verdicts, mut not_saved, done) = (Vec::new(), None, Cell::new(0));
        // Reported while waiting too: a command line learns of Ctrl-C when progress is reported.
        let is_cancelled = || {
            watch.report(Step { what: "Checking links".into(), done: done.get(), total: urls.len() });
            watch.is_cancelled()
        };
        let mut finish = |rows: &[Linked], page: Result<Page, Failure>| {
            let judged = self.judge(rows, page, &options.domains);
            // Ctrl-C also ends the worker, whose failure says nothing of the link.
            if is_cancelled() {
                return;
            }
            let draft = |(verdict, (_, item, _)): (&LinkVerdict, &Linked)| {
                Draft::new(&item.id, self.basis(item), Act::LinkCheck(verdict.check.clone()))
            };
            if let Err(error) = self.review().append(by, judged.iter().zip(rows).map(draft).collect()) {
                not_saved = Some(error.to_string());
            }
            verdicts.extend(judged);
        };
        refused.into_iter().for_each(|(row, failure)| finish(&[row], Err(failure)));

        let each = |place: usize, page| {
            done.update(|done| done + 1);
            finish(rows.get(place).map_or(&[], Vec::as_slice), page);
        };
        let fetcher = Fetcher::new(options.domains.clone(), options.timeout, options.allow_private);
        fetcher.fetch_all(&urls, is_cancelled, each).map_err(Error::Network)?;

        verdicts.sort_by_key(|verdict: &LinkVerdict| verdict.index);
        let count = |status| verdicts.iter().filter(|verdict| verdict.check.status == status).count();
        let (total, verified, contradicted) =
            (verdicts.len(), count(LinkStatus::Verified), count(LinkStatus::Contradicted));
        let summary = AuditSummary { total, verified, unverified: total - verified - contradicted, contradicted };
        Ok(LinkAudit { mode: MODE.into(), summary, verdicts, not_saved })
    }

    fn plan(&self, domains: &Domains) -> Plan<'_> {
        let mut plan = Plan { urls: Vec::new(), rows: Vec::new(), refused: Vec::new() };
        let mut places: HashMap<Url, usize> = HashMap::new();
        // A row that may show no source, such as an invented case, must not borrow another authority's link.
        let items = self.run.items().iter().filter(|item| item.stated.is_some() || item.source().is_ok());
        for (index, (item, link)) in items.filter_map(|item| Some((item, item.url()?))).enumerate() {
            match domains.admit(link) {
                Ok(url) => {
                    let place = *places.entry(url.clone()).or_insert(plan.urls.len());
                    if place == plan.urls.len() {
                        plan.urls.push(url);
                        plan.rows.push(Vec::new());
                    }
                    plan.rows.get_mut(place).into_iter().for_each(|rows| rows.push((index, item, link)));
                }
                Err(failure) => plan.refused.push(((index, item, link), failure)),
            }
        }
        plan
    }

    /// Reads one page in a worker, and judges each row that links to it.
    fn judge(&self, rows: &[Linked], page: Result<Page, Failure>, domains: &Domains) -> Vec<LinkVerdict> {
        let opened = page.as_ref().map_err(Failure::clone).and_then(|page| {
            let fetched = self.engine.open_fetched(page.file_name, page.document());
            Ok((page, fetched.map_err(|error| Failure::Unreadable(error.to_string()))?))
        });
        let visible = |passage: &_| opened.as_ref().is_ok_and(|(_, it)| it.visible(passage).unwrap_or(false));
        let reading = opened.as_ref().map(|(page, it)| Reading::new(page, it.text(), &visible, it.title(), it.date()));
        let page = page.as_ref().ok();
        let now = Timestamp::now();
        let today = jiff::ZonedDateTime::now().date();
        let verdict = |&(index, item, link): &Linked| {
            let judgment = claim(item).judge(reading.as_ref().map_err(|failure| *failure), today);
            let url = page.map(|page| page.url.clone()).or_else(|| handoff::safe_link(link));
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
            };
            LinkVerdict { index, evidence_id: item.id.to_string(), check, checked_at: format!("{now:.0}") }
        };
        rows.iter().map(verdict).collect()
    }
}

fn claim(item: &Item) -> Claim<'_> {
    let excerpt = item.excerpt();
    match (&item.stated, item.authority.as_deref().map(|authority| &authority.identity)) {
        (Some(stated), _) => Claim {
            excerpt,
            names: links::names_in(item.citation()),
            date: stated.date.as_deref(),
            current: stated.current,
        },
        (None, identity) => {
            let names = identity.into_iter().flat_map(|it| [&it.case_name, &it.title, &it.reporter_citation]);
            let names = names.filter_map(Option::as_deref).filter(|name| !name.trim().is_empty()).collect();
            let date = identity.and_then(|it| it.date.as_deref()).filter(|date| !date.trim().is_empty());
            Claim { excerpt, names, date, current: false }
        }
    }
}
