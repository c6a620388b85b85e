//! Pairs footnote calls with their notes, by the links between them.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use scraper::ElementRef;

use crate::numerals::pattern;

struct Note<'page> {
    label: String,
    element: ElementRef<'page>,
}

#[derive(Default)]
pub struct Notes<'page> {
    /// By the fragment that names each.
    notes: HashMap<&'page str, Note<'page>>,
    moved: HashSet<&'page str>,
    /// A call inside a note leaves its own note where it is.
    pub in_note: bool,
}

impl<'page> Notes<'page> {
    /// A call comes before its note. That tells it from the note's own link back.
    pub fn of(root: ElementRef<'page>) -> Self {
        let mut called: HashMap<&str, String> = HashMap::new();
        let mut passed = HashSet::new();
        let mut notes = HashMap::new();
        for element in root.descendent_elements() {
            for name in names(element).filter(|name| passed.insert(*name)) {
                notes.extend(called.remove(name).map(|label| (name, Note { label, element })));
            }
            if let Some((fragment, label)) = fragment(element).zip(call_label(element)) {
                called.entry(fragment).or_insert(label);
            }
        }
        Self { notes, ..Self::default() }
    }

    pub fn is_call(&self, element: ElementRef) -> bool {
        fragment(element).is_some_and(|name| self.notes.contains_key(name)) && call_label(element).is_some()
    }

    /// The label of the note that begins at this element.
    pub fn label_of(&self, element: ElementRef) -> Option<&str> {
        let note = names(element).filter(|name| !self.moved.contains(name)).find_map(|name| self.notes.get(name))?;
        (note.element == element).then_some(&note.label)
    }

    pub fn was_moved(&self, element: ElementRef) -> bool {
        let is_its_note = |name| self.notes.get(name).is_some_and(|note| note.element == element);
        names(element).any(|name| self.moved.contains(name) && is_its_note(name))
    }

    /// The note to set at the foot of the call's page: only once, and only if one element holds all of it.
    pub fn take(&mut self, call: ElementRef<'page>) -> Option<(String, ElementRef<'page>)> {
        let name = fragment(call).filter(|_| !self.in_note)?;
        let note = self.notes.get(name).filter(|note| matches!(note.element.value().name(), "aside" | "div" | "li"))?;
        self.moved.insert(name).then(|| (note.label.clone(), note.element))
    }
}

fn names(element: ElementRef<'_>) -> impl Iterator<Item = &str> {
    element.attr("id").into_iter().chain(element.attr("name").filter(|_| element.value().name() == "a"))
}

/// A saved page's links often carry its whole address before the fragment.
fn fragment(element: ElementRef<'_>) -> Option<&str> {
    Some(element.attr("href").filter(|_| element.value().name() == "a")?.split_once('#')?.1)
}

/// "2" for a link that reads "2", "[2]" or "FN2" and is raised or named as a note. A link to paragraph 2 is neither.
fn call_label(link: ElementRef) -> Option<String> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^[\[(]?(?i-u:fn|footnote|note)?\s?([0-9]{1,4}[a-z]?|[*†‡]+[0-9]?|[a-z]{1,4})[\])]?$")
    });
    static NAMED: LazyLock<Regex> = LazyLock::new(|| pattern("(?i-u)note|fn|ftn|edn"));
    let name = fragment(link)?;
    let text: String = link.text().flat_map(str::chars).take(200).collect();
    let parent = link.parent().and_then(ElementRef::wrap);
    let around = || [Some(link), parent, link.child_elements().next()].into_iter().flatten();
    let is_raised = around().any(|element| element.value().name() == "sup");
    let is_named = NAMED.is_match(name) || around().any(|e| e.attr("class").is_some_and(|class| NAMED.is_match(class)));
    match MARK.captures(text.trim()).and_then(|parts| parts.get(1)).map(|label| label.as_str()) {
        Some(label) if is_raised || (is_named && !label.starts_with(char::is_alphabetic)) => Some(label.to_owned()),
        _ => (is_raised && is_named).then(|| text.trim().to_owned()),
    }
}
