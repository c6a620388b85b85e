use std::collections::HashMap;
use std::io::{self, Write};

use matter::cites::Kind;
use matter::{BriefCheck, CitedAuthority, FlagKind, FoundCitation, MatchedBy, QuotationFinding, QuotationOutcome};

use super::quotes::describe_finding;
use crate::args::RunArgs;
use crate::terminal::{self, count, list, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight cites brief.docx
  citelight cites opposition.pdf --authorities cases --authorities record --json";

/// Check a brief's citations, quotations and pinpoints against a folder of authorities
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Print JSON (see `citelight schema cites`)
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let matter = args.run.open()?;
    let check = progress::watch(|watch| matter.cites(watch))?;
    if args.json {
        terminal::print_json(&check)?;
    } else {
        terminal::print(|out| describe(out, &check, &matter.cited().summary(check.citations.len())))?;
        terminal::warn(check.warnings.clone());
    }
    terminal::warn(matter.review_warnings());
    Ok(Exit::passed(matter.run().is_valid() && !check.has_problem()))
}

/// Doubts, then problems, where they stay in view; and last the authorities to pull.
fn describe(out: &mut dyn Write, check: &BriefCheck, summary: &str) -> io::Result<()> {
    let authorities: HashMap<_, _> = check.authorities.iter().map(|it| (&it.id, it)).collect();
    let authority = |citation: &FoundCitation| authorities.get(citation.authority.as_ref()?).copied();
    let has_file = |citation: &FoundCitation| authority(citation).is_some_and(|it| it.source.is_some());
    let (problems, rest): (Vec<_>, Vec<_>) = check.citations.iter().partition(|it| it.has_problem());
    let doubts = rest.into_iter().filter(|it| is_doubtful(it, has_file(it)));

    let by_name = check.authorities.iter().filter(|it| it.matched_by == Some(MatchedBy::Name));
    list(
        out,
        "Matched by name, not by citation",
        by_name.map(|it| format!("{}: {}", title(it), it.source.as_deref().unwrap_or_default())),
    )?;
    let unpaired = check.unpaired.iter().map(|it| format!("{}: “{}” {}", it.place, it.quote, it.reason));
    list(out, "Quotations that were compared with nothing", unpaired)?;
    for (heading, citations) in [("Look again", doubts.collect()), ("Problems", problems)] {
        if !citations.is_empty() {
            writeln!(out, "\n{heading}:")?;
        }
        citations.iter().try_for_each(|citation| describe_citation(out, citation, authority(citation)))?;
    }
    let faults =
        check.authorities.iter().flat_map(|it| it.faults.iter().map(move |fault| format!("{}: {fault}", title(it))));
    list(out, "Authorities that are not as cited", faults)?;

    let missing = || check.authorities.iter().filter(|it| it.kind != Kind::Other && it.source.is_none());
    summarise(out, check, summary)?;
    let offered = |it: &CitedAuthority| {
        (!it.candidates.is_empty()).then(|| format!("{}: {}", title(it), it.candidates.join(" or ")))
    };
    list(out, "Not checked, though a file may be it", missing().filter_map(offered))?;
    list(out, "To pull", missing().filter(|it| it.candidates.is_empty()).map(title))
}

/// An authority with no file is listed once, among those to pull, and unchecked pinpoints are only counted.
fn is_doubtful(citation: &FoundCitation, has_file: bool) -> bool {
    let is_open = |it: &QuotationFinding| it.cut_short || (has_file && !it.is_faithful());
    citation.all_flags().any(|flag| flag.kind != FlagKind::PinpointUnchecked) || citation.quotations.iter().any(is_open)
}

fn describe_citation(
    out: &mut dyn Write,
    citation: &FoundCitation,
    authority: Option<&CitedAuthority>,
) -> io::Result<()> {
    let file = authority.and_then(|it| it.source.as_ref()).map(|path| format!("  [{path}]")).unwrap_or_default();
    writeln!(out, "\n{}: {}{}", plain(&citation.place), plain(&citation.written), plain(file))?;
    citation.quotations.iter().try_for_each(|quotation| describe_finding(out, quotation))?;
    citation.flags.iter().try_for_each(|flag| writeln!(out, "  {}", plain(&flag.reason)))
}

fn summarise(out: &mut dyn Write, check: &BriefCheck, summary: &str) -> io::Result<()> {
    if check.citations.is_empty() {
        return writeln!(out, "No citation was found in the brief, so nothing was checked.");
    }
    writeln!(out, "\n{summary}.")?;
    let all = || check.citations.iter().flat_map(|it| &it.quotations);
    let with = |outcome| all().filter(|it| it.outcome == outcome).count();
    writeln!(
        out,
        "{}: {} mismatched, {} not checked, {} faithful.",
        count(all().count() + check.unpaired.len(), "quotation"),
        with(QuotationOutcome::Mismatch),
        with(QuotationOutcome::Unresolved) + check.unpaired.len(),
        all().filter(|it| it.is_faithful()).count(),
    )?;
    let flagged = |kind| check.citations.iter().filter(|it| it.all_flags().any(|flag| flag.kind == kind)).count();
    let (wrong, unchecked) = (flagged(FlagKind::WrongPinpoint), flagged(FlagKind::PinpointUnchecked));
    let right =
        check.citations.iter().filter(|it| it.quotations.iter().any(|it| it.pinpoint_agrees == Some(true))).count();
    writeln!(
        out,
        "Pinpoints: {wrong} wrong, {right} confirmed by a quotation, {unchecked} not checked for want of page numbers."
    )?;
    writeln!(out, "Whether a source supports its sentence, and is still good law, was not checked.")
}

fn title(authority: &CitedAuthority) -> String {
    match authority.cites.first().filter(|cite| !authority.name.contains(*cite)) {
        Some(cite) => format!("{}, {cite}", authority.name),
        None => authority.name.clone(),
    }
}
