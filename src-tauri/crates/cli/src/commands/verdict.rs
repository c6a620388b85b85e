use matter::{Decision, Verdict};

use crate::args::{EntryArgs, RunArgs};
use crate::terminal::{self, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight verdict my-run ccv2:run-1:P0006:1 confirmed --by NAME
  citelight verdict my-run ccv2:run-1:P0006:2 unverifiable --by NAME --reason 'The opinion is sealed.'";

/// Store the reviewer's verdict on a citation
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    entry: EntryArgs,
    /// confirmed, misrepresented, cherry_picked, irrelevant or unverifiable
    verdict: Verdict,
    /// A private note, which is never exported
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// A note for the client report, in Markdown
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    client_note: Option<String>,
    /// Why; exports show it. Required for unverifiable. "I searched, and it does not exist" leads every summary
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

pub fn run(Args { run, entry, verdict, note, client_note, reason }: Args) -> anyhow::Result<Exit> {
    let matter = run.open()?;
    let citation = matter.citation(&entry.evidence_id)?;
    let decision = Decision { private_note: note, client_note, ..Decision::because(verdict, reason) };
    let earlier = matter.standing(citation).verdict.filter(|it| it.author != entry.by && it.value.verdict != verdict);
    let stored = terminal::writing(&matter, || {
        progress::watch(|watch| matter.give_verdict(citation, &entry.by, decision, watch))
    })?;
    terminal::warn(earlier.map(|it| format!("This replaces {}’s verdict, {}.", it.author, it.value.verdict.label())));
    terminal::print(|out| {
        writeln!(out, "Saved as entry {}. {}: {}", stored.id, verdict.label(), plain(&citation.written))
    })?;
    Ok(Exit::Done)
}
