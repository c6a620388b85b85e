//! The command line: a thin shell over `matter`. Results go to standard output, and all else to standard error.

mod args;
mod commands;
mod progress;
mod redline;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use matter::Error;
use matter::handoff::{OpenError, Role};

const AFTER_HELP: &str = "\
Examples:
  citelight cites brief.docx
  citelight check my-run
  citelight capture my-run --out captures
  citelight capture evidence.xlsx --out captures

Exit status:
  0  Done. Flagged citations and missing images are results, not failures
  1  An invalid handoff, a mismatch, a failed verification, or a refused pin or verdict
  2  It could not run";

/// See every cited source, with its excerpt highlighted, before you sign
#[derive(Parser)]
#[command(name = "citelight", version, after_help = AFTER_HELP)]
struct Citelight {
    #[command(subcommand)]
    command: commands::Command,
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// It ran, and what it checked or was asked to store did not pass.
    Failed = 1,
    CouldNotRun = 2,
}

impl Exit {
    fn passed(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }
}

pub fn main() -> ExitCode {
    matter::serve_if_worker();
    matter::log::start();
    matter::end_children_on_exit();
    let exit = Citelight::parse().command.run().unwrap_or_else(|error| {
        let known = error.downcast_ref::<Error>();
        terminal::note(format!("citelight: {error:#}"));
        if let Some(hint) = known.and_then(hint) {
            terminal::note(hint);
        }
        if known.is_some_and(Error::is_refusal) { Exit::Failed } else { Exit::CouldNotRun }
    });
    ExitCode::from(exit as u8)
}

/// The flag that cures an error. The error itself names none, as the window shows it too.
fn hint(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Exists(_) => "Use --force to replace it.",
        Error::InvalidHandoff => "Use --allow-invalid to export it under a banner that says so.",
        Error::UnknownItem(_) => "`citelight check RUN` lists the IDs.",
        Error::Open(OpenError::Ambiguous { role: Role::Manifest, .. }) => "Use --manifest FILE.",
        Error::Open(OpenError::Ambiguous { role: Role::Report, .. } | OpenError::NoResults(_)) => "Use --report FILE.",
        Error::Brief(matter::examine::Error::TooManyAuthorities(..)) => {
            "Or name the authorities' folder with --authorities DIR."
        }
        _ if error.needs_another_review() || error.has_lost_review() => "Use --review FILE.",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_has_an_example() {
        let citelight = super::Citelight::command();
        for command in citelight.get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("citelight {}", command.get_name())), "{}", command.get_name());
        }
        citelight.debug_assert();
    }
}
