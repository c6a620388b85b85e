//! Rich Text Format, as research services and word processors write it.

mod grid;
mod state;
mod tokens;

use std::mem::take;

use crate::builder::{Builder, NoteKind};
use crate::model::{Block, Style};
use crate::numerals::Numeral;
use crate::{Error, limits};
use grid::Grid;
use state::{Destination, State, Tables};
use tokens::{Token, Tokens};

/// Groups that hold no text of the document, and that writers need not mark with `\*`.
#[rustfmt::skip]
const NOT_TEXT: [&str; 33] = [
    "aftncn", "aftnsep", "aftnsepc", "annotation", "fldinst", "footer", "footerf", "footerl", "footerr", "ftncn",
    "ftnsep", "ftnsepc", "header", "headerf", "headerl", "headerr", "listoverridetable", "listtable", "nonesttables",
    "nonshppict", "objdata", "pict", "pn", "pntxta", "pntxtb", "revtbl", "shprslt", "sp", "stylesheet", "tc", "tcn",
    "txe", "xe",
];
/// Groups marked `\*` that do hold its text.
const STARRED_TEXT: [&str; 6] = ["footnote", "listtext", "nesttableprops", "pntext", "shpinst", "shptxt"];

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Error> {
    let bytes = crate::format::without_preamble(bytes);
    if !bytes.starts_with(b"{\\rtf") {
        return Err(Error::NotRtf);
    }
    let mut reader = Reader {
        builder,
        tokens: Tokens(bytes),
        state: State::default(),
        outer: Vec::new(),
        tables: Tables::default(),
        bytes: Vec::new(),
        units: Vec::new(),
        to_skip: 0,
        gathered: String::new(),
        created: [0; 3],
        grid: Grid::default(),
        aside: None,
        boxes: Vec::new(),
        called: false,
        next_notes: [1, 1],
        endnote_numeral: Numeral::LowerRoman,
    };
    while let Some(token) = reader.tokens.next() {
        reader.token(token)?;
        if reader.outer.is_empty() {
            break;
        }
    }
    // A file that was cut short keeps what it has.
    while !reader.outer.is_empty() {
        reader.token(Token::Close)?;
    }
    reader.grid.end_table(reader.builder);
    reader.builder.append(reader.boxes);
    Ok(())
}

/// A note or text box being read.
struct Aside {
    note: Option<(NoteKind, String)>,
    depth: usize,
    outer_grid: Grid,
}

struct Reader<'a> {
    builder: &'a mut Builder,
    tokens: Tokens<'a>,
    state: State,
    outer: Vec<State>,
    tables: Tables,
    /// Text not yet decoded: a character may take several bytes, or two `\u` units.
    bytes: Vec<u8>,
    units: Vec<u16>,
    to_skip: usize,
    /// The text of a number or title.
    gathered: String,
    created: [i32; 3],
    grid: Grid,
    aside: Option<Aside>,
    boxes: Vec<Block>,
    /// An automatic call was met, and its note comes next.
    called: bool,
    next_notes: [i64; 2],
    endnote_numeral: Numeral,
}

