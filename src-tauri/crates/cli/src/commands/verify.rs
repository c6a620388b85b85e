use std::path::PathBuf;

use crate::args::RunFiles;
use crate::terminal::{self, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight verify captures --run my-run
  citelight verify report.html --run my-run --json";

/// Check a capture folder or a client report against the matter, and name each difference
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A capture folder or a client report
    path: PathBuf,
    /// The cite-check results, table or brief that it was made from
    #[arg(long, value_name = "RUN")]
    run: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: RunFiles,
}

pub fn run(Args { path, run, json, files }: Args) -> anyhow::Result<Exit> {
    let matter = files.open(&run)?;
    let verification = progress::watch(|watch| matter.verify(&path, watch))?;
    if json {
        terminal::print_json(&verification)?;
    } else {
        terminal::print(|out| {
            for difference in &verification.differences {
                // The other commands take a citation by its ID.
                let id =
                    if difference.citation == difference.place { "" } else { &format!(" [{}]", difference.citation) };
                writeln!(out, "{}: {}{}", plain(&difference.place), plain(&difference.what), plain(id))?;
            }
            verification.notes.iter().chain([&verification.message]).try_for_each(|line| writeln!(out, "{line}"))
        })?;
    }
    terminal::note_problems(&matter);
    Ok(Exit::passed(verification.differences.is_empty()))
}
