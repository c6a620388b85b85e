//! The page's own style sheets and style attributes, cascaded for the few properties that `look` reads.

use std::collections::HashMap;
use std::rc::Rc;

use cssparser::{Delimiter, ParseError, Parser, Token};
use scraper::{ElementRef, Selector};

use super::look::PROPERTIES;
use crate::{Error, limits};

/// Real selectors are far shorter, and a long one is slow to parse and to try.
const LONGEST_SELECTOR: usize = 512;
const DEEPEST_AT_RULE: usize = 8;

/// The winning value of each property, in lower case.
pub type Declarations = HashMap<&'static str, Rc<str>>;

struct Declaration {
    property: &'static str,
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
    rules: HashMap<String, Vec<Rule>>,
    count: usize,
    trials: usize,
}

impl StyleSheet {
    pub fn of(root: ElementRef) -> Self {
        let mut sheet = Self::default();
        let is_sheet = |element: &ElementRef| element.value().name() == "style";
        for style in root.descendent_elements().filter(is_sheet) {
            let is_inert = style.ancestors().any(|outer| outer.value().is_fragment());
            if !is_inert && is_for_a_desk(style.attr("media").unwrap_or_default()) {
                sheet.add_rules(&mut Parser::new(&style.text().collect::<String>()), 0);
            }
        }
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
            // One that does not parse is for a state or a pseudo-element (":hover", "::before").
            if !declarations.is_empty()
                && text.len() <= LONGEST_SELECTOR
                && let Ok(selector) = Selector::parse(text)
            {
                self.count += 1;
                let rule = Rule { selector, weight: (specificity, self.count), declarations: declarations.clone() };
                self.rules.entry(key).or_default().push(rule);
            }
        }
    }

    pub fn declarations(&mut self, element: ElementRef) -> Result<Declarations, Error> {
        let tag = element.value();
        let keys = [String::new(), tag.name().to_owned()].into_iter();
        let keys = keys.chain(tag.id().map(|id| format!("#{id}"))).chain(tag.classes().map(|name| format!(".{name}")));
        let mut rules: Vec<_> = keys.filter_map(|key| self.rules.get(&key)).flatten().collect();
        self.trials += rules.len();
        if self.trials > limits::STYLE_TRIALS {
            return Err(Error::TooComplex);
        }
        rules.retain(|rule| rule.selector.matches(&element));
        rules.sort_by_key(|rule| rule.weight);
        let own = tag.attr("style").map(|style| declarations(&mut Parser::new(style)));
        let mut all: Vec<_> = rules.iter().flat_map(|rule| &*rule.declarations).chain(own.iter().flatten()).collect();
        all.sort_by_key(|declaration| declaration.important);
        Ok(all.into_iter().map(|declaration| (declaration.property, declaration.value.clone())).collect())
    }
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
                        value.push_str(&css.slice_from(start).split_whitespace().collect::<Vec<_>>().join(","));
                    }
                    Ok(_) => value.push_str(css.slice_from(start)),
                }
                value.push(' ');
            }
            let property = PROPERTIES.into_iter().find(|property| *property == name);
            let value = value.trim().to_lowercase().into();
            Ok::<_, ParseError<()>>(property.map(|property| Declaration { property, value, important }))
        });
        if let Ok(Some(new)) = declaration {
            found.retain(|old| old.property != new.property || old.important != new.important);
            found.push(new);
        }
    }
    found
}
