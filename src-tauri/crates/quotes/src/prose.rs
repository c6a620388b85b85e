//! Markdown read as the words that a reader sees, with the structure that pairing needs.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Byte offsets in [`Prose::text`].
pub(crate) type Span = Range<usize>;

/// A paragraph, heading, list item or table row, or a whole block quote.
pub(crate) struct Block {
    pub span: Span,
    pub quoted: bool,
}

pub(crate) struct Link {
    pub span: Span,
    pub target: String,
    pub is_image: bool,
}

#[derive(Default)]
pub(crate) struct Prose {
    /// Without markup; a line feed ends each block.
    pub text: String,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    pub code: Vec<Span>,
    /// Where each footnote call stood, with its label.
    pub calls: Vec<(usize, String)>,
    /// The label of the footnote that this text defines.
    pub footnote: Option<String>,
    /// The offset in `text` at which each piece begins, with its line in the Markdown.
    lines: Vec<(usize, usize)>,
}

impl Prose {
    pub fn read(markdown: &str) -> Self {
        // The older footnote syntax knows a call without its definition, which a brief keeps in another unit.
        let options =
            Options::ENABLE_OLD_FOOTNOTES | Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let markdown = markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_ends: Vec<usize> = markdown.match_indices('\n').map(|(at, _)| at).collect();
        let mut reader = Reader::default();
        for (event, range) in Parser::new_ext(&markdown, options).into_offset_iter() {
            let line = line_ends.partition_point(|&end| end < range.start) + 1;
            reader.prose.lines.push((reader.prose.text.len(), line));
            reader.take(event, markdown.get(range).unwrap_or_default());
        }
        reader.end_block();
        reader.prose
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    /// The line of the Markdown, from 1, on which this offset's character stands.
    pub fn line(&self, offset: usize) -> usize {
        let later = self.lines.partition_point(|&(start, _)| start <= offset);
        later.checked_sub(1).and_then(|index| self.lines.get(index)).map_or(1, |&(_, line)| line)
    }
}

/// The span that holds this offset, among spans that are in order and apart.
pub(crate) fn holding(spans: &[Span], offset: usize) -> Option<&Span> {
    spans.get(spans.partition_point(|span| span.end <= offset)).filter(|span| span.start <= offset)
}

/// Those of some items, in order, that start in a span.
pub(crate) fn within<'a, T>(items: &'a [T], span: &Span, start: impl Fn(&T) -> usize) -> &'a [T] {
    let range =
        items.partition_point(|item| start(item) < span.start)..items.partition_point(|item| start(item) < span.end);
    items.get(range).unwrap_or_default()
}

#[derive(Default)]
struct Reader {
    prose: Prose,
    block_start: usize,
    quote_depth: usize,
    in_code: bool,
    open_links: Vec<Link>,
}

impl Reader {
    fn take(&mut self, event: Event, written: &str) {
        let here = self.prose.text.len();
        match event {
            Event::Text(text) if self.in_code => self.push_code(&text),
            Event::Text(text) => self.prose.text.push_str(&text),
            Event::Code(text) => self.push_code(&text),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::TableCell) => self.prose.text.push(' '),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.prose.text.push(' '),
            Event::FootnoteReference(label) => self.prose.calls.push((here, label.to_string())),
            Event::Start(Tag::FootnoteDefinition(label)) => self.prose.footnote = Some(label.to_string()),
            Event::Start(Tag::Link { dest_url, .. }) => self.open_link(&dest_url, false),
            Event::Start(Tag::Image { dest_url, .. }) => self.open_link(&dest_url, true),
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let link = self.open_links.pop().map(|link| Link { span: link.span.start..here, ..link });
                self.prose.links.extend(link);
            }
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)) => {
                self.end_block();
                self.in_code = true;
            }
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => {
                self.end_block();
                self.in_code = false;
            }
            Event::Start(Tag::BlockQuote(_)) => {
                self.end_block();
                self.quote_depth += 1;
            }
            Event::End(TagEnd::BlockQuote(_)) => {
                if self.quote_depth == 1 {
                    self.close(true);
                }
                self.quote_depth = self.quote_depth.saturating_sub(1);
            }
            // Inside a block quote, a row of stars is an ellipsis and an item's number is the source's own.
            Event::Rule if self.quote_depth > 0 => self.prose.text.push_str(" * * * "),
            Event::Start(Tag::Item) if self.quote_depth > 0 => {
                let number = written.split_whitespace().next().filter(|marker| marker.starts_with(char::is_numeric));
                self.prose.text.extend([" ", number.unwrap_or_default(), " "]);
            }
            Event::Start(Tag::List(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow,
            ) => self.end_block(),
            _ => {}
        }
    }

    fn open_link(&mut self, target: &str, is_image: bool) {
        let here = self.prose.text.len();
        self.open_links.push(Link { span: here..here, target: target.to_owned(), is_image });
    }

    fn push_code(&mut self, text: &str) {
        let start = self.prose.text.len();
        self.prose.text.push_str(text);
        self.prose.code.push(start..self.prose.text.len());
    }

    fn end_block(&mut self) {
        if self.quote_depth > 0 {
            self.prose.text.push(' ');
        } else {
            self.close(false);
        }
    }

    fn close(&mut self, quoted: bool) {
        let span = self.block_start..self.prose.text.len();
        if !self.prose.slice(span.clone()).trim().is_empty() {
            self.prose.blocks.push(Block { span, quoted });
            self.prose.text.push('\n');
        }
        self.block_start = self.prose.text.len();
    }
}
