//! Writing to a terminal or a pipe. Text from a run must not move the cursor, forge a line or reorder what is shown.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::Context;
use matter::Matter;
use serde::Serialize;

fn is_hazard(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Untrusted text on one line, with each control character shown as "�".
pub fn plain(text: impl Display) -> String {
    let shown = |letter: char| match letter {
        _ if !is_hazard(letter) => letter,
        _ if letter.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.to_string().chars().map(shown).collect()
}

/// A line for standard error. If that is closed there is nobody to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain(message));
}

/// Tells of an invalid handoff and the run's warnings, for a command whose result is something else.
pub fn note_problems(matter: &Matter) {
    warn(matter.review_warnings());
    warn(matter.warnings());
    if !matter.run().is_valid() {
        note("The handoff is invalid:");
        matter.run().problems().iter().for_each(|problem| note(format!("  {}", problem.message)));
    }
}

pub fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| note(format!("Warning: {warning}")));
}

/// Runs a write, and says so if it has made the file that `--review` names, whose name may have been mistyped.
pub fn writing<T>(matter: &Matter, write: impl FnOnce() -> Result<T, matter::Error>) -> Result<T, matter::Error> {
    let is_new = matter.lost_review().is_some();
    let written = write()?;
    if is_new {
        note(format!("Started a new review in {}.", matter::written(&matter.review_path())));
    }
    Ok(written)
}

/// Writes a result. A reader that leaves early, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("The result could not be written"),
    }
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print(|out| {
        serde_json::to_writer_pretty(JsonEscapes(out), value)?;
        writeln!(out)
    })
}

/// Escapes the hazards that JSON lets through. The serialiser writes whole characters, and these only inside strings.
struct JsonEscapes<'a>(&'a mut dyn Write);

impl Write for JsonEscapes<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut rest = str::from_utf8(bytes).map_err(io::Error::other)?;
        while let Some((at, letter)) = rest.char_indices().find(|(_, letter)| *letter > '~' && is_hazard(*letter)) {
            write!(self.0, "{}\\u{:04x}", &rest[..at], u32::from(letter))?;
            rest = &rest[at + letter.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Such as "1 image" or "3 images".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Prints nothing, not even the heading, where there are no lines.
pub fn list(
    out: &mut dyn Write,
    heading: &str,
    lines: impl IntoIterator<Item = impl std::fmt::Display>,
) -> io::Result<()> {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{heading}:")?;
    }
    lines.try_for_each(|line| writeln!(out, "  {}", plain(line)))
}
