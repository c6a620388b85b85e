//! The one rule for what reaches the page: every reader writes a file's words through a `Pen`.

use super::{Builder, draws_nothing};
use crate::REDACTION;
use crate::colour::Rgb;
use crate::model::Style;
use crate::symbols::SymbolFont;

/// What a reader sees where some words stand. Where two apply, the later one holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    #[default]
    Words,
    /// Bare paper, as with white on white.
    Gap,
    /// A bar, or a shape drawn over them.
    Bar,
    /// Nothing at all: they take up no room.
    Nothing,
}

impl Sight {
    pub fn of(ink: Rgb, ground: Rgb) -> Self {
        if !ink.blends_with(ground) {
            Self::Words
        } else if ground.blends_with(Rgb::WHITE) {
            Self::Gap
        } else {
            Self::Bar
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Case {
    #[default]
    AsTyped,
    Upper,
    Lower,
    Capitalised,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    pub style: Style,
    pub sight: Sight,
    pub case: Case,
    pub font: Option<SymbolFont>,
    /// In points, and the colour: both matter only where the page has floating shapes.
    pub size: f32,
    pub ink: Option<Rgb>,
    /// There is a dark stroke behind these words alone, so even spaces make a bar.
    pub on_stroke: bool,
}

impl Pen {
    /// Colours the pen as Word would. Type of no stated colour turns white on dark shading, but not for a highlight.
    pub fn painted(self, ink: Option<Rgb>, paragraph: Rgb, shading: Rgb, highlight: Option<Rgb>) -> Self {
        let ink = ink.unwrap_or_else(|| shading.automatic_ink());
        let ground = highlight.unwrap_or(shading);
        let on_stroke = ground.is_dark() && !paragraph.is_dark();
        Self { sight: self.sight.max(Sight::of(ink, ground)), ink: Some(ink), on_stroke, ..self }
    }

    /// The characters that are drawn for those typed.
    pub fn shows(&self, typed: &str, mut starts_word: bool) -> String {
        if let Some(font) = self.font {
            return typed.chars().map(|character| font.shows(character)).collect();
        }
        match self.case {
            Case::AsTyped => typed.to_owned(),
            // The capital of the micro sign looks like M, which would make milligrams of micrograms.
            Case::Upper => typed.split('µ').map(str::to_uppercase).collect::<Vec<_>>().join("µ"),
            Case::Lower => typed.to_lowercase(),
            Case::Capitalised => {
                let mut shown = String::new();
                for character in typed.chars() {
                    if starts_word {
                        shown.extend(character.to_uppercase());
                    } else {
                        shown.push(character);
                    }
                    starts_word = !character.is_alphanumeric() && !matches!(character, '\'' | '’');
                }
                shown
            }
        }
    }
}

impl Builder {
    pub fn write(&mut self, typed: &str, pen: Pen) {
        let starts_word = self.flow.space.is_some() || !self.flow.open.text.ends_with(char::is_alphanumeric);
        let text = pen.shows(typed, starts_word);
        if pen.sight != Sight::Nothing {
            self.survey.count(&text, pen.size);
        }
        let is_blank = text.trim().is_empty();
        match self.sight(pen) {
            Sight::Nothing => self.hide(&text),
            // Words are often redacted by typing spaces over them, under a black highlight.
            _ if is_blank && pen.on_stroke && (text.chars().count() > 1 || text == "\t") => self.bar(),
            Sight::Words => self.text(&text, pen.style),
            _ if is_blank => self.text(&text, pen.style),
            Sight::Gap => {
                self.hide(&text);
                self.character(' ', Style::default());
            }
            Sight::Bar => {
                self.hide(&text);
                for character in text.chars().filter(|character| !draws_nothing(*character)) {
                    if character.is_whitespace() {
                        self.character(character, Style::default());
                    } else {
                        self.bar();
                    }
                }
            }
        }
    }

    /// What is seen of words written here and now, given the shapes that float over and under the page.
    pub fn sight(&self, pen: Pen) -> Sight {
        if self.survey.hides(pen.ink) { pen.sight.max(Sight::Bar) } else { pen.sight }
    }

    /// Takes note of words that leave no trace on the page.
    pub fn hide(&mut self, text: &str) {
        self.text_bytes += text.len();
        if !self.is_full() && !text.is_empty() {
            self.ledger.hide(text);
        }
    }

    /// One bar stands for a whole stretch, so that it tells nothing of the words' length.
    pub fn bar(&mut self) {
        if self.flow.open.text.ends_with(REDACTION) {
            self.flow.space = None;
        } else {
            REDACTION.chars().for_each(|part| self.character(part, Style::default()));
        }
    }
}
