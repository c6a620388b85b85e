//! HTML, as a browser would show it with no scripts and nothing fetched.

mod covers;
mod css;
mod generated;
mod look;
mod notes;
mod paint;
mod replaced;
mod stars;
mod table;
mod xhtml;

use std::sync::LazyLock;

use encoding_rs::Encoding;
use html5ever::tendril::TendrilSink;
use locate::LandmarkKind;
use regex::Regex;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

use crate::builder::{Builder, NoteKind, Pen, Sight};
use crate::model::{Position, Style};
use crate::numerals::pattern;
use crate::{Error, limits};
use covers::Covered;
use css::{Declarations, Part, StyleSheet};
use generated::{Counters, Piece};
use look::{Display, Look};
use notes::Notes;

/// The attribute in which the Markdown reader passes a list item's own number.
pub const TYPED_NUMBER: &str = "data-typed-number";
/// The parser's time grows with the square of the depth, so depth is checked after each piece of this size.
const PIECE_BYTES: usize = 4096;
/// A narrower dark box, in points, is a bullet or a caret.
const NARROWEST_BAR: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Markdown,
}

/// Parses as a comment, yet has no `-->` to end a real comment that it falls in.
pub fn line_mark(line: usize) -> String {
    format!("<!line {line}>")
}

pub fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    static CHARSET: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?i)<(?:meta[^>]*charset|\?xml[^>]*encoding)\s*=\s*["']?([a-z0-9_:-]+)"#));
    let head = String::from_utf8_lossy(bytes.get(..PIECE_BYTES).unwrap_or(bytes));
    Encoding::for_label_no_replacement(CHARSET.captures(&head)?.get(1)?.as_str().as_bytes())
        .map(Encoding::output_encoding)
}

pub fn read(markup: &str, origin: Origin, builder: &mut Builder) -> Result<(), Error> {
    let page = parse(&if origin == Origin::File { xhtml::as_html(markup) } else { markup.into() })?;
    let root = page.root_element();
    describe(root, builder);
    static PLACED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u):\s*(?:absolute|fixed)|(?:top|left)\s*:\s*-"));
    let mut sheet = StyleSheet::of(root);
    let covered = if PLACED.is_match(markup) { Covered::of(root, &mut sheet)? } else { Covered::default() };
    sheet.trials = 0;
    let (notes, counters) = (Notes::of(root), Counters::default());
    let mut reader = Reader { builder, origin, sheet, covered, counters, notes, depth: 0, next_item: 1 };
    reader.element(root, &Look::default())
}

fn parse(markup: &str) -> Result<Html, Error> {
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    let mut rest = markup;
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(PIECE_BYTES));
        parser.process(piece.into());
        rest = after;
        let page = parser.tokenizer.sink.sink.0.borrow();
        if page.tree.nodes().len() > limits::NODES {
            return Err(Error::TooComplex);
        }
        if page.tree.nodes().next_back().is_some_and(|newest| newest.ancestors().count() > limits::DEPTH) {
            return Err(Error::TooDeep);
        }
    }
    Ok(parser.finish())
}

fn describe(root: ElementRef, builder: &mut Builder) {
    const DATES: [&str; 6] =
        ["article:published_time", "citation_date", "citation_publication_date", "date", "dc.date", "dcterms.date"];
    for element in root.child_elements().take(1).flat_map(|head| head.child_elements()) {
        let name = element.attr("name").or(element.attr("property")).unwrap_or_default();
        match element.value().name() {
            "title" => builder.describe(Some(&element.text().collect::<String>()), None),
            "meta" if DATES.contains(&name.to_lowercase().as_str()) => builder.describe(None, element.attr("content")),
            _ => {}
        }
    }
}

/// After the last of an opinion's notes, another opinion may follow.
fn is_last_note(element: ElementRef) -> bool {
    let is_note = |element: ElementRef| element.value().name() == "footnote";
    is_note(element) && !element.next_siblings().find_map(ElementRef::wrap).is_some_and(is_note)
}

fn first_item(list: ElementRef, look: &Look) -> i64 {
    let start = list.attr("start").and_then(|start| start.trim().parse().ok());
    start.unwrap_or_else(|| if look.counts_down { list.child_elements().count() as i64 } else { 1 })
}

struct Reader<'a, 'page> {
    builder: &'a mut Builder,
    origin: Origin,
    sheet: StyleSheet,
    covered: Covered,
    counters: Counters,
    notes: Notes<'page>,
    depth: usize,
    next_item: i64,
}

