use std::path::PathBuf;

use matter::Existing;
use matter::handoff::starter_table;

use crate::Exit;
use crate::terminal::{self, plain};

const FILE_NAME: &str = "evidence.csv";

const EXAMPLES: &str = "\
Examples:
  citelight starter authorities
  citelight capture authorities/evidence.csv --out captures";

/// Save evidence.csv in a folder of authorities, with a row to fill in for each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    folder: PathBuf,
    /// Replace an existing evidence.csv
    #[arg(long)]
    force: bool,
}

pub fn run(Args { folder, force }: Args) -> anyhow::Result<Exit> {
    let (table, path) = (starter_table(&folder)?, folder.join(FILE_NAME));
    matter::write_whole(&path, Existing::replace_if(force), |out| out.write_all(&table))?;
    terminal::print(|out| writeln!(out, "Saved {}. Fill in each row's citation and excerpt.", plain(path.display())))?;
    Ok(Exit::Done)
}
