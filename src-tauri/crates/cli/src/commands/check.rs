use std::collections::BTreeMap;
use std::io::{self, Write};

use matter::assess::{Finder, FixState};
use matter::handoff::{Currentness, Support};
use matter::{Check, CheckedItem, Concern, Matter, Removed};

use crate::Exit;
use crate::args::RunArgs;
use crate::terminal::{self, count, list, plain};

const EXAMPLES: &str = "\
Examples:
  citelight check my-run
  citelight check brief.docx
  citelight check evidence.csv --json";

/// Validate a run, and list its citations with their statuses
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Print JSON (see `citelight schema check`)
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let matter = args.run.open()?;
    let check = matter.check();
    if args.json {
        terminal::print_json(&check)?;
    } else {
        terminal::print(|out| describe(out, &check, &matter))?;
    }
    terminal::warn(matter.review_warnings());
    Ok(Exit::passed(matter.run().is_valid()))
}

fn describe(out: &mut dyn Write, check: &Check, matter: &Matter) -> io::Result<()> {
    writeln!(out, "{}", plain(check.target.display_name.as_deref().unwrap_or(check.run_id)))?;
    for item in check.items.iter().chain(&check.missed_citations) {
        describe_item(out, item)?;
    }

    for (title, units) in [
        ("Not checked", &check.unchecked_units),
        ("Needs attention, since the cite-check may have missed a citation", &check.units_missing_citations),
    ] {
        list(
            out,
            title,
            units.iter().map(|it| format!("{}: {}", it.unit.place(), it.text.unwrap_or("(text unavailable)"))),
        )?;
    }
    let by_id: BTreeMap<_, _> = check.authorities.iter().map(|it| (it.source_id.as_str(), it.name())).collect();
    list(out, "Supplied but never cited", check.uncited_authorities.iter().filter_map(|id| by_id.get(id)))?;
    let reviewed = |it: &Removed| match &it.standing.verdict {
        Some(signed) => format!("{}: {}, by {}", it.title, signed.value.verdict.label(), signed.author),
        None => it.title.clone(),
    };
    list(out, "Reviewed, and since removed", matter.removed().iter().map(reviewed))?;
    list(out, "Limitations", check.limitations.iter().map(|limitation| &limitation.message))?;
    list(out, "Warnings", &check.warnings)?;

    // Last, where they stay in view after a long list.
    let mut counts = BTreeMap::<Support, usize>::new();
    check.items.iter().for_each(|item| *counts.entry(item.support).or_default() += 1);
    let counts = counts.iter().map(|(support, number)| format!("{number:>4}  {}", support.label()));
    list(out, &format!("Support, of {}", count(check.items.len(), "citation")), counts)?;
    let currentness = Currentness::NotEstablishedByCiteCheck;
    writeln!(out, "\nCoverage: {}. {}", check.coverage.label(), matter.contents().coverage_reason())?;
    writeln!(out, "Currentness: {}, unless a citator check is listed. {}", currentness.label(), currentness.reason())?;
    if !matter.contents().origin.is_brief() {
        writeln!(out, "No source was searched. `capture` looks for each excerpt, and `quotes` for each quotation.")?;
    }
    list(out, "The handoff is invalid", check.problems.iter().map(|problem| &problem.message))
}

fn describe_item(out: &mut dyn Write, checked: &CheckedItem) -> io::Result<()> {
    writeln!(out, "\n{}  {}", plain(checked.evidence_id), plain(&checked.item.written))?;
    let mut line = |text: String| writeln!(out, "  {}", plain(text));
    line(match checked.support {
        _ if checked.item.is_missed || checked.item.is_in_open_brief() => checked.item.whereabouts(),
        Support::VerifiedAgainstSuppliedSource | Support::UserSupplied => checked.support.label().to_owned(),
        other => format!("{}. {}", other.label(), checked.support_basis.reason),
    })?;
    if let Some(status) = checked.stated.and_then(|stated| stated.status.as_ref()) {
        line(format!("Stated status: {status}"))?;
    }
    if let Some(signed) = &checked.citator_check {
        let check = &signed.value;
        let result =
            checked.treatment.map_or(check.result.clone(), |grade| format!("{}. {}", grade.label(), check.result));
        line(format!("Citator check by {}: {}, {}: {}", signed.author, check.service, check.date, result.trim()))?;
    }
    if let Some(verdict) = checked.verdict {
        let carried = checked.carried_from.as_ref().map(|from| format!(", carried from {from}")).unwrap_or_default();
        line(format!("Reviewer's verdict: {}{carried}", verdict.label()))?;
    }
    if let Some((state, text)) = checked.fix.zip(checked.fix_text.as_ref()) {
        line(format!("Fix {}: {text}", if state == FixState::Open { "open" } else { "done" }))?;
    }
    let is_unsaid = |concern: Concern| concern.finder() == Finder::Citelight || concern == Concern::DoesNotExist;
    for attention in checked.concerns.iter().filter(|it| is_unsaid(it.concern)) {
        line(format!("{}. {}", attention.label, attention.cause))?;
    }
    if let Some(change) = checked.brief_change {
        line(format!("  Checked: {}", change.checked))?;
        line(format!("  Now:     {}", change.now.as_deref().unwrap_or("(gone)")))?;
    }
    Ok(())
}
