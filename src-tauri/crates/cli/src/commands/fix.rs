use matter::review::Act;

use crate::args::{EntryArgs, RunArgs};
use crate::terminal::{self, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight fix brief.docx brief:0f3a9c1d52e7b864 --by NAME
  citelight fix my-run ccv2:run-1:P0006:1 --by NAME --text 'at 20 → at 15'
  citelight fix my-run ccv2:run-1:P0006:1 --by NAME --done";

/// Store what the drafter must change in a citation, or that it has been changed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    entry: EntryArgs,
    /// The change. Written as "old → new", it closes itself when a draft has made it [default: Citelight's proposal]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<String>,
    /// The change has been made
    #[arg(long)]
    done: bool,
}

pub fn run(Args { run, entry, text, done }: Args) -> anyhow::Result<Exit> {
    let matter = run.open()?;
    let citation = matter.citation(&entry.evidence_id)?;
    let earlier = matter.standing(citation).fix.filter(|it| it.author != entry.by && !it.value.done && !done);
    let stored = terminal::writing(&matter, || {
        progress::watch(|watch| matter.enter_fix(citation, &entry.by, text.as_deref(), done, watch))
    })?;
    let text = if let Act::Fix(fix) = &stored.act { &fix.text } else { &citation.written };
    terminal::warn(earlier.map(|it| format!("This replaces {}’s fix: {}", it.author, it.value.text)));
    terminal::print(|out| writeln!(out, "Saved as entry {}. {}: {}", stored.id, stored.act.summary(), plain(text)))?;
    Ok(Exit::Done)
}
