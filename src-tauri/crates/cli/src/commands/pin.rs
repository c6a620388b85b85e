use std::io::{self, Read};

use anyhow::{Context, ensure};

use crate::args::{EntryArgs, RunArgs};
use crate::{Exit, progress, terminal};

/// More than any passage, so that an endless pipe is refused.
const MOST_BYTES: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  citelight pin my-run ccv2:run-1:P0006:1 --by NAME --quote 'notice must be in writing'
  citelight pin my-run ccv2:run-1:P0006:1 --by NAME --quote - --near 'p. 12' < passage.txt";

/// Store a passage of a citation's source as the reviewer's own choice
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    entry: EntryArgs,
    /// The source's words, or - to read them from standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    quote: String,
    /// Where the words repeat, take the occurrence closest to this, such as "p. 12"
    #[arg(long, value_name = "LOCATOR")]
    near: Option<String>,
}

pub fn run(Args { run, entry, quote, near }: Args) -> anyhow::Result<Exit> {
    let matter = run.open()?;
    let citation = matter.citation(&entry.evidence_id)?;
    let words = if quote == "-" { piped_words()? } else { quote };
    let pinned = terminal::writing(&matter, || {
        progress::watch(|watch| matter.pin_words(citation, &entry.by, &words, near.as_deref(), watch))
    })?;
    if let Some(warning) = pinned.warning {
        terminal::note(format!("Warning: {warning}"));
    }
    terminal::warn(pinned.cautions.clone());
    terminal::print_json(&pinned)?;
    Ok(Exit::Done)
}

fn piped_words() -> anyhow::Result<String> {
    let words = io::read_to_string(io::stdin().take(MOST_BYTES + 1)).context("Give the words as UTF-8 text")?;
    ensure!(words.len() as u64 <= MOST_BYTES, "The words are past the limit of 1 MB. Pin a shorter passage.");
    Ok(words.trim_start_matches('\u{feff}').to_owned())
}
