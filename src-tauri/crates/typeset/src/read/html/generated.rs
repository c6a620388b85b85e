//! Words that a style sheet adds before or after an element, and the counters that they may show.

use cssparser::{ParseError, Parser, Token};
use scraper::ElementRef;

use super::css::Declarations;
use super::look::Marker;
use crate::builder::StandIn;
use crate::numerals::Numeral;
use crate::symbols;

/// No real page has more counters in scope.
const MOST_COUNTERS: usize = 256;

pub enum Piece {
    Words(String),
    StandIn(StandIn),
}

struct Counter {
    name: String,
    value: i64,
    /// Of the element that began it. It lasts until that element's parent ends.
    depth: usize,
}

#[derive(Default)]
pub struct Counters(Vec<Counter>);

impl Counters {
    pub fn follow(&mut self, css: &Declarations, depth: usize) {
        for (property, usual) in [("counter-reset", 0), ("counter-increment", 1), ("counter-set", 0)] {
            let Some(value) = css.get(property) else { continue };
            let mut words = value.split(' ').filter(|word| *word != "none").peekable();
            while let Some(name) = words.next() {
                let amount = words.peek().and_then(|next| next.parse::<i64>().ok());
                if amount.is_some() {
                    words.next();
                }
                self.change(property, name, amount.unwrap_or(usual), depth);
            }
        }
    }

    fn change(&mut self, property: &str, name: &str, amount: i64, depth: usize) {
        let has_room = self.0.len() < MOST_COUNTERS;
        match (property, self.0.iter_mut().rfind(|counter| counter.name == name)) {
            ("counter-increment", Some(counter)) => counter.value = counter.value.saturating_add(amount),
            (_, Some(counter)) if property == "counter-set" || counter.depth == depth => counter.value = amount,
            _ if has_room => self.0.push(Counter { name: name.to_owned(), value: amount, depth }),
            _ => {}
        }
    }

    /// A browser keeps the number of a list's item in a counter of its own.
    pub fn count_item(&mut self, value: i64, depth: usize) {
        self.change("counter-reset", "list-item", value, depth);
    }

    /// The children of an element at this depth have all been read.
    pub fn leave(&mut self, depth: usize) {
        self.0.retain(|counter| counter.depth <= depth);
    }

    /// `counter(name, style)`, or with a separator `counters(name, ".", style)`.
    fn write(&self, names: &[String], separator: Option<&str>) -> String {
        let name = names.first().map(|name| name.to_lowercase()).unwrap_or_default();
        let numeral = match names.get(1).map(|style| Marker::named(style)) {
            None => Numeral::Decimal,
            Some(Some(Marker::Counted(numeral))) => numeral,
            Some(Some(Marker::Bullet)) => return "•".into(),
            Some(Some(Marker::None)) => return String::new(),
            Some(None) => Numeral::Unknown,
        };
        let values = self.0.iter().filter(|counter| counter.name == name);
        let mut written: Vec<_> = values.map(|counter| numeral.write(counter.value)).collect();
        match separator {
            Some(separator) if !written.is_empty() => written.join(separator),
            _ => written.pop().unwrap_or_else(|| numeral.write(0)),
        }
    }
}

/// What a `content` property shows.
pub fn pieces(content: &str, element: ElementRef, counters: &Counters) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut css = Parser::new(content);
    while let Ok(token) = css.next().cloned() {
        pieces.push(match token {
            // Icon fonts use private characters.
            Token::QuotedString(words)
                if words.contains(symbols::is_private) && !words.contains(char::is_alphanumeric) =>
            {
                Piece::StandIn(StandIn::Icon)
            }
            Token::QuotedString(words) => Piece::Words(words.to_string()),
            Token::Ident(word) if word.eq_ignore_ascii_case("open-quote") => Piece::Words("“".into()),
            Token::Ident(word) if word.eq_ignore_ascii_case("close-quote") => Piece::Words("”".into()),
            Token::UnquotedUrl(_) => Piece::StandIn(StandIn::Picture),
            Token::Function(name) => function(&name.to_lowercase(), &mut css, element, counters),
            // What follows is for a screen reader.
            Token::Delim('/') => break,
            _ => continue,
        });
    }
    pieces
}

/// The same, where there is room only for words.
pub fn words(content: &str, element: ElementRef, counters: &Counters) -> String {
    let shown = |piece| match piece {
        Piece::Words(words) => words,
        Piece::StandIn(_) => "•".into(),
    };
    pieces(content, element, counters).into_iter().map(shown).collect()
}

fn function(name: &str, css: &mut Parser, element: ElementRef, counters: &Counters) -> Piece {
    let arguments = css.parse_nested_block(|block| {
        let (mut names, mut quoted) = (Vec::new(), String::new());
        while let Ok(token) = block.next() {
            match token {
                Token::Ident(name) => names.push(name.to_string()),
                Token::QuotedString(words) => quoted = words.to_string(),
                _ => {}
            }
        }
        Ok::<_, ParseError<()>>((names, quoted))
    });
    let Ok((names, quoted)) = arguments else { return Piece::StandIn(StandIn::Field) };
    match name {
        "attr" => {
            let value = names.first().and_then(|name| element.attr(&name.to_lowercase()));
            Piece::Words(value.map_or(quoted, str::to_owned))
        }
        "counter" => Piece::Words(counters.write(&names, None)),
        "counters" => Piece::Words(counters.write(&names, Some(&quoted))),
        _ => Piece::StandIn(StandIn::Picture),
    }
}
