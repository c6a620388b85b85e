//! A redline for the terminal: both wordings, one above the other, readable with or without colour.

use std::io::{self, Write};

use console::Style;
use matter::{Change, ChangeKind};

use crate::terminal::plain;

/// Writes nothing for an empty redline. `writer` names whose quotation it is.
pub fn write(out: &mut dyn Write, writer: &str, redline: &[Change]) -> io::Result<()> {
    let sides = [
        (writer, ChangeKind::OnlyInQuote, Style::new().red()),
        ("Source", ChangeKind::OnlyInSource, Style::new().green()),
    ];
    for (name, own, style) in sides.into_iter().filter(|_| !redline.is_empty()) {
        let piece = |change: &Change| match change.kind {
            ChangeKind::Same => Some(plain(change.text.trim())),
            kind if kind == own => {
                Some(style.clone().bold().apply_to(format!(">>{}<<", plain(change.text.trim()))).to_string())
            }
            _ => None,
        };
        writeln!(
            out,
            "    {:<7} {}",
            format!("{name}:"),
            redline.iter().filter_map(piece).collect::<Vec<_>>().join(" ")
        )?;
    }
    Ok(())
}
