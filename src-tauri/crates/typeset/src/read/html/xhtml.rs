//! XHTML, rewritten so that an HTML parser reads it alike. There `<script/>` would swallow the rest of the page.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::numerals::pattern;

/// Elements that HTML never closes.
const VOID: [&str; 14] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];
/// How far into the file its root element is sought.
const OPENING_BYTES: usize = 4096;

pub fn as_html(markup: &str) -> Cow<'_, str> {
    static XML_ONLY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?s)<!\[CDATA\[(.*?)\]\]>|<([A-Za-z][A-Za-z0-9:_-]*)((?:\s(?:[^<>"']|"[^<"]*"|'[^<']*')*)?)/>"#)
    });
    let (opening, _) = markup.split_at(markup.floor_char_boundary(OPENING_BYTES));
    if !opening.trim_start().starts_with("<?xml") && !opening.contains("http://www.w3.org/1999/xhtml") {
        return markup.into();
    }
    XML_ONLY.replace_all(markup, |parts: &Captures| match (parts.get(1), parts.get(2)) {
        (Some(data), _) => data.as_str().replace('&', "&amp;").replace('<', "&lt;"),
        (_, Some(name)) if !VOID.contains(&name.as_str().to_lowercase().as_str()) => {
            format!("<{0}{1}></{0}>", name.as_str(), &parts[3])
        }
        _ => parts[0].to_owned(),
    })
}
