use std::io::{self, Write};
use std::path::PathBuf;

use matter::{Engine, NoteResult, Notes, QuotationOutcome, Settings};

use crate::terminal::{self, count, plain};
use crate::{Exit, progress, redline};

const EXAMPLES: &str = "\
A note asserts a quotation like this:
  The court held that \"the rule applies\" ([Smith v. Jones](../sources/smith.md), p. 4, verbatim).

Examples:
  citelight notes research
  citelight notes research/standing.md --root . --json";

/// Check the quotations that Markdown notes mark verbatim
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Markdown files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder that holds the notes and their sources. No link may leave it
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// The OCR program, for scans [default: tesseract on the PATH]
    #[arg(long, value_name = "FILE")]
    tesseract: Option<PathBuf>,
    /// Print JSON (see `citelight schema notes`)
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let engine = Engine::new(Settings { tesseract: args.tesseract, ..Settings::default() });
    let notes = progress::watch(|watch| matter::check_notes(&args.paths, &args.root, &engine, watch))?;
    if args.json {
        terminal::print_json(&notes)?;
    } else {
        terminal::print(|out| describe(out, &notes))?;
    }
    Ok(Exit::passed(notes.summary.mismatch == 0))
}

/// Each finding begins `file:line:`, so that editors and hooks can take the reader there.
fn describe(out: &mut dyn Write, notes: &Notes) -> io::Result<()> {
    for result in notes.results.iter().filter(|result| result.warns || result.outcome == QuotationOutcome::Mismatch) {
        describe_result(out, result)?;
    }
    for link in &notes.missing_links {
        writeln!(
            out,
            "{}:{}: warning: the link's target is missing: {}",
            plain(&link.file),
            link.line,
            plain(&link.target)
        )?;
    }
    let summary = &notes.summary;
    let read = count(notes.notes_read, "note");
    writeln!(
        out,
        "{read}: {} match, {} mismatch, {} unresolved.",
        summary.r#match, summary.mismatch, summary.unresolved
    )
}

fn describe_result(out: &mut dyn Write, result: &NoteResult) -> io::Result<()> {
    let kind = if result.warns { "warning: unresolved" } else { "error: mismatch" };
    let source = result.source.as_ref().map(|source| format!(" ({})", plain(source))).unwrap_or_default();
    writeln!(
        out,
        "{}:{}: {kind}{source}: {}",
        plain(&result.file),
        result.line,
        plain(result.reason.as_deref().unwrap_or_default())
    )?;
    match &result.quote {
        Some(quote) if result.difference.is_empty() => writeln!(out, "    Note:   {}", plain(quote)),
        _ => redline::write(out, "Note", &result.difference),
    }
}
