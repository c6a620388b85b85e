//! One file a command. Each has `Args`, whose doc comment is its help, and `run`.

mod add_source;
mod capture;
mod carry;
mod check;
mod citator;
mod cites;
mod completions;
mod export;
mod fix;
mod licences;
mod links;
mod notes;
mod pin;
mod quotes;
mod schema;
mod starter;
mod verdict;
mod verify;

use crate::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Cites(cites::Args),
    Capture(capture::Args),
    Export(export::Args),
    Verify(verify::Args),
    Pin(pin::Args),
    Verdict(verdict::Args),
    Fix(fix::Args),
    AddSource(add_source::Args),
    Citator(citator::Args),
    Carry(carry::Args),
    Quotes(quotes::Args),
    Notes(notes::Args),
    Links(links::Args),
    Starter(starter::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Licences(licences::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Check(args) => check::run(args),
            Self::Cites(args) => cites::run(args),
            Self::Capture(args) => capture::run(args),
            Self::Export(args) => export::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Pin(args) => pin::run(args),
            Self::Verdict(args) => verdict::run(args),
            Self::Fix(args) => fix::run(args),
            Self::AddSource(args) => add_source::run(args),
            Self::Citator(args) => citator::run(args),
            Self::Carry(args) => carry::run(args),
            Self::Quotes(args) => quotes::run(args),
            Self::Notes(args) => notes::run(args),
            Self::Links(args) => links::run(args),
            Self::Starter(args) => starter::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Licences(args) => licences::run(args),
        }
    }
}
