//! A citation's link: opening it in the browser, and the audit that the lawyer consents to.

use matter::review::Standing;
use matter::{AuditOptions, Citation, LinkVerdict};
use model::{counted, safe_link};
use serde::Serialize;
use ts_rs::TS;

use crate::status::{self, Fact, Status, Tone, signed};
use crate::tasks::Task;
use crate::{Desk, Failure, Result, Show};

#[derive(Serialize, TS)]
pub struct Audit {
    /// It says whether the audit was stopped.
    title: String,
    stopped: bool,
    /// Of this audit alone, worst first.
    results: Vec<Audited>,
    /// Why the results were not kept in the review, if they were not.
    unsaved: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Audited {
    id: String,
    title: String,
    status: Status,
}

impl Desk {
    pub(crate) fn open_link(&self, id: String) -> Result<String> {
        let link = link_of(self.matter()?.citation(&id)?).ok_or(Failure::Gone("link"))?;
        self.host.show(Show::Link(&link))?;
        Ok("Opened in your browser. That page is not the supplied file.".into())
    }

    pub(crate) fn link_hosts(&self) -> Result<Vec<Fact>> {
        let hosts = self.matter()?.link_hosts(&AuditOptions::with_firm_list(None)?).into_iter();
        Ok(hosts.map(|it| Fact::new(it.host, counted(it.links, "link", "links"))).collect())
    }

    pub(crate) fn check_links(&self, allow_private: bool) -> Result<Audit> {
        let (matter, options) = (self.matter()?, AuditOptions { allow_private, ..AuditOptions::with_firm_list(None)? });
        let audit = self.watched(Task::Links, |watch| matter.audit_links(&options, &self.reviewer(), watch))?;
        let mut results = Vec::new();
        for verdict in &audit.verdicts {
            let title = matter.citation(&verdict.evidence_id)?.title.clone();
            results.push(Audited { id: verdict.evidence_id.clone(), title, status: audited(verdict) });
        }
        results.sort_by_key(|result| (result.status.tone == Tone::Good, result.status.tone as u8));
        let title = match audit.not_reached {
            0 => "The links were checked".to_owned(),
            left => format!("Stopped, with {} not checked", counted(left, "link", "links")),
        };
        Ok(Audit { title, stopped: audit.not_reached > 0, results, unsaved: audit.not_saved })
    }

    /// Superseded by [`Desk::check_links`], which says whether it was stopped.
    pub(crate) fn audit_links(&self, allow_private: bool) -> Result<Vec<Audited>> {
        Ok(self.check_links(allow_private)?.results)
    }
}

fn audited(LinkVerdict { check, still_stands, .. }: &LinkVerdict) -> Status {
    match still_stands {
        Some(earlier) => status::link(&earlier.value).because(format!(
            "{} ({}) That still stands, since the page was not read this time. {}",
            earlier.value.evidence,
            signed(earlier),
            check.evidence
        )),
        None => status::link(check).because(&check.evidence),
    }
}

pub(crate) fn link_of(citation: &Citation) -> Option<String> {
    safe_link(citation.url()?).map(String::from)
}

/// None for a citation with no link at all.
pub(crate) fn result_of(citation: &Citation, standing: &Standing) -> Option<Status> {
    Some(match (&standing.link_check, safe_link(citation.url()?)) {
        (Some(check), _) => status::link(&check.value).because(format!("{} ({})", check.value.evidence, signed(check))),
        (None, Some(link)) => Status::new("Not checked", Tone::Neutral).because(link.host_str().unwrap_or_default()),
        (None, None) => {
            Status::new("Link unavailable", Tone::Neutral).because("The address given is not a plain web address.")
        }
    })
}
