use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use matter::assess::LinkFinding;
use matter::model::counted;
use matter::review::LinkCheck;
use matter::{AuditOptions, LinkAudit, Matter};

use crate::args::RunArgs;
use crate::terminal::{self, count, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
This is the only command that uses the network.

Examples:
  citelight links my-run
  citelight links my-run --allow-network --domains firm-domains.txt";

/// Audit the cited links. Without --allow-network, only list the hosts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Contact the hosts, this once
    #[arg(long)]
    allow_network: bool,
    /// Let links reach private and local addresses, such as the firm's intranet
    #[arg(long)]
    allow_private: bool,
    /// The firm's list of preferred, third-tier and blocked domains [default: domains.txt in Citelight's settings folder]
    #[arg(long, value_name = "FILE")]
    domains: Option<PathBuf>,
    /// How long to wait for each page
    #[arg(long, value_name = "SECONDS", default_value_t = AuditOptions::TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
    /// The name under which the results are kept in the review
    #[arg(long, value_name = "NAME", default_value = "Link audit")]
    by: String,
    /// Print JSON (see `citelight schema links`)
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let matter = args.run.open()?;
    terminal::note_problems(&matter);
    let listed = AuditOptions::with_firm_list(args.domains.as_deref())?;
    let options =
        AuditOptions { allow_private: args.allow_private, timeout: Duration::from_secs(args.timeout), ..listed };
    if !args.allow_network {
        let hosts = matter.link_hosts(&options);
        if args.json {
            terminal::print_json(&serde_json::json!({ "hosts": hosts }))?;
        } else {
            terminal::print(|out| {
                hosts.iter().try_for_each(|it| writeln!(out, "{}  ({})", it.host, count(it.links, "link")))
            })?;
        }
        terminal::note(format!(
            "Nothing was fetched. With --allow-network, Citelight contacts {} and any host that one redirects to or frames.",
            count(hosts.len(), "listed host")
        ));
        return Ok(Exit::CouldNotRun);
    }
    let (audit, is_cancelled) =
        progress::interruptible(|watch| (matter.audit_links(&options, &args.by, watch), watch.is_cancelled()));
    let audit = audit?;
    if args.json {
        terminal::print_json(&audit)?;
    } else {
        terminal::print(|out| describe(out, &matter, &audit))?;
    }
    if let Some(reason) = &audit.not_saved {
        anyhow::bail!("The results were not kept in the review. {reason} Use --review FILE.");
    }
    anyhow::ensure!(
        !is_cancelled,
        "Cancelled. Only the links shown were checked, and {} not.",
        counted(audit.not_reached, "was", "were")
    );
    Ok(Exit::passed(matter.run().is_valid() && !audit.has_contradiction()))
}

fn describe(out: &mut dyn Write, matter: &Matter, audit: &LinkAudit) -> io::Result<()> {
    for verdict in &audit.verdicts {
        let (check, citation) =
            (&verdict.check, matter.contents().citation(&verdict.evidence_id).map(|it| it.written.as_str()));
        let domain = check.domain.map(|tier| format!("  ({})", tier.label())).unwrap_or_default();
        writeln!(out, "{}  {}", plain(citation.unwrap_or_default()), plain(&verdict.evidence_id))?;
        writeln!(out, "  {}{domain}\n  {}. {}", plain(&check.url), label(check), plain(&check.evidence))?;
        if let Some(earlier) = verdict.still_stands.as_ref().map(|signed| &signed.value) {
            writeln!(out, "  An earlier finding still stands: {}. {}", label(earlier), plain(&earlier.evidence))?;
        }
        writeln!(out)?;
    }
    let summary = &audit.summary;
    let links = count(summary.total, "link");
    writeln!(
        out,
        "{links}: {} verified, {} not verified, {} contradicted.",
        summary.verified, summary.unverified, summary.contradicted
    )?;
    match audit.verdicts.iter().filter(|verdict| verdict.still_stands.is_some()).count() {
        0 => Ok(()),
        standing => {
            writeln!(out, "{}.", counted(standing, "earlier finding still stands", "earlier findings still stand"))
        }
    }
}

fn label(check: &LinkCheck) -> &'static str {
    LinkFinding { status: check.status, dead: check.dead }.label()
}
