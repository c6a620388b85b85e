//! A citation's link: opening it in the browser, and the audit that the lawyer consents to.

use matter::handoff::safe_link;
use matter::review::Standing;
use matter::{AuditOptions, Item};
use report::counted;
use serde::Serialize;
use ts_rs::TS;

use crate::overview::title_of;
use crate::status::{Fact, Status, Tone, Toned, signed};
use crate::tasks::Task;
use crate::{Desk, Failure, Result, Show};

#[derive(Serialize, TS)]
pub struct Audited {
    id: String,
    title: String,
    status: Status,
}

impl Desk {
    pub(crate) fn open_link(&self, id: String) -> Result<String> {
        let link = link_of(self.matter()?.item(&id)?).ok_or(Failure::Gone("link"))?;
        self.host.show(Show::Link(&link))?;
        Ok("Opened in your browser. That page is not the supplied file.".into())
    }

    pub(crate) fn link_hosts(&self) -> Result<Vec<Fact>> {
        let hosts = self.matter()?.link_hosts(&AuditOptions::with_firm_list(None)?).into_iter();
        Ok(hosts.map(|it| Fact::new(it.host, counted(it.links, "link", "links"))).collect())
    }

    pub(crate) fn audit_links(&self, allow_private: bool) -> Result<Vec<Audited>> {
        let (matter, options) = (self.matter()?, AuditOptions { allow_private, ..AuditOptions::with_firm_list(None)? });
        self.watched(Task::Links, |watch| matter.audit_links(&options, &self.reviewer(), watch))?;
        let audited = |item: &Item| {
            Some(Audited {
                id: item.id.to_string(),
                title: title_of(item),
                status: result_of(item, &matter.standing(item))?,
            })
        };
        let mut results: Vec<_> = matter.run().items().iter().filter_map(audited).collect();
        results.sort_by_key(|result| (result.status.tone == Tone::Good, result.status.tone as u8));
        Ok(results)
    }
}

pub(crate) fn link_of(item: &Item) -> Option<String> {
    safe_link(item.url()?).map(String::from)
}

/// None for a citation with no link at all.
pub(crate) fn result_of(item: &Item, standing: &Standing) -> Option<Status> {
    Some(match (&standing.link_check, safe_link(item.url()?)) {
        (Some(check), _) => {
            check.value.status.status().because(format!("{} ({})", check.value.evidence, signed(check)))
        }
        (None, Some(link)) => Status::new("Not checked", Tone::Neutral).because(link.host_str().unwrap_or_default()),
        (None, None) => {
            Status::new("Link unavailable", Tone::Neutral).because("The address given is not a plain web address.")
        }
    })
}
