use jiff::civil::Date;
use matter::review::{CitatorCheck, Grade, Treatment};

use crate::Exit;
use crate::args::{EntryArgs, RunArgs};
use crate::terminal::{self, count, plain};

const EXAMPLES: &str = "\
Examples:
  citelight citator brief.docx A3 good --by NAME --service KeyCite
  citelight citator my-run ccv2:run-1:P0006:1 negative --by NAME --service KeyCite --note 'Overruled in part'";

/// Store a citator's result for an authority, and so for every citation of it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    entry: EntryArgs,
    #[arg(ignore_case = true)]
    result: Outcome,
    /// The citator that was used
    #[arg(long, value_name = "NAME")]
    service: String,
    /// The day of the check, as 2026-03-02 [default: today]
    #[arg(long, value_name = "DATE")]
    date: Option<Date>,
    /// What the citator says. Exports show it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Outcome {
    Good,
    Caution,
    Negative,
}

pub fn run(Args { run, entry, result, service, date, note }: Args) -> anyhow::Result<Exit> {
    let matter = run.open()?;
    let cited = entry.authority(&matter)?;
    let grade = match result {
        Outcome::Good => Grade::Good,
        Outcome::Caution => Grade::Caution,
        Outcome::Negative => Grade::Negative,
    };
    let date = date.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
    let treatment = Treatment { grade, check: CitatorCheck { service, date, result: note.unwrap_or_default() } };
    let stored = terminal::writing(&matter, || matter.record_treatment(cited, &entry.by, treatment))?;
    let citations = count(cited.citations.len(), "citation");
    terminal::print(|out| {
        writeln!(out, "Saved as entry {}. {}, for {citations} of {}", stored.id, grade.label(), plain(&cited.name))
    })?;
    Ok(Exit::Done)
}
