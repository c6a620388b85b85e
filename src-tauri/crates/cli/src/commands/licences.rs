use matter::capture::PDFIUM_LICENCES;

use crate::{Exit, terminal};

const MIT: &str = include_str!("../../../../../LICENSE-MIT");
const APACHE: &str = include_str!("../../../../../LICENSE-APACHE");
const THIRD_PARTY: &str = include_str!("../../../../../THIRD-PARTY-LICENCES.txt");

const EXAMPLES: &str = "\
Examples:
  citelight licences > licences.txt";

/// Print the licences of Citelight and of all that it carries
#[derive(clap::Args)]
#[command(alias = "licenses", after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<Exit> {
    terminal::print(|out| {
        writeln!(out, "Citelight is under either of these two licences, at your choice.\n\n{MIT}\n{APACHE}")?;
        writeln!(out, "{THIRD_PARTY}\nCitelight draws pages with PDFium, under the licences that follow.\n")?;
        out.write_all(PDFIUM_LICENCES.as_bytes())
    })?;
    Ok(Exit::Done)
}