impl Reader<'_> {
    fn token(&mut self, token: Token) -> Result<(), Error> {
        match token {
            Token::Text(text) => self.push_bytes(text),
            Token::Byte(byte) => self.push_bytes(&[byte]),
            Token::Word("u", Some(unit)) => {
                if !self.bytes.is_empty() {
                    self.flush();
                }
                // Units above 32767 are written as negative numbers.
                self.units.push(unit as u16);
                self.to_skip = self.state.fallback_length.unwrap_or(1);
            }
            Token::Word(word, value) => {
                self.flush();
                self.word(word, value);
            }
            Token::Open => {
                self.flush();
                self.outer.push(self.state);
            }
            Token::Close => {
                self.flush();
                self.close();
            }
        }
        if self.outer.len() > limits::DEPTH { Err(Error::TooDeep) } else { self.builder.check() }
    }

    fn push_bytes(&mut self, bytes: &[u8]) {
        let (skipped, kept) = bytes.split_at(self.to_skip.min(bytes.len()));
        self.to_skip -= skipped.len();
        if !kept.is_empty() && !self.units.is_empty() {
            self.flush();
        }
        self.bytes.extend_from_slice(kept);
    }

    fn flush(&mut self) {
        self.to_skip = 0;
        if !self.bytes.is_empty() || !self.units.is_empty() {
            let decoded = self.tables.decode(&take(&mut self.bytes), &self.state);
            let text = decoded + &String::from_utf16_lossy(&take(&mut self.units));
            self.text(&text, self.state.characters.style);
        }
    }

    fn text(&mut self, text: &str, style: Style) {
        match self.state.destination {
            Destination::Colours => self.tables.end_colours(text),
            Destination::Body if self.state.is_hidden(&self.tables) => self.builder.hide(text),
            _ if self.state.is_hidden(&self.tables) => {}
            Destination::Number | Destination::Title => self.gathered.push_str(text),
            Destination::Body => {
                if !text.trim().is_empty() {
                    self.settle_table();
                }
                self.builder.text(text, Style { blacked_out: self.state.is_blacked_out(&self.tables), ..style });
            }
            Destination::Fonts | Destination::Info | Destination::Created => {}
        }
    }

    fn word(&mut self, word: &str, value: Option<i32>) {
        let (amount, in_info) = (value.unwrap_or(0), self.state.destination == Destination::Info);
        let in_date = self.state.destination == Destination::Created;
        match word {
            "*" if matches!(self.tokens.clone().next(), Some(Token::Word(next, _)) if STARRED_TEXT.contains(&next)) => {
            }
            _ if word == "*" || NOT_TEXT.contains(&word) => self.tokens.skip_group(),
            "fonttbl" => self.state.destination = Destination::Fonts,
            "colortbl" => self.state.destination = Destination::Colours,
            "info" => self.state.destination = Destination::Info,
            "title" if in_info => self.state.destination = Destination::Title,
            "creatim" if in_info => self.state.destination = Destination::Created,
            "yr" if in_date => self.created[0] = amount,
            "mo" if in_date => self.created[1] = amount,
            "dy" if in_date => self.created[2] = amount,
            "listtext" | "pntext" => self.state.destination = Destination::Number,
            "ftnstart" => self.next_notes[0] = amount.into(),
            "aftnstart" => self.next_notes[1] = amount.into(),
            "aftnnar" => self.endnote_numeral = Numeral::Decimal,
            _ => match symbol(word) {
                Some(symbol) => self.text(symbol, self.state.characters.style),
                None => {
                    self.state.format(word, value);
                    self.tables.define(word, value, &self.state);
                    if self.state.destination == Destination::Body {
                        self.structure(word);
                    }
                }
            },
        }
    }

    fn structure(&mut self, word: &str) {
        match word {
            "footnote" | "shptxt" if self.state.is_removed() => self.tokens.skip_group(),
            "footnote" | "shptxt" if self.aside.is_none() => self.begin_aside(word == "footnote"),
            "cell" => {
                self.state.in_table = true;
                self.settle_table();
                self.grid.end_cell(self.builder);
            }
            "row" => self.grid.end_row(self.builder),
            // A paragraph whose mark is hidden or deleted runs on into the next.
            _ if self.state.is_removed() => {}
            "chftn" => match &self.aside {
                Some(Aside { note: Some((_, label)), .. }) => self.builder.note_mark(label),
                _ => self.called = true,
            },
            "par" | "sect" | "page" | "nestcell" | "nestrow" => {
                self.builder.shape = self.state.shape;
                let boxes = if self.aside.is_none() { take(&mut self.boxes) } else { Vec::new() };
                self.builder.append(boxes);
            }
            "line" => self.builder.line_break(),
            _ => {}
        }
    }

    fn close(&mut self) {
        let inner = self.state;
        if let Some(aside) = self.aside.take_if(|aside| aside.depth == self.outer.len()) {
            self.grid.end_table(self.builder);
            let blocks = self.builder.leave();
            self.grid = aside.outer_grid;
            match aside.note {
                Some((kind, label)) => self.builder.note(kind, &label, blocks),
                None => self.boxes.extend(blocks),
            }
        }
        self.state = self.outer.pop().unwrap_or_default();
        let [year, month, day] = self.created;
        match inner.destination {
            same if same == self.state.destination => {}
            Destination::Title => self.builder.describe(Some(&take(&mut self.gathered)), None),
            Destination::Created if year > 0 => {
                self.builder.describe(None, Some(&format!("{year}-{month:02}-{day:02}")))
            }
            Destination::Number => {
                // The number comes before its paragraph's own formatting, so it knows best whether it is in a table.
                self.grid.settle(inner.in_table, self.builder);
                self.builder.number(&take(&mut self.gathered));
            }
            _ => {}
        }
    }

    fn begin_aside(&mut self, is_note: bool) {
        self.settle_table();
        let note = is_note.then(|| {
            let is_endnote = self.tokens.clone().take(3).any(|token| matches!(token, Token::Word("ftnalt", _)));
            let kind = if is_endnote { NoteKind::Endnote } else { NoteKind::Footnote };
            let own_mark = self.builder.last_raised().filter(|_| !self.called);
            self.called = false;
            (kind, own_mark.unwrap_or_else(|| self.call(kind)))
        });
        self.aside = Some(Aside { note, depth: self.outer.len(), outer_grid: take(&mut self.grid) });
        self.state.in_table = false;
        self.state.characters.style = Style::default();
        self.builder.enter();
    }

    fn call(&mut self, kind: NoteKind) -> String {
        let (numeral, next) = match kind {
            NoteKind::Footnote => (Numeral::Decimal, &mut self.next_notes[0]),
            NoteKind::Endnote => (self.endnote_numeral, &mut self.next_notes[1]),
        };
        let label = numeral.write(*next);
        *next += 1;
        self.builder.text(&label, Style::raised());
        label
    }

    /// Readies the builder for the paragraph about to be written.
    fn settle_table(&mut self) {
        self.grid.settle(self.state.in_table, self.builder);
        self.builder.shape = self.state.shape;
    }
}

fn symbol(word: &str) -> Option<&'static str> {
    Some(match word {
        "tab" => "\t",
        "~" => "\u{a0}",
        "_" => "\u{2011}",
        "emspace" | "enspace" | "qmspace" => " ",
        "emdash" => "—",
        "endash" => "–",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        "bullet" => "•",
        _ => return None,
    })
}
