use clap::CommandFactory;

use crate::{Citelight, Exit, terminal};

const EXAMPLES: &str = "\
Examples:
  citelight completions bash > ~/.local/share/bash-completion/completions/citelight";

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    // Built in memory, as the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Citelight::command(), "citelight", &mut script);
    terminal::print(|out| out.write_all(&script))?;
    Ok(Exit::Done)
}
