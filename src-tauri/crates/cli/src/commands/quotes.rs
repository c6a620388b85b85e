use std::io::{self, Write};

use matter::{Matter, QuotationFinding, QuotationOutcome, Quotations};

use crate::args::RunArgs;
use crate::terminal::{self, count, plain};
use crate::{Exit, progress, redline};

const EXAMPLES: &str = "\
Examples:
  citelight quotes my-run
  citelight quotes my-run --json";

/// Check the brief's own quotations against their sources
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Print JSON (see `citelight schema quotes`)
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let matter = args.run.open()?;
    terminal::note_problems(&matter);
    if let Some(why) = matter.contents().origin.has_no_brief() {
        terminal::note(format!("{why} `citelight capture` checks its excerpts."));
    }
    let checked = progress::watch(|watch| matter.check_quotations(watch))?;
    if args.json {
        terminal::print_json(&checked)?;
    } else {
        terminal::print(|out| describe(out, &matter, &checked))?;
    }
    Ok(Exit::passed(matter.run().is_valid() && checked.rows().all(|row| row.outcome != QuotationOutcome::Mismatch)))
}

fn describe(out: &mut dyn Write, matter: &Matter, checked: &Quotations) -> io::Result<()> {
    for (citation, row) in
        matter.contents().citations().zip(checked.rows()).filter(|(_, row)| !row.quotations.is_empty())
    {
        let source = citation.source().map(|authority| format!("  [{}]", authority.name())).unwrap_or_default();
        writeln!(out, "{}{}  {}", plain(&citation.written), plain(source), plain(&row.evidence_id))?;
        row.quotations.iter().try_for_each(|finding| describe_finding(out, finding))?;
        writeln!(out)?;
    }
    for unpaired in &checked.unpaired {
        writeln!(
            out,
            "{}\n  Not checked. {}\n    Brief:  {}\n",
            unpaired.place,
            unpaired.reason,
            plain(&unpaired.quote)
        )?;
    }
    let all = || checked.rows().flat_map(|row| &row.quotations);
    let with = |outcome| all().filter(|finding| finding.outcome == outcome).count();
    writeln!(
        out,
        "{}: {} mismatched, {} not checked, {} with marked changes, {} matched. Cut short: {}.",
        count(all().count() + checked.unpaired.len(), "quotation"),
        with(QuotationOutcome::Mismatch),
        with(QuotationOutcome::Unresolved) + checked.unpaired.len(),
        with(QuotationOutcome::Altered),
        with(QuotationOutcome::Match),
        all().filter(|finding| finding.cut_short).count(),
    )
}

pub(super) fn describe_finding(out: &mut dyn Write, finding: &QuotationFinding) -> io::Result<()> {
    let label = console::style(finding.outcome.label());
    let label = if finding.outcome == QuotationOutcome::Mismatch { label.red().bold() } else { label };
    let page = finding.passage.as_ref().and_then(|passage| {
        let place = passage.places.first()?;
        Some(match (&place.printed_page, &passage.cited_as) {
            (Some(printed), _) => format!(", at p. {} (PDF p. {})", plain(printed), place.page),
            (None, Some(cited)) if *cited != place.page.to_string() => format!(", at {}", plain(cited)),
            (None, _) => format!(", at p. {}", place.page),
        })
    });
    let reason = finding.reason.as_ref().map(|reason| format!(" {}", plain(reason)));
    writeln!(out, "  {label}{}.{}", page.unwrap_or_default(), reason.unwrap_or_default())?;
    if finding.is_faithful() || finding.redline.is_empty() {
        writeln!(out, "    Brief:  {}", plain(&finding.quote))?;
    } else {
        redline::write(out, "Brief", &finding.redline)?;
    }
    for alteration in finding.alterations.iter().filter(|alteration| !alteration.hides.is_empty()) {
        writeln!(out, "    “{}” stands for “{}”", plain(&alteration.written), plain(&alteration.hides))?;
    }
    finding.flags.iter().try_for_each(|flag| writeln!(out, "    {}", plain(&flag.reason)))?;
    finding.context.iter().try_for_each(|context| writeln!(out, "    Cut short? {}", plain(context)))
}
