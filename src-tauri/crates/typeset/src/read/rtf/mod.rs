//! Rich Text Format, as research services and word processors write it.

mod drawing;
mod forms;
mod grid;
mod shading;
mod state;
mod tokens;

use std::mem::{replace, take};

use super::fields::Fields;
use crate::builder::{Builder, NoteKind, Pen, Sight, StandIn};
use crate::colour::Rgb;
use crate::model::{Block, Style};
use crate::numerals::Numeral;
use crate::survey::Layer;
use crate::{Error, limits};
use grid::Grid;
use state::{Destination, State, Tables};
use tokens::{Token, Tokens};

/// Groups that hold no text of the document, and that writers need not mark with `\*`.
#[rustfmt::skip]
const NOT_TEXT: [&str; 36] = [
    "aftncn", "aftnsep", "aftnsepc", "annotation", "atnauthor", "atndate", "atnid", "atnref", "datafield", "footer",
    "footerf", "footerl", "footerr", "ftncn", "ftnsep", "ftnsepc", "header", "headerf", "headerl", "headerr",
    "listoverridetable", "listtable", "nonesttables", "nonshppict", "objdata", "pn", "pntxta", "pntxtb", "revtbl",
    "shprslt", "sp", "stylesheet", "tc", "tcn", "txe", "xe",
];
/// Groups marked `\*` that bear on what is shown.
#[rustfmt::skip]
const STARRED_TEXT: [&str; 16] = [
    "background", "do", "ffdeftext", "ffl", "fldinst", "footnote", "formfield", "listtext", "moMath", "moMathPara",
    "nesttableprops", "pntext", "shpinst", "shppict", "shptxt", "ud",
];
/// So many zero bytes in a row are what a failed copy leaves in place of the text.
const WIPED: [u8; 32] = [0; 32];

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
        page: Rgb::WHITE,
        fields: Fields::default(),
        field_depths: Vec::new(),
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
        if reader.tokens.0.starts_with(&WIPED) {
            return Err(Error::DamagedRtf);
        }
    }
    // If part of a file is lost, so may the very words be that are sought in it.
    let goes_on = reader.tokens.clone().any(|token| matches!(token, Token::Word("par" | "cell", _)));
    if !reader.outer.is_empty() || goes_on {
        return Err(Error::DamagedRtf);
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
    outer_layer: Layer,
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
    page: Rgb,
    fields: Fields,
    /// How many groups were open when each field began.
    field_depths: Vec<usize>,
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
            // The fallback after `\u` may be a named character.
            Token::Word(word, _) if self.to_skip > 0 && (symbol(word).is_some() || word == "-") => self.to_skip -= 1,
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
            let text = self.tables.decode(&take(&mut self.bytes), &take(&mut self.units), &self.state);
            self.text(&text);
        }
    }

    fn pen(&mut self) -> Pen {
        let mut ground = self.state.shape_fill.unwrap_or(self.page);
        if self.state.in_table || self.grid.is_in_cell() {
            ground = self.grid.fills.ground(ground, self.state.paragraph.is_nested, &self.tokens, &self.tables);
        }
        self.state.pen(&self.tables, ground)
    }

    fn text(&mut self, text: &str) {
        match self.state.destination {
            Destination::Colours => self.tables.end_colours(text),
            Destination::Fonts => self.tables.name_font(text, &self.state),
            Destination::Title | Destination::Entry | Destination::DefaultText => self.gathered.push_str(text),
            Destination::Number => {
                let pen = self.pen();
                if self.builder.sight(pen) == Sight::Words {
                    self.gathered.push_str(&pen.shows(text, true));
                }
            }
            Destination::Instruction => {
                let pen = Pen { font: self.tables.symbol_font(&self.state), ..self.pen() };
                self.fields.instruct(text, pen);
            }
            Destination::Body if !self.fields.is_silent() => {
                let pen = self.pen();
                if !text.trim().is_empty() && pen.sight != Sight::Nothing {
                    self.settle_table();
                }
                self.builder.write(text, pen);
            }
            Destination::Body | Destination::Info | Destination::Created => {}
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
            // The same words twice: first for readers that lack Unicode.
            "upr" if self.tokens.clone().next() == Some(Token::Open) => {
                self.tokens.next();
                self.tokens.skip_group();
                self.tokens.next();
            }
            "field" | "fldinst" | "fldrslt" | "ffl" | "ffdeftext" | "ffres" | "ffdefres" => self.field(word, amount),
            "pict" | "object" | "mmath" | "moMath" | "moMathPara" | "shpinst" | "do" | "background" => {
                self.drawing(word)
            }
            "ftnstart" => self.next_notes[0] = amount.into(),
            "aftnstart" => self.next_notes[1] = amount.into(),
            "aftnnar" => self.endnote_numeral = Numeral::Decimal,
            _ => match symbol(word) {
                Some(symbol) => self.text(symbol),
                None => {
                    self.state.format(word, value);
                    self.tables.define(word, value, &self.state);
                    if self.state.destination == Destination::Body {
                        drawing::measure_page(&mut self.builder.survey.sheet, word, amount);
                        self.grid.fills.follow(word, amount);
                        self.structure(word);
                    }
                }
            },
        }
    }

    fn stand_in(&mut self, stand_in: StandIn) {
        if self.state.destination == Destination::Body && !self.state.is_removed() && !self.fields.is_silent() {
            self.settle_table();
            self.builder.stand_in(stand_in);
        }
    }

    /// Takes note of the words in the rest of a group that is not shown.
    fn hide_group(&mut self) {
        for token in self.tokens.peek_group() {
            match token {
                Token::Text(text) => self.builder.hide(&self.tables.decode(text, &[], &self.state)),
                Token::Byte(byte) => self.builder.hide(&self.tables.decode(&[byte], &[], &self.state)),
                Token::Word("par" | "line", _) => self.builder.hide(" "),
                Token::Word(word, _) => self.builder.hide(symbol(word).unwrap_or_default()),
                Token::Open | Token::Close => {}
            }
        }
        self.tokens.skip_group();
    }

    fn structure(&mut self, word: &str) {
        match word {
            "footnote" | "shptxt" if self.state.is_removed() => self.hide_group(),
            "footnote" | "shptxt" if self.aside.is_none() => self.begin_aside(word == "footnote"),
            "cell" => {
                self.state.in_table = true;
                self.settle_table();
                self.builder.survey.end_paragraph(self.state.spacing());
                self.grid.end_cell(self.builder);
            }
            "row" => self.grid.end_row(self.builder),
            // A paragraph whose mark is hidden or deleted runs on into the next.
            "par" | "line" if self.state.is_removed() => self.builder.hide(" "),
            _ if self.state.is_removed() => {}
            "par" if self.state.paragraph.is_drop_cap => {}
            "chpgn" | "chdate" | "chdpl" | "chdpa" | "chtime" => self.stand_in(StandIn::Field),
            "pagebb" => self.builder.survey.begin_page(),
            "chftn" => match &self.aside {
                Some(Aside { note: Some((_, label)), .. }) => self.builder.note_mark(label),
                _ => self.called = true,
            },
            "par" | "sect" | "page" | "nestcell" | "nestrow" => {
                self.builder.shape = self.state.shape;
                let boxes = if self.aside.is_none() { take(&mut self.boxes) } else { Vec::new() };
                self.builder.append(boxes);
                if word == "page" {
                    self.builder.survey.page_break();
                } else {
                    self.builder.survey.end_paragraph(self.state.spacing());
                }
                if word == "sect" {
                    self.builder.survey.lose_page_top();
                }
            }
            "line" => self.builder.line_break(),
            _ => {}
        }
    }

    fn close(&mut self) {
        let inner = self.state;
        if self.field_depths.pop_if(|depth| *depth == self.outer.len()).is_some() {
            self.settle_field();
            self.fields.end(self.builder);
        }
        if let Some(aside) = self.aside.take_if(|aside| aside.depth == self.outer.len()) {
            self.grid.end_table(self.builder);
            let blocks = self.builder.leave();
            (self.grid, self.builder.survey.layer) = (aside.outer_grid, aside.outer_layer);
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
            Destination::Entry | Destination::DefaultText => match (self.fields.form(), take(&mut self.gathered)) {
                (Some(form), entry) if inner.destination == Destination::Entry => form.entries.push(entry),
                (Some(form), text) => form.default_text = text,
                (None, _) => {}
            },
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
        let outer_layer = replace(&mut self.builder.survey.layer, if is_note { Layer::Note } else { Layer::TextBox });
        self.aside = Some(Aside { note, depth: self.outer.len(), outer_grid: take(&mut self.grid), outer_layer });
        (self.state.in_table, self.state.paragraph) = Default::default();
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
        self.builder.write(&label, Pen { style: Style::raised(), ..Pen::default() });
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
