//! The page's own style sheets and style attributes, cascaded for the few properties that `look` reads.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use cssparser::{Delimiter, ParseError, Parser, Token};
use regex::{Captures, Regex};
use scraper::node::Element;
use scraper::{ElementRef, Selector};

use super::look::PROPERTIES;
use crate::numerals::pattern;
use crate::{Error, limits};

/// Real selectors are far shorter, and a long one is slow to parse and to try.
const LONGEST_SELECTOR: usize = 512;
const DEEPEST_AT_RULE: usize = 8;
/// How deeply one variable may name another, and how long a value may grow by it.
const DEEPEST_VARIABLE: usize = 6;
const LONGEST_VALUE: usize = 4096;

/// The winning value of each property, in lower case unless it is words to be shown.
#[derive(Default)]
pub struct Declarations(HashMap<&'static str, Rc<str>>);

impl Declarations {
    pub fn get(&self, property: &str) -> Option<&str> {
        self.0.get(property).map(|value| &**value)
    }

    pub fn value(&self, property: &str) -> &str {
        self.get(property).unwrap_or_default()
    }

    /// Whether a `::before` or `::after` with these declarations is there at all.
    pub fn generates(&self) -> bool {
        !matches!(self.value("content"), "" | "none" | "normal")
    }
}

/// An element, or what a style sheet adds to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Element,
    Before,
    After,
    Marker,
}

#[derive(Clone, PartialEq)]
enum Property {
    Known(&'static str),
    Variable(Rc<str>),
}

struct Declaration {
    property: Property,
    value: Rc<str>,
    important: bool,
}

struct Rule {
    selector: Selector,
    /// Ids, classes and element names in the selector, then its place in the sheet.
    weight: ([usize; 3], usize),
    declarations: Rc<[Declaration]>,
}

#[derive(Default)]
pub struct StyleSheet {
    /// By the "#id", ".class" or name that an element must have, so that it is tried against few of them.
    /// There is one such table for each `Part`.
    rules: [HashMap<String, Vec<Rule>>; 4],
    /// The rules that give each element its variables, the winner last. An element is known by its address.
    variables: HashMap<*const Element, Vec<Rc<[Declaration]>>>,
    /// Some of the page's rules are in another file.
    pub is_partial: bool,
    count: usize,
    pub trials: usize,
}

impl StyleSheet {
    pub fn of(root: ElementRef) -> Self {
        let mut sheet = Self::default();
        let is_sheet = |element: &ElementRef| element.value().name() == "style";
        for style in root.descendent_elements().filter(is_sheet) {
            let is_inert = style.ancestors().any(|outer| outer.value().is_fragment());
            if !is_inert && is_for_a_desk(style.attr("media").unwrap_or_default()) {
                let rules: String = style.text().collect();
                sheet.is_partial |= rules.contains("@import");
                sheet.add_rules(&mut Parser::new(&rules), 0);
            }
        }
        let links_a_sheet =
            |element: ElementRef| element.attr("rel").is_some_and(|it| it.eq_ignore_ascii_case("stylesheet"));
        sheet.is_partial |= root.child_elements().flat_map(|part| part.child_elements()).any(links_a_sheet);
        sheet
    }

    fn add_rules(&mut self, css: &mut Parser, depth: usize) {
        let mut prelude = css.position();
        loop {
            let end = css.position();
            match css.next_including_whitespace_and_comments() {
                Err(_) => return,
                Ok(Token::Semicolon | Token::CDO | Token::CDC) => {}
                Ok(Token::Comment(_) | Token::WhiteSpace(_)) if end == prelude => {}
                Ok(Token::CurlyBracketBlock) => {
                    let head = css.slice(prelude..end);
                    within_block(css, |block| match head.strip_prefix('@') {
                        None => self.add_rule(head, declarations(block).into()),
                        Some(condition) if depth < DEEPEST_AT_RULE && is_for_a_desk(condition) => {
                            self.add_rules(block, depth + 1);
                        }
                        Some(_) => {}
                    });
                }
                Ok(Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock) => {
                    within_block(css, |_| ());
                    continue;
                }
                Ok(_) => continue,
            }
            prelude = css.position();
        }
    }