impl<'page> Reader<'_, 'page> {
    fn look(&mut self, element: ElementRef, outer: &Look) -> Result<(Look, Declarations), Error> {
        let css = self.sheet.declarations(element, Part::Element)?;
        let mut look = outer.within(element, &css);
        if self.sheet.is_partial && matches!(element.value().name(), "html" | "body") {
            look.allow_for_absent_sheet();
        }
        Ok((look, css))
    }

    fn element(&mut self, element: ElementRef<'page>, outer: &Look) -> Result<(), Error> {
        let Some((look, is_call)) = self.open(element, outer)? else { return Ok(()) };
        match element.value().name() {
            "table" => self.table(element, &look)?,
            "li" => self.item(element, &look)?,
            "ol" | "ul" => {
                let resumed = std::mem::replace(&mut self.next_item, first_item(element, &look));
                self.children(element, &look)?;
                self.next_item = resumed;
            }
            _ => self.children(element, &look)?,
        }
        if is_call {
            self.footnote(element)?;
        }
        if is_last_note(element) {
            self.builder.end_paragraph();
            self.builder.landmark(LandmarkKind::Note, "");
        }
        if look.display == Display::Block {
            self.builder.end_paragraph();
            self.builder.shape = outer.shape;
        }
        Ok(())
    }

    /// Begins an element, and gives its look and whether it calls a note. `None` if there is no more to do with it.
    fn open(&mut self, element: ElementRef<'page>, outer: &Look) -> Result<Option<(Look, bool)>, Error> {
        self.builder.check()?;
        let (mut look, css) = self.look(element, outer)?;
        if self.notes.was_moved(element) || stars::is_repeated_in_margin(element) {
            return Ok(None);
        }
        let star_page = stars::marked(element);
        if look.display == Display::None {
            if star_page.is_none() {
                self.hide(element);
            }
            return Ok(None);
        }
        if let Some(mark) = star_page {
            if look.is_seen() {
                self.builder.star_page(&mark, look.style);
            }
            return Ok(None);
        }
        self.counters.follow(&css, self.depth);
        if look.display == Display::Block {
            self.builder.end_paragraph();
            self.builder.shape = look.shape;
        }
        if self.replace(element, &look, &css) {
            if look.display == Display::Block {
                self.builder.end_paragraph();
                self.builder.shape = outer.shape;
            }
            return Ok(None);
        }
        let is_call = self.notes.is_call(element) && look.is_seen();
        if is_call {
            look.style.position = Position::Raised;
        }
        if let Some(label) = self.notes.label_of(element).filter(|_| look.is_seen()) {
            self.builder.landmark(LandmarkKind::Note, label);
        }
        // A note that nothing links to stays where it stands, under its label.
        let label = match (self.origin, element.value().name()) {
            (Origin::Markdown, "aside") => element.attr("title"),
            (_, "footnote") => element.attr("label"),
            _ => None,
        };
        if let Some(label) = label {
            self.builder.landmark(LandmarkKind::Note, label);
            self.builder.write_number(label, look.pen());
            look.shape.uncounted = true;
        }
        Ok(Some((look, is_call)))
    }

    /// Writes an element that shows something other than its own text, and says whether this is one.
    fn replace(&mut self, element: ElementRef, look: &Look, css: &Declarations) -> bool {
        if element.value().name() == "br" {
            self.builder.line_break();
            return true;
        }
        if let Some(shown) = replaced::shown(element, css) {
            shown.into_iter().for_each(|piece| self.piece(piece, look));
            return true;
        }
        // An empty dark box in a line is what is left of words that were taken out.
        let is_wide = replaced::size(element, css, "width").is_some_and(|width| width >= NARROWEST_BAR);
        let is_in_line =
            look.is_opaque_box() && look.pen().on_stroke && !matches!(css.value("position"), "absolute" | "fixed");
        if is_in_line && is_wide && element.text().all(|text| text.trim().is_empty()) {
            self.builder.bar();
            return true;
        }
        false
    }

    fn piece(&mut self, piece: Piece, look: &Look) {
        match piece {
            Piece::Words(words) => self.text(&words, look, false),
            Piece::StandIn(_) if look.invisible => {}
            Piece::StandIn(stand_in) => self.builder.stand_in(stand_in),
        }
    }

    /// Takes note of the words in an element that is not shown.
    fn hide(&mut self, element: ElementRef) {
        let mut waiting = vec![Some(*element)];
        while let Some(next) = waiting.pop() {
            let Some(node) = next else {
                self.builder.hide(" ");
                continue;
            };
            if let Some(text) = node.value().as_text() {
                self.builder.hide(text);
            } else if let Some(inner) = ElementRef::wrap(node).filter(|inner| look::is_prose(*inner)) {
                if look::is_block(inner) || inner.value().name() == "br" {
                    self.builder.hide(" ");
                    waiting.push(None);
                }
                waiting.extend(node.children().rev().map(Some));
            }
        }
    }

    fn children(&mut self, element: ElementRef<'page>, look: &Look) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > limits::DEPTH {
            return Err(Error::TooDeep);
        }
        self.generate(element, Part::Before, look)?;
        for child in element.children() {
            match child.value() {
                Node::Text(text) => self.text(text, look, self.covered.holds(child.value())),
                Node::Comment(comment) if self.origin == Origin::Markdown => {
                    if let Some(line) = comment.strip_prefix("line ").and_then(|line| line.parse::<u32>().ok()) {
                        self.builder.landmark(LandmarkKind::Line, line);
                    }
                }
                _ => ElementRef::wrap(child).map_or(Ok(()), |child| self.element(child, look))?,
            }
        }
        self.generate(element, Part::After, look)?;
        self.depth -= 1;
        self.counters.leave(self.depth);
        Ok(())
    }

    /// Writes what a style sheet, or a browser's own, adds at one end of an element.
    fn generate(&mut self, element: ElementRef, part: Part, outer: &Look) -> Result<(), Error> {
        let css = self.sheet.declarations(element, part)?;
        if css.get("content").is_none() && element.value().name() == "q" && outer.is_seen() {
            self.builder.text(if part == Part::Before { "“" } else { "”" }, outer.style);
        }
        if !css.generates() {
            return Ok(());
        }
        let look = outer.generated(&css);
        if look.display == Display::None {
            return Ok(());
        }
        self.counters.follow(&css, self.depth);
        let pieces = generated::pieces(css.value("content"), element, &self.counters);
        let is_empty = pieces.iter().all(|piece| matches!(piece, Piece::Words(words) if words.is_empty()));
        let is_placed = matches!(css.value("position"), "absolute" | "fixed") || css.get("float").is_some();
        let stands_apart = !is_empty && (is_placed || css.get("display").is_some_and(|display| display != "inline"));
        let space = if stands_apart { " " } else { "" };
        self.builder.text(space, look.style);
        pieces.into_iter().for_each(|piece| self.piece(piece, &look));
        self.builder.text(space, look.style);
        Ok(())
    }

    fn text(&mut self, text: &str, look: &Look, is_covered: bool) {
        let mut pen = look.pen();
        if is_covered {
            pen.sight = pen.sight.max(Sight::Bar);
        }
        if !look.keeps_lines {
            // Ordinary spaces close up, and so make no bar.
            let pen = Pen { on_stroke: pen.on_stroke && !text.trim_ascii().is_empty(), ..pen };
            // Word's HTML makes a tab from a run of no-break spaces.
            return self.builder.write(&text.replace('\t', " ").replace("\u{a0}\u{a0}\u{a0}", "\t"), pen);
        }
        for (index, line) in super::with_plain_line_ends(text).split('\n').enumerate() {
            if index > 0 {
                self.builder.line_break();
            }
            self.builder.write(&super::text::with_columns(line), pen);
        }
    }

    fn item(&mut self, item: ElementRef<'page>, look: &Look) -> Result<(), Error> {
        let value = item.attr("value").and_then(|value| value.trim().parse().ok()).unwrap_or(self.next_item);
        self.next_item = value.saturating_add(if look.counts_down { -1 } else { 1 });
        self.counters.count_item(value, self.depth);
        let typed = item.attr(TYPED_NUMBER).filter(|_| self.origin == Origin::Markdown);
        let marker = self.sheet.declarations(item, Part::Marker)?;
        let number = match marker.get("content") {
            None | Some("normal") => typed.map(str::to_owned).or_else(|| look.marker.write(value)),
            Some(content) => Some(generated::words(content, item, &self.counters)),
        };
        if let Some(number) = number {
            self.builder.write_number(&number, look.pen());
        }
        self.children(item, look)?;
        self.builder.end_item();
        Ok(())
    }

    /// Brings the note that a call links to up to the call's page, if the markup shows where the note ends.
    fn footnote(&mut self, call: ElementRef<'page>) -> Result<(), Error> {
        let Some((label, note)) = self.notes.take(call) else { return Ok(()) };
        let mut look = Look::default();
        let ancestors: Vec<_> = note.ancestors().filter_map(ElementRef::wrap).collect();
        for element in ancestors.into_iter().rev().chain([note]) {
            (look, _) = self.look(element, &look)?;
            if look.display == Display::None {
                self.hide(note);
                return Ok(());
            }
        }
        let shape = self.builder.shape;
        self.builder.enter();
        self.notes.in_note = true;
        look.style = Style { struck: look.style.struck, ..Style::default() };
        self.children(note, &look)?;
        self.notes.in_note = false;
        let blocks = self.builder.leave();
        self.builder.shape = shape;
        self.builder.note(NoteKind::Footnote, &label, blocks);
        Ok(())
    }
}
