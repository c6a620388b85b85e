//! Markdown. It may hold any HTML, so it is turned into HTML, with its source lines marked, and read as that.

use std::sync::LazyLock;

use locate::LandmarkKind;
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::html::{self, Origin};
use crate::builder::Builder;
use crate::model::{INDENT, Shape, Style, is_hyphen};
use crate::numerals::pattern;
use crate::{Error, limits};

/// No smart punctuation and no mathematics: quotation marks and dollar signs must stay as typed.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_WIKILINKS);

pub fn read(text: &str, builder: &mut Builder) -> Result<(), Error> {
    let text = super::with_plain_line_ends(text);
    let body = front_matter(&text, builder);
    let first_line = 1 + text.matches('\n').count() - body.matches('\n').count();
    html::read(&to_html(body, first_line)?, Origin::Markdown, builder)
}

/// Shows YAML front matter as the lines that it is, and returns the rest.
fn front_matter<'a>(text: &'a str, builder: &mut Builder) -> &'a str {
    static FIRST_KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z_-]+:"));
    let parts = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    let Some((matter, body)) = parts.filter(|(matter, _)| FIRST_KEY.is_match(matter)) else { return text };
    let field = |key| matter.lines().find_map(|line| Some(line.strip_prefix(key)?.trim().trim_matches(['"', '\''])));
    builder.describe(field("title:"), field("date:"));
    builder.shape = Shape { indent: INDENT, uncounted: true, ..Shape::default() };
    for (index, line) in matter.lines().enumerate() {
        builder.landmark(LandmarkKind::Line, index + 2);
        builder.text(line, Style { italic: true, ..Style::default() });
        builder.line_break();
    }
    builder.end_paragraph();
    body
}

fn to_html(text: &str, first_line: usize) -> Result<String, Error> {
    let line_starts: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
    let raw = |markup: String| Event::InlineHtml(markup.into());
    let mut events = Vec::new();
    let mut marked_line = None;
    // For each open list, the number last typed and the number last shown.
    let mut lists: Vec<Option<(i64, i64)>> = Vec::new();
    let (mut after_hyphen, mut in_picture) = (false, 0_usize);
    for (event, range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
        if events.len() > limits::NODES {
            return Err(Error::TooComplex);
        }
        let mut line = first_line + line_starts.partition_point(|start| *start <= range.start);
        let mut mark = |line: usize, events: &mut Vec<Event>| {
            if marked_line.replace(line) != Some(line) {
                events.push(Event::InlineHtml(html::line_mark(line).into()));
            }
        };
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                if in_picture == 0 {
                    events.push(raw(format!("<img src='{}'>", plain_label(&dest_url))));
                }
                in_picture += 1;
            }
            Event::End(TagEnd::Image) => in_picture = in_picture.saturating_sub(1),
            _ if in_picture > 0 => {}
            Event::Text(words) => {
                after_hyphen = words.ends_with(is_hyphen);
                // A block of code comes as one text of many lines.
                for words in words.split_inclusive('\n') {
                    mark(line, &mut events);
                    events.push(Event::Text(CowStr::from(words.to_owned())));
                    line += 1;
                }
            }
            Event::Code(_) | Event::InlineHtml(_) | Event::Html(_) => {
                // A mark inside a tag that spans lines would end the tag.
                if !matches!(&event, Event::Html(markup) if !markup.trim_start().starts_with('<')) {
                    mark(line, &mut events);
                }
                events.push(event);
            }
            Event::SoftBreak if after_hyphen => events.push(Event::HardBreak),
            // In HTML `del` is a tracked deletion.
            Event::Start(Tag::Strikethrough) => events.push(raw("<s>".into())),
            Event::End(TagEnd::Strikethrough) => events.push(raw("</s>".into())),
            Event::Start(Tag::List(_)) => {
                lists.push(None);
                events.push(event);
            }
            Event::End(TagEnd::List(_)) => {
                lists.pop();
                events.push(event);
            }
            Event::Start(Tag::Item) => {
                let number = lists.last_mut().and_then(|last| item_number(text.get(range)?, last));
                events.push(number.map_or(event, |number| raw(format!("<li {}='{number}'>", html::TYPED_NUMBER))));
            }
            // Notes keep their own labels, where the stock HTML would count them afresh.
            Event::FootnoteReference(label) => {
                let link = raw(format!("<sup><a href='#{}'>", note_id(&label)));
                events.extend([link, Event::Text(label), raw("</a></sup>".into())]);
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                events.push(raw(format!("<aside id='{}' title='{}'>", note_id(&label), plain_label(&label))));
            }
            Event::End(TagEnd::FootnoteDefinition) => events.push(raw("</aside>".into())),
            _ => events.push(event),
        }
    }
    let mut markup = String::new();
    pulldown_cmark::html::push_html(&mut markup, events.into_iter());
    Ok(markup)
}

fn plain_label(label: &str) -> String {
    label.replace(['\'', '&'], "")
}

fn note_id(label: &str) -> String {
    format!("footnote-{}", plain_label(label).to_lowercase())
}

/// Paragraph 15 after paragraph 12 stays 15. Only a repeated number ("1.", "1.", "1.") is counted on.
fn item_number(item: &str, last: &mut Option<(i64, i64)>) -> Option<String> {
    let item = item.trim_start();
    let (digits, rest) = item.split_at(item.find(|character: char| !character.is_ascii_digit())?);
    let typed: i64 = digits.parse().ok()?;
    let shown = last.filter(|(before, _)| *before == typed).map_or(typed, |(_, shown)| shown + 1);
    *last = Some((typed, shown));
    Some(format!("{shown}{}", rest.chars().next()?))
}

/// An excerpt copied from a Markdown file, as its words read on the laid-out page.
pub fn without_markup(markdown_excerpt: &str) -> String {
    // An excerpt lacks the definitions of its notes and links, and may begin or end inside emphasis.
    static CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[\^([^\]\s]+)\]:?"));
    static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(^|[\s(“])(?:(?:[*_]{1,3}|~~)(\p{L})|\*\*([0-9(]))"));
    static CLOSING: LazyLock<Regex> = LazyLock::new(|| pattern(r"([^\s*_\[])(?:[*_]{1,3}|~~)($|[\s.,;:)”])"));
    static TAG: LazyLock<Regex> = LazyLock::new(|| pattern("</?[a-z][^>]*>"));
    let excerpt = CALL.replace_all(markdown_excerpt.trim(), "$1");
    let mut words = String::new();
    for (event, range) in Parser::new_ext(&excerpt, OPTIONS).into_offset_iter() {
        match event {
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            // A block of HTML comes with its words inside.
            Event::Html(markup) => words.push_str(&TAG.replace_all(&markup, " ")),
            Event::Start(Tag::Item) => {
                let number = excerpt.get(range).and_then(|item| item_number(item, &mut None));
                words.extend([" ", &number.unwrap_or_default(), " "]);
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::TableCell) => words.push(' '),
            _ => {}
        }
    }
    // One row of a table is not a table to the parser.
    let words = if excerpt.contains(" | ") { words.replace('|', " ") } else { words };
    let words = OPENING.replace_all(&words, "$1$2$3");
    CLOSING.replace_all(&words, "$1$2").split_whitespace().collect::<Vec<_>>().join(" ")
}