    fn add_rule(&mut self, selectors: &str, declarations: Rc<[Declaration]>) {
        let each = Parser::new(selectors).parse_comma_separated_ignoring_errors(|css| {
            let start = css.position();
            let (key, specificity) = key_and_specificity(css);
            Ok::<_, ParseError<()>>((css.slice_from(start), key, specificity))
        });
        for (text, key, specificity) in each {
            // No link has been visited.
            let (text, part) = without_part(&text.replace(":link", "[href]").replace(":any-link", "[href]"));
            // One that does not parse is for a state, such as ":hover".
            if !declarations.is_empty()
                && text.len() <= LONGEST_SELECTOR
                && let Ok(selector) = Selector::parse(&text)
            {
                self.count += 1;
                let rule = Rule { selector, weight: (specificity, self.count), declarations: declarations.clone() };
                self.rules[part as usize].entry(key).or_default().push(rule);
            }
        }
    }

    pub fn declarations(&mut self, element: ElementRef, part: Part) -> Result<Declarations, Error> {
        if part != Part::Element && self.rules[part as usize].is_empty() {
            return Ok(Declarations::default());
        }
        let tag = element.value();
        let keys = [String::new(), tag.name().to_owned()].into_iter();
        let keys = keys.chain(tag.id().map(|id| format!("#{id}"))).chain(tag.classes().map(|name| format!(".{name}")));
        let mut rules: Vec<_> = keys.filter_map(|key| self.rules[part as usize].get(&key)).flatten().collect();
        self.trials += rules.len();
        if self.trials > limits::STYLE_TRIALS {
            return Err(Error::TooComplex);
        }
        rules.retain(|rule| rule.selector.matches(&element));
        rules.sort_by_key(|rule| rule.weight);
        let own = tag.attr("style").filter(|_| part == Part::Element);
        let own = own.map(|style| declarations(&mut Parser::new(style)).into());
        let blocks: Vec<Rc<[Declaration]>> = rules.iter().map(|rule| rule.declarations.clone()).chain(own).collect();
        let sets_variable =
            |block: &&Rc<[Declaration]>| block.iter().any(|it| matches!(it.property, Property::Variable(_)));
        if part == Part::Element && blocks.iter().any(|block| sets_variable(&block)) {
            self.variables.insert(std::ptr::from_ref(tag), blocks.iter().filter(sets_variable).cloned().collect());
        }
        let mut all: Vec<_> = blocks.iter().flat_map(|block| &**block).collect();
        all.sort_by_key(|declaration| declaration.important);
        let mut winners = HashMap::new();
        for declaration in all {
            if let Property::Known(property) = declaration.property {
                winners.insert(property, declaration.value.clone());
            }
        }
        for (property, value) in winners.iter_mut().filter(|(_, value)| value.contains("var(")) {
            let resolved = self.with_variables(value, element);
            *value = if *property == "content" { resolved } else { resolved.to_lowercase() }.into();
        }
        Ok(Declarations(winners))
    }

    /// A variable that the file does not define stays as it is written.
    fn with_variables(&self, value: &str, element: ElementRef) -> String {
        static VARIABLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"var\(\s*(--[^\s,()]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)"));
        let mut value = value.to_owned();
        for _ in 0..DEEPEST_VARIABLE {
            if value.len() > LONGEST_VALUE || !value.contains("var(") {
                break;
            }
            let replace = |parts: &Captures| {
                let found = self.variable(&parts[1].to_lowercase(), element).filter(|it| it.len() <= LONGEST_VALUE);
                found.or(parts.get(2).map(|fallback| fallback.as_str().trim())).unwrap_or(&parts[0]).to_owned()
            };
            value = VARIABLE.replace_all(&value, replace).into_owned();
        }
        value
    }

    fn variable(&self, name: &str, element: ElementRef) -> Option<&str> {
        let lineage = std::iter::once(element).chain(element.ancestors().filter_map(ElementRef::wrap));
        let blocks = lineage.filter_map(|outer| self.variables.get(&std::ptr::from_ref(outer.value())));
        let mut declarations = blocks.flat_map(|blocks| blocks.iter().rev()).flat_map(|block| block.iter().rev());
        let found = declarations.find(|it| matches!(&it.property, Property::Variable(other) if &**other == name))?;
        Some(&found.value)
    }
}

