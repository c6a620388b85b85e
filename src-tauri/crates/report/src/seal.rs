//! A digest for each part of a report, by which any edit is found and placed.
//!
//! It is taken of the page as a browser parses it: every element, attribute, word and comment, the style sheet
//! included. Only the amount of white space and the spelling of the markup are left out.

use std::collections::BTreeMap;

use model::Fingerprint;
use scraper::node::Element;
use scraper::{Html, Node};

/// The part that holds whatever is in no other.
pub const PAGE: &str = "page";
/// The firm's name and logo, which no matter can vouch for.
pub const LETTERHEAD: &str = "letterhead";
/// The programs that made the report, which may not be those that verify it.
pub const MAKER: &str = "maker";

pub(crate) const NAME: &str = "citelight-seal";
const DIGEST_LENGTH: usize = 32;

/// All the elements with one `data-part`, which for a citation is its number.
#[derive(Debug, Default)]
pub struct Part {
    pub digest: String,
    /// Its text, to say what has changed.
    pub words: String,
}

#[derive(Default)]
struct Draft {
    markup: String,
    words: String,
}

pub(crate) fn parts(page: &Html) -> BTreeMap<String, Part> {
    let mut drafts: BTreeMap<&str, Draft> = BTreeMap::new();
    // A list, not recursion, since the page may be nested to any depth.
    let mut waiting = vec![(page.tree.root(), PAGE, 0, false)];
    while let Some((node, mut part, mut depth, mut keeps_space)) = waiting.pop() {
        let parent = node.parent().and_then(|parent| parent.value().as_element()).map(Element::name);
        let line = match node.value() {
            Node::Element(element) if parent == Some("head") && is_seal(element) => continue,
            Node::Element(element) => {
                if let Some(own) = element.attr("data-part") {
                    drafts.entry(part).or_default().markup += &format!("{depth} part {own:?}\n");
                    (part, depth) = (own, 0);
                }
                keeps_space |= element.name() == "pre";
                tag(element)
            }
            // Saving the page again moves this white space, and nobody sees it.
            Node::Text(text) if matches!(parent, Some("html" | "head" | "body")) && text.trim_ascii().is_empty() => {
                continue;
            }
            Node::Text(text) => {
                if parent != Some("style") {
                    drafts.entry(part).or_default().words.extend([text, " "]);
                }
                format!("text {}", if keeps_space { text.to_string() } else { single_spaced(text) })
            }
            Node::Doctype(doctype) => format!("doctype {} {}", doctype.name(), doctype.public_id()),
            Node::Comment(comment) => format!("comment {}", &**comment),
            _ => String::new(),
        };
        drafts.entry(part).or_default().markup += &format!("{depth} {} {line}\n", line.len());
        waiting.extend(node.children().rev().map(|child| (child, part, depth + 1, keeps_space)));
    }
    let finish = |Draft { markup, words }| Part { digest: digest(&markup), words };
    drafts.into_iter().map(|(name, draft)| (name.to_owned(), finish(draft))).collect()
}

/// The element that records the digests.
pub(crate) fn element(page: &Html) -> String {
    let digests: Vec<_> = parts(page).iter().map(|(name, part)| format!("{name}:{}", part.digest)).collect();
    format!("<meta name=\"{NAME}\" content=\"{}\">\n", digests.join(" "))
}

/// The digests in that element's content, by part.
pub(crate) fn recorded(content: &str) -> BTreeMap<String, String> {
    let pairs = content.split_whitespace().filter_map(|pair| pair.split_once(':'));
    pairs.map(|(name, digest)| (name.to_owned(), digest.to_owned())).collect()
}

pub(crate) fn digest(text: &str) -> String {
    Fingerprint::of(text.as_bytes()).sha256.chars().take(DIGEST_LENGTH).collect()
}

/// With any other attribute it could be made to show, or to act.
fn is_seal(element: &Element) -> bool {
    element.name() == "meta"
        && element.attr("name") == Some(NAME)
        && element.attrs().all(|(name, _)| matches!(name, "name" | "content"))
}

fn tag(element: &Element) -> String {
    let mut attributes: Vec<_> = element.attrs().map(|(name, value)| format!("{name}={}", digest(value))).collect();
    attributes.sort();
    format!("element {} {}", element.name(), attributes.join(" "))
}

pub(crate) fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for character in text.chars() {
        if !character.is_ascii_whitespace() {
            spaced.push(character);
        } else if !spaced.ends_with(' ') {
            spaced.push(' ');
        }
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOUND: &str =
        "<!doctype html><style>p{}</style><p data-part=1 class=a>It is <b>not</b> so.</p><p data-part=2>B";

    /// The parts that differ after the change.
    #[track_caller]
    fn check(from: &str, to: &str, expected: &[&str]) {
        let [before, after] = [SOUND, &SOUND.replacen(from, to, 1)].map(|html| parts(&Html::parse_document(html)));
        let changed = before.iter().filter(|(name, part)| after.get(*name).is_none_or(|it| it.digest != part.digest));
        assert_eq!(changed.map(|(name, _)| name).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_change_is_placed_in_its_part() {
        check("not", "now", &["1"]);
        check("<b>", "<b hidden>", &["1"]);
        check("</b> so.", " so.</b>", &["1"]);
        check("is <b>", "is<b>", &["1"]);
        check("p{}", "b{display:none}", &[PAGE]);
        check("<p data-part=2>B", "", &["2", PAGE]);
        check("<style>", "<meta name=citelight-seal style=display:block><style>", &[PAGE]);
    }

    #[test]
    fn the_same_page_spelled_otherwise_is_unchanged() {
        check("data-part=1 class=a>It is", "CLASS='a' data-part=\"1\">&#73;t\r\n  is", &[]);
        check("<style>", "<head>\n<meta name=citelight-seal content=x>\n<style>", &[]);
    }
}
