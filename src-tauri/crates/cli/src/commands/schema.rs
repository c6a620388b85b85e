use schemars::generate::SchemaSettings;

use crate::{Exit, terminal};

const EXAMPLES: &str = "\
Examples:
  citelight schema captures > captures.schema.json";

/// Print the JSON Schema of one of Citelight's outputs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    /// What `check --json` prints
    Check,
    /// What `cites --json` prints
    Cites,
    /// What `carry --json` prints
    Carry,
    /// The captures.json that `capture` writes
    Captures,
    /// What `pin` prints
    Pin,
    /// What `quotes --json` prints
    Quotes,
    /// What `notes --json` prints
    Notes,
    /// What `links --allow-network --json` prints
    Links,
    /// What `verify --json` prints
    Verify,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let schemas = SchemaSettings::draft2020_12().for_serialize().into_generator();
    terminal::print_json(&match args.output {
        Output::Check => schemas.into_root_schema_for::<matter::Check>(),
        Output::Cites => schemas.into_root_schema_for::<matter::BriefCheck>(),
        Output::Carry => schemas.into_root_schema_for::<matter::Comparison>(),
        Output::Captures => schemas.into_root_schema_for::<matter::Captures>(),
        Output::Verify => schemas.into_root_schema_for::<matter::Verification>(),
        Output::Pin => schemas.into_root_schema_for::<matter::Pinned>(),
        Output::Quotes => schemas.into_root_schema_for::<matter::Quotations>(),
        Output::Notes => schemas.into_root_schema_for::<matter::Notes>(),
        Output::Links => schemas.into_root_schema_for::<matter::LinkAudit>(),
    })?;
    Ok(Exit::Done)
}