/// A selector less its closing `::before` or the like, and which of those it is.
fn without_part(selector: &str) -> (String, Part) {
    let selector = selector.trim();
    let Some((owner, name)) = selector.rsplit_once(':') else { return (selector.to_owned(), Part::Element) };
    let part = match name.to_ascii_lowercase().as_str() {
        "before" => Part::Before,
        "after" => Part::After,
        "marker" => Part::Marker,
        _ => return (selector.to_owned(), Part::Element),
    };
    let owner = owner.strip_suffix(':').unwrap_or(owner);
    let is_any = owner.is_empty() || owner.ends_with([' ', '\n', '\t', '>', '+', '~']);
    (if is_any { format!("{owner}*") } else { owner.to_owned() }, part)
}

/// The parts of a value that spaces and commas divide, outside brackets.
pub fn components(value: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let divides = |character: char| {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && (character == ',' || character.is_whitespace())
    };
    value.split(divides).filter(|part| !part.is_empty()).collect()
}

/// Whether a media condition holds on a wide screen.
fn is_for_a_desk(condition: &str) -> bool {
    let holds = |query: &str| !["print", "speech", "max-", "dark", "keyframes"].iter().any(|word| query.contains(word));
    condition.to_lowercase().split(',').any(|query| holds(query) != query.contains("not print"))
}

fn within_block<'i>(css: &mut Parser<'i>, read: impl FnOnce(&mut Parser<'i>)) {
    // The only error is that `read` left some of the block, which is then skipped.
    let _ = css.parse_nested_block(|block| {
        read(block);
        Ok::<_, ParseError<()>>(())
    });
}

fn key_and_specificity(selector: &mut Parser) -> (String, [usize; 3]) {
    let (mut key, mut ids, mut classes, mut names) = (String::new(), 0, 0, 0);
    let mut before = Token::WhiteSpace("");
    while let Ok(token) = selector.next_including_whitespace().cloned() {
        if matches!(before, Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')) {
            key.clear();
        }
        match (&before, &token) {
            (_, Token::IDHash(id)) => (key, ids) = (format!("#{id}"), ids + 1),
            (Token::Delim('.'), Token::Ident(name)) => (key, classes) = (format!(".{name}"), classes + 1),
            (Token::Colon, _) | (_, Token::SquareBracketBlock) => classes += 1,
            (_, Token::Ident(name)) => (key, names) = (name.to_lowercase(), names + 1),
            _ => {}
        }
        before = token;
    }
    (key, [ids, classes, names])
}

fn declarations(css: &mut Parser) -> Vec<Declaration> {
    let mut found: Vec<Declaration> = Vec::new();
    while !css.is_exhausted() {
        let declaration = css.parse_until_after(Delimiter::Semicolon, |css| {
            let name = css.expect_ident()?.to_lowercase();
            css.expect_colon()?;
            let (mut value, mut important) = (String::new(), false);
            loop {
                css.skip_whitespace();
                let start = css.position();
                match css.next() {
                    Err(_) => break,
                    Ok(Token::Delim('!')) => important = true,
                    Ok(_) if important => {}
                    Ok(Token::Ident(word)) => value.push_str(word),
                    Ok(Token::Function(_)) => {
                        within_block(css, |_| ());
                        value.push_str(css.slice_from(start));
                    }
                    Ok(_) => value.push_str(css.slice_from(start)),
                }
                value.push(' ');
            }
            Ok::<_, ParseError<()>>((name, value, important))
        });
        let Ok((name, value, important)) = declaration else { continue };
        for (property, value) in longhands(&name, value.trim()) {
            // A sheet may have thousands of variables, whose last value is found by searching backwards.
            if let Property::Known(_) = property {
                found.retain(|old| old.property != property || old.important != important);
            }
            found.push(Declaration { property, value: value.into(), important });
        }
    }
    found
}

/// A shorthand is taken apart here, so that it and its parts override each other in the order written.
fn longhands(name: &str, written: &str) -> Vec<(Property, String)> {
    if name.starts_with("--") {
        return vec![(Property::Variable(name.into()), written.to_owned())];
    }
    let value = if name == "content" { written.to_owned() } else { written.to_lowercase() };
    let names: &[&str] = match name {
        "background" => &["background-color", "background-image"],
        "text-decoration" => &["text-decoration-line", "text-decoration-thickness"],
        "list-style" => &["list-style-type"],
        "inset" => &["top", "right", "bottom", "left"],
        "-webkit-background-clip" => &["background-clip"],
        _ => &[name],
    };
    let known = PROPERTIES.into_iter().filter(|property| names.contains(property));
    known.map(|property| (Property::Known(property), value.clone())).collect()
}
