//! Plain text. Its lines are kept, since line locators and line-end hyphens both depend on them.

use locate::LandmarkKind;

use crate::Error;
use crate::builder::Builder;
use crate::model::{Shape, Style};

/// The average width of a character of the body type, in points: indents keep their proportion to the words.
const COLUMN_WIDTH: f32 = 5.0;
const TAB_COLUMNS: usize = 8;

pub fn read(text: &str, builder: &mut Builder) -> Result<(), Error> {
    let text = super::with_plain_line_ends(text);
    let margin = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let is_transcript = has_numbered_lines(&text);
    for (index, line) in text.lines().enumerate() {
        for (part, line) in line.split('\u{c}').enumerate() {
            if part > 0 {
                builder.page_break();
            }
            if !line.trim().is_empty() {
                builder.landmark(LandmarkKind::Line, index + 1);
            }
            match line_number(line).filter(|_| is_transcript) {
                Some((number, words)) if !words.trim().is_empty() => {
                    builder.number(&number.to_string());
                    builder.shape =
                        Shape { uncounted: true, ..indented(indent(words).saturating_sub(TAB_COLUMNS / 2)) };
                    builder.text(&with_columns(words), Style::default());
                }
                _ => {
                    builder.shape = indented(indent(line).saturating_sub(margin));
                    builder.text(&with_columns(line), Style::default());
                }
            }
            builder.line_break();
        }
        builder.check()?;
    }
    Ok(())
}

/// For text whose spacing is meant: three spaces or more part columns, and two only end a sentence.
pub fn with_columns(line: &str) -> String {
    line.replace("   ", "\t")
}

fn indented(columns: usize) -> Shape {
    Shape { first_line_indent: columns as f32 * COLUMN_WIDTH, ..Shape::default() }
}

fn indent(line: &str) -> usize {
    let leading = line.trim_start_matches('\u{c}').chars().take_while(|character| character.is_whitespace());
    leading.map(|space| if space == '\t' { TAB_COLUMNS } else { 1 }).sum()
}

fn line_number(line: &str) -> Option<(u8, &str)> {
    let line = line.trim_start();
    let (number, words) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    Some((number.parse().ok().filter(|number| (1..=32).contains(number))?, words))
}

/// Transcripts and pleadings count most of their lines, one after another.
fn has_numbered_lines(text: &str) -> bool {
    let (mut lines, mut counted, mut last) = (0, 0, 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let number = line_number(line).map_or(0, |(number, _)| number);
        lines += 1;
        counted += usize::from(number == last + 1);
        last = number;
    }
    counted >= 10 && counted * 2 > lines
}
