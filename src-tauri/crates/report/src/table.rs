//! The cite-check chart, in Markdown.

use std::io::{self, Write};

use review::Verdict;

use crate::{Fix, Gravity, Prominence, Report, Safe, Says};

const LONGEST_PASSAGE: usize = 200;

pub fn write_table(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    // A brief that was opened by itself has had no cite-check.
    writeln!(out, "# {} chart\n", if report.needs_verdicts { "Citation" } else { "Cite-check" })?;
    if !report.problems.is_empty() {
        writeln!(out, "**Invalid cite-check results. Their files have faults, so this chart cannot be relied on.**\n")?;
        report.problems.iter().try_for_each(|problem| writeln!(out, "- Fault: {}", cell(problem)))?;
        writeln!(out)?;
    }
    let reviewers: Vec<_> = report.reviewers.iter().map(cell).collect();
    writeln!(out, "- Target: {}\n- Time: {}", cell(&report.brief), cell(&report.time))?;
    writeln!(out, "- Reviewer: {}", if reviewers.is_empty() { "none".into() } else { reviewers.join("; ") })?;
    writeln!(out, "- Coverage: {}", cell(&report.coverage.label))?;
    report.unchecked.iter().try_for_each(|passage| writeln!(out, "- Not checked: {}", cell(&passage.name)))?;

    writeln!(out, "\n| # | Source | Author's claim | What source actually says | Verdict |\n|---|---|---|---|---|")?;
    for citation in &report.citations {
        let says = match &citation.says {
            Says::Fetched(words) => format!("[FETCHED] {}", escape(&shortened(words.as_str()))),
            Says::Absent => "[ABSENT]".into(),
            Says::Unverifiable(reason) => format!("[UNVERIFIABLE] {}", cell(reason)),
        };
        let claim = citation.claim.as_ref().map(cell).unwrap_or_default();
        let verdict = citation.verdict().map(capitals).unwrap_or_default();
        writeln!(out, "| C{} | {} | {claim} | {says} | {verdict} |", citation.number, cell(&citation.title))?;
    }

    writeln!(out, "\n## Verdicts\n")?;
    let with = |verdict| report.citations.iter().filter(move |citation| citation.verdict() == verdict);
    for verdict in Verdict::ALL {
        writeln!(out, "- {}: {}", capitals(verdict), with(Some(verdict)).count())?;
    }
    writeln!(out, "- Not reviewed: {}", with(None).count())?;
    if report.out_of_date > 0 {
        writeln!(out, "- Of those, with a verdict that is out of date: {}", report.out_of_date)?;
    }
    let fixed = report.citations.iter().filter(|citation| matches!(citation.fix, Some(Fix::Made(_))));
    let fixed: Vec<_> = fixed.map(|citation| format!("C{}", citation.number)).collect();
    if !fixed.is_empty() {
        writeln!(out, "\nFixed since: {}", fixed.join(", "))?;
    }
    let faults = confirmed_with_faults(report);
    if !faults.is_empty() {
        writeln!(out, "\nConfirmed, but with a problem still open:\n\n{}", faults.join("\n"))?;
    }
    writeln!(out, "\n## Top-tier findings\n")?;
    let lines = top_tier(report);
    writeln!(out, "{}", if lines.is_empty() { "none".into() } else { lines.join("\n") })
}

/// A verdict's cell holds only the verdict, which clears no misquotation or wrong pinpoint.
fn confirmed_with_faults(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for citation in report.citations.iter().filter(|citation| citation.verdict() == Some(Verdict::Confirmed)) {
        let problems = citation.concerns.iter().filter(|concern| concern.gravity == Gravity::Problem);
        let labels: Vec<_> = problems.map(|concern| cell(&concern.label)).collect();
        if !labels.is_empty() {
            lines.push(format!("- C{}: {}", citation.number, labels.join("; ")));
        }
    }
    lines
}

/// Worst first, and otherwise in the brief's order.
fn top_tier(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for citation in &report.citations {
        let open = citation.concerns.iter().filter(|concern| concern.gravity != Gravity::Settled);
        for concern in open.filter(|concern| concern.prominence == Prominence::TopTier) {
            let finding = cell(&concern.label).to_uppercase();
            lines.push((concern.rank, format!("- C{}, {finding}: {}", citation.number, cell(&citation.title))));
        }
    }
    lines.sort_by_key(|(rank, _)| *rank);
    lines.into_iter().map(|(_, line)| line).collect()
}

fn capitals(verdict: Verdict) -> String {
    verdict.label().to_uppercase()
}

/// Cuts between words where it can, and marks the cut within the limit.
fn shortened(passage: &str) -> String {
    let passage = one_line(passage);
    if passage.chars().count() <= LONGEST_PASSAGE {
        return passage;
    }
    let start: String = passage.chars().take(LONGEST_PASSAGE - 1).collect();
    format!("{}…", start.rsplit_once(' ').map_or(start.as_str(), |(whole_words, _)| whole_words))
}

fn cell(text: &Safe) -> String {
    escape(&one_line(text.as_str()))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Escapes no more than it must, since the file is also read as it is. No text begins a line, so brackets can make a
/// link only before a parenthesis.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, characters.peek()) {
            ('|', _) => escaped.push_str("&#124;"),
            ('<', _) => escaped.push_str("&lt;"),
            ('&', Some(next)) if *next != ' ' => escaped.push_str("&amp;"),
            ('\\' | '`' | '*' | '_' | '~' | '$', _) => escaped.extend(['\\', character]),
            (']', Some('(')) => escaped.push_str("&#93;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    #[test]
    fn a_cell_reads_back_as_the_text_that_went_in() {
        for text in [r"a | b \| c \", "<img src=x> &amp; AT&T", "![a](b) [c] *d* _e_ `f` ~~g~~ $h$", "<https://a.b>"] {
            let markdown = format!("| {} |\n|---|", escape(text));
            let words = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
            let words = words.filter_map(|event| if let Event::Text(it) = event { Some(it.to_string()) } else { None });
            assert_eq!(words.collect::<String>(), text);
        }
    }

    #[test]
    fn a_long_passage_is_cut_between_words() {
        assert_eq!(shortened("the\n rule"), "the rule");
        assert_eq!(shortened(&"règle ".repeat(40)), format!("{}…", ["règle"; 33].join(" ")));
        assert_eq!(shortened(&"法".repeat(201)).chars().count(), LONGEST_PASSAGE);
    }
}
