//! Tables of text and what is read from it. The names are fictional, but for some well-known decisions.

mod cases;
mod chains;
mod hostile;
mod short_forms;
mod works;

use crate::{Call, Citation, Paragraph, Reading, read};

/// One paragraph to a line. "> " begins a block quotation, and "^ " a footnote called at the next "†" of the body.
fn reading(brief: &str) -> (Vec<Paragraph<'_>>, Reading) {
    let (mut paragraphs, mut calls) = (Vec::new(), Vec::new().into_iter());
    for (paragraph, line) in brief.lines().map(str::trim).enumerate() {
        let (is_footnote, is_block_quote) = (line.starts_with("^ "), line.starts_with("> "));
        let text = if is_footnote || is_block_quote { &line[2..] } else { line };
        if !is_footnote {
            calls = text.match_indices('†').map(|(at, _)| Call { paragraph, at }).collect::<Vec<_>>().into_iter();
        }
        let call = if is_footnote { calls.next() } else { None };
        paragraphs.push(Paragraph { text, is_footnote, call, is_block_quote });
    }
    let reading = read(&paragraphs);
    (paragraphs, reading)
}

/// "Ames v. Bell @ 824 ? Cole v. Dunn": its authority, its pinpoint, and what else it may mean.
fn meaning(reading: &Reading, citation: &Citation) -> String {
    let mut said = citation.authority.map_or("unknown", |at| &reading.authorities[at].name).to_owned();
    if let Some(pinpoint) = &citation.pinpoint {
        said += &format!(" @ {pinpoint}");
    }
    for other in &citation.alternatives {
        said += &format!(" ? {}", reading.authorities[*other].name);
    }
    said
}

/// Reports every row that is wrong, and not only the first.
fn check(rows: &[(&str, &str)], say: impl Fn(&[Paragraph], &Reading) -> String) {
    let mut wrong = Vec::new();
    for (brief, expected) in rows {
        let (paragraphs, reading) = reading(brief);
        let said = say(&paragraphs, &reading);
        if said != *expected {
            wrong.push(format!("{brief}\n  expected {expected}\n  but read {said}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn check_last(rows: &[(&str, &str)]) {
    check(rows, |_, reading| reading.citations.last().map_or(String::new(), |last| meaning(reading, last)));
}

fn check_each(rows: &[(&str, &str)], say: impl Fn(&Reading, &Citation, &str) -> String) {
    check(rows, |paragraphs, reading| {
        let said = reading.citations.iter().map(|it| say(reading, it, &paragraphs[it.paragraph].text[it.span.clone()]));
        said.collect::<Vec<_>>().join(" + ")
    });
}
