//! The brief's paragraph as runs of text, with one citation marked. The window never receives markup.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;
use ts_rs::TS;

/// With fewer bytes than this since the citation before, as in a string cite, the claim lies further back.
const SHORTEST_CLAIM: usize = 40;
/// Hiding fewer bytes than this is not worth a click.
const WORTH_HIDING: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Run {
    pub text: String,
    italic: bool,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Role {
    Cited,
    /// What leads up to the citation, and its parentheticals.
    Claim,
    Context,
}

#[derive(Default)]
pub(crate) struct Marked {
    pub whole: Vec<Run>,
    /// Just the claim and its citation, where the paragraph has much more.
    pub nearby: Option<Vec<Run>>,
}

#[derive(Default)]
struct Prose {
    text: String,
    italics: Vec<Range<usize>>,
}

pub(crate) fn plain(markdown: &str) -> Vec<Run> {
    let prose = Prose::read(markdown);
    prose.runs(0..prose.text.len(), Role::Claim)
}

/// Marks the last of `citations`, which are the paragraph's up to it, in order. The others tell one "Id." from the
/// next. A citation that cannot be found is not marked.
pub(crate) fn marked(markdown: &str, citations: &[&str]) -> Marked {
    let prose = Prose::read(markdown);
    let (text, mut ends, mut cited) = (prose.text.as_str(), vec![0], None);
    for citation in citations {
        let (words, from) = (Prose::read(citation).text, ends.last().copied().unwrap_or_default());
        let onward = text.get(from..).and_then(|rest| rest.find(&words)).map(|at| from + at);
        let only = || text.find(&words).filter(|first| text.rfind(&words) == Some(*first));
        cited = onward.or_else(only).filter(|_| !words.is_empty()).map(|start| start..start + words.len());
        ends.extend(cited.as_ref().map(|cited| past_parentheticals(text, cited.end)));
    }
    let Some(cited) = cited else { return Marked { whole: plain(markdown), nearby: None } };

    let start = ends.iter().copied().filter(|end| end + SHORTEST_CLAIM <= cited.start).max().unwrap_or_default();
    let end = past_parentheticals(text, cited.end);
    let parts = [(start..cited.start, Role::Claim), (cited.clone(), Role::Cited), (cited.end..end, Role::Claim)];
    let claim: Vec<_> = parts.into_iter().flat_map(|(range, role)| prose.runs(range, role)).collect();
    let (before, after) = (prose.runs(0..start, Role::Context), prose.runs(end..text.len(), Role::Context));

    let gap = Vec::from_iter((start > 0).then(|| Run { text: "…".into(), italic: false, role: Role::Context }));
    let nearby = (text.len() - (end - start) >= WORTH_HIDING).then(|| [gap, claim.clone()].concat());
    Marked { whole: [before, claim, after].concat(), nearby }
}

/// The end of the parentheticals and punctuation that follow a citation.
fn past_parentheticals(text: &str, from: usize) -> usize {
    let (mut depth, mut end) = (0_usize, from);
    for (at, letter) in text.get(from..).unwrap_or_default().char_indices() {
        match letter {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ' ' => continue,
            '.' | ';' | ',' if depth == 0 => return from + at + 1,
            _ if depth == 0 => break,
            _ => {}
        }
        end = from + at + letter.len_utf8();
    }
    end
}

impl Prose {
    fn read(markdown: &str) -> Self {
        let (mut prose, mut opened) = (Self::default(), Vec::new());
        // The older syntax, since a paragraph stands here without the notes that it calls.
        for event in Parser::new_ext(markdown, Options::ENABLE_OLD_FOOTNOTES) {
            match event {
                Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    prose.text += &text
                }
                Event::FootnoteReference(label) => prose.text += &format!("[{label}]"),
                // "42. Id." is a number in the brief, though Markdown takes it for a list.
                Event::Start(Tag::List(Some(number))) => prose.text += &format!("{number}. "),
                Event::Start(Tag::Emphasis) => opened.push(prose.text.len()),
                Event::End(TagEnd::Emphasis) => prose.italics.extend(opened.pop().map(|start| start..prose.text.len())),
                Event::SoftBreak
                | Event::HardBreak
                | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => {
                    prose.text.push(' ');
                }
                _ => {}
            }
        }
        prose.text.truncate(prose.text.trim_end().len());
        prose.italics.sort_by_key(|italic| italic.start);
        prose
    }

    fn runs(&self, range: Range<usize>, role: Role) -> Vec<Run> {
        let (mut runs, mut at) = (Vec::new(), range.start);
        let mut take = |to: usize, italic| {
            let to = to.clamp(at, range.end);
            let text = self.text.get(at..to).filter(|text| !text.is_empty());
            runs.extend(text.map(|text| Run { text: text.to_owned(), italic, role }));
            at = to;
        };
        for italic in &self.italics {
            take(italic.start, false);
            take(italic.end, true);
        }
        take(range.end, false);
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The citation in brackets, context in braces and italics in slashes.
    fn written(runs: &[Run]) -> String {
        let piece = |run: &Run| {
            let text = if run.italic { format!("/{}/", run.text) } else { run.text.clone() };
            match run.role {
                Role::Cited => format!("[{text}]"),
                Role::Claim => text,
                Role::Context => format!("{{{text}}}"),
            }
        };
        runs.iter().map(piece).collect()
    }

    #[test]
    fn the_right_citation_is_marked() {
        let check =
            |markdown, citations: &[&str], expected| assert_eq!(written(&marked(markdown, citations).whole), expected);
        check("So held. *Ames*, at 4.", &["Ames, at 4"], "So held. [/Ames/][, at 4].");
        check("One. *Id.* Two. *Id.*", &["Id.", "*Id.*"], "One. /Id./ Two. [/Id./]");
        check("Held. Ames (quoting “x (y)”). More.", &["Ames"], "Held. [Ames] (quoting “x (y)”).{ More.}");
        check("Bell; Ames.", &["Ames", "Bell"], "[Bell];{ Ames.}");
        check("Id. and Id.", &["Id.", "Id.", "Id."], "Id. and Id.");
        check("No such cite <b>é</b>.", &["Ames"], "No such cite <b>é</b>.");
        check("Held. Ames.[^2]", &["Ames"], "Held. [Ames].{[2]}");
        check("", &[""], "");
    }

    #[test]
    fn a_long_paragraph_is_cut_to_the_claim() {
        let claim = "A claim that is long enough to stand for itself.";
        let markdown = format!("{claim} {claim} Ames. {claim} Bell; Cole. And so on.");
        let nearby = marked(&markdown, &["Ames", "Bell", "Cole"]).nearby.unwrap();
        assert_eq!(written(&nearby), format!("{{…}} {claim} Bell; [Cole]."));
    }
}
