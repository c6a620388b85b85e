use std::path::PathBuf;

use matter::Fate;

use crate::args::RunArgs;
use crate::terminal::{self, list};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight carry draft-2.docx --from draft-1.docx --by NAME
  citelight carry second-run --from first-run --by NAME --json";

/// Take a review to a new draft or a new cite-check. The earlier review is left as it was
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// The brief, table or cite-check that was reviewed
    #[arg(long, value_name = "EARLIER")]
    from: PathBuf,
    /// Its review file, where that is not the usual one
    #[arg(long, value_name = "FILE")]
    from_review: Option<PathBuf>,
    /// Who carries it. Each verdict keeps its own author and date
    #[arg(long, value_name = "NAME")]
    by: String,
    /// Print JSON (see `citelight schema carry`)
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let earlier = args.run.tools().with_review(args.from_review).open(&args.from)?;
    let matter = args.run.open()?;
    if !earlier.has_entries() {
        terminal::note("Warning: the earlier draft has no entries in its review, so there is nothing to keep.");
    }
    let carried = terminal::writing(&matter, || progress::watch(|watch| matter.carry_from(&earlier, &args.by, watch)))?;
    if args.json {
        terminal::print_json(&carried)?;
        return Ok(Exit::Done);
    }
    terminal::print(|out| {
        writeln!(out, "{}.", carried.words())?;
        for (heading, fate) in [("Changed", Fate::Changed), ("New", Fate::New), ("Removed", Fate::Removed)] {
            let line =
                |it: &matter::Drafted| format!("{}  {}", it.written, it.evidence_id.as_deref().unwrap_or_default());
            list(
                out,
                heading,
                carried.citations.iter().filter(|it| it.fate == fate).map(|it| line(it).trim_end().to_owned()),
            )?;
        }
        Ok(())
    })?;
    Ok(Exit::Done)
}
