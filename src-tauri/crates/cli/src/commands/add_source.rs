use std::path::PathBuf;

use crate::Exit;
use crate::args::{EntryArgs, RunArgs};
use crate::terminal::{self, count, plain};

const EXAMPLES: &str = "\
Examples:
  citelight add-source my-run ccv2:run-1:P0006:2 ames.pdf --by NAME
  citelight add-source brief.docx A7 downloads/ames.rtf --by NAME";

/// Supply an authority that arrived late, or a better copy, for every citation of it. The review keeps the file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    entry: EntryArgs,
    /// The authority
    file: PathBuf,
}

pub fn run(Args { run, entry, file }: Args) -> anyhow::Result<Exit> {
    let matter = run.open()?;
    let cited = entry.authority(&matter)?;
    let stored = terminal::writing(&matter, || matter.add_source(cited, &file, &entry.by))?;
    let (summary, citations) = (plain(stored.act.summary()), count(cited.citations.len(), "citation"));
    terminal::print(|out| {
        writeln!(out, "Saved as entry {}. {summary}, for {citations} of {}", stored.id, plain(&cited.name))
    })?;
    Ok(Exit::Done)
}
