//! A web page's tags and text, in one pass. It builds no tree, so a stranger's page is safe to scan outside a worker.

/// Elements whose content is not markup.
const RAW: [&str; 7] = ["script", "style", "title", "textarea", "iframe", "noframes", "noembed"];
const LONGEST_ENTITY: usize = 10;

pub(crate) enum Token<'a> {
    Open(Tag<'a>),
    /// The element's name, in lower case.
    Close(String),
    Text(&'a str),
}

pub(crate) struct Tag<'a> {
    /// In lower case.
    pub name: String,
    /// Nothing is inside it and no end tag is to come: it ends in `/>`, or its content is in `raw`.
    pub is_closed: bool,
    /// The content of a script or the like.
    pub raw: &'a str,
    attributes: &'a str,
}

impl Tag<'_> {
    pub fn attribute(&self, wanted: &str) -> Option<String> {
        let mut rest = self.attributes;
        while let Some((name, value)) = next_attribute(&mut rest) {
            if name.eq_ignore_ascii_case(wanted) {
                return Some(unescaped(value.trim()));
            }
        }
        None
    }
}

pub(crate) fn tokens(markup: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = markup;
    std::iter::from_fn(move || (!rest.is_empty()).then(|| next_token(&mut rest)))
}

fn next_token<'a>(rest: &mut &'a str) -> Token<'a> {
    let Some(inside) = rest.strip_prefix('<') else { return Token::Text(take_until(rest, |c| c == '<')) };
    *rest = inside;
    if inside.starts_with("!--") {
        skip_past(rest, "-->");
    } else if inside.starts_with(['!', '?']) {
        skip_past(rest, ">");
    } else if let Some(name) = inside.strip_prefix('/') {
        *rest = name;
        let name = take_until(rest, ends_name).to_ascii_lowercase();
        skip_past(rest, ">");
        return Token::Close(name);
    } else if inside.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Token::Open(tag(rest));
    }
    Token::Text("")
}

fn tag<'a>(rest: &mut &'a str) -> Tag<'a> {
    let name = take_until(rest, ends_name).to_ascii_lowercase();
    let start = *rest;
    while next_attribute(rest).is_some() {}
    let attributes = &start[..start.len() - rest.len()];
    skip_past(rest, ">");
    let mut tag = Tag { is_closed: attributes.ends_with('/'), name, raw: "", attributes };
    if !tag.is_closed && RAW.contains(&tag.name.as_str()) {
        let closes = |at: &usize| {
            rest.get(at + 2..at + 2 + tag.name.len()).is_some_and(|name| name.eq_ignore_ascii_case(&tag.name))
        };
        let end = rest.match_indices("</").map(|(at, _)| at).find(closes).unwrap_or(rest.len());
        (tag.raw, *rest) = rest.split_at(end);
        tag.is_closed = true;
        skip_past(rest, ">");
    }
    tag
}

/// A name and its value. `None` at the tag's end.
fn next_attribute<'a>(rest: &mut &'a str) -> Option<(&'a str, &'a str)> {
    take_until(rest, |c| !c.is_ascii_whitespace() && c != '/');
    if rest.is_empty() || rest.starts_with('>') {
        return None;
    }
    let name = take_until(rest, |c| ends_name(c) || c == '=');
    let Some(value) = rest.trim_ascii_start().strip_prefix('=') else { return Some((name, "")) };
    *rest = value.trim_ascii_start();
    match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let (value, after) = rest[1..].split_once(quote).unwrap_or((&rest[1..], ""));
            *rest = after;
            Some((name, value))
        }
        _ => Some((name, take_until(rest, |c| c.is_ascii_whitespace() || c == '>'))),
    }
}

fn ends_name(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, '/' | '>')
}

fn take_until<'a>(rest: &mut &'a str, ends: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
    *rest = after;
    taken
}

fn skip_past(rest: &mut &str, end: &str) {
    *rest = rest.split_once(end).map_or("", |(_, after)| after);
}

/// With the entities that an address may hold written out.
fn unescaped(value: &str) -> String {
    let mut parts = value.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(';').and_then(|(name, after)| Some((entity(name)?, after))) {
            Some((character, after)) => plain.extend([character].into_iter().chain(after.chars())),
            None => plain.extend(['&'].into_iter().chain(part.chars())),
        }
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "apos" => Some('\''),
        "quot" => Some('"'),
        _ if name.len() > LONGEST_ENTITY => None,
        _ => {
            let number = name.strip_prefix('#')?;
            let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sketch(markup: &str) -> String {
        let sketched = |token| match token {
            Token::Open(tag) => format!("({} {})", tag.name, tag.attribute("src").unwrap_or_default()),
            Token::Close(name) => format!("(/{name})"),
            Token::Text(text) => text.to_owned(),
        };
        tokens(markup).map(sketched).collect()
    }

    #[test]
    fn reads_tags_however_they_are_written() {
        let cases = [
            ("<P>é</P >", "(p )é(/p)"),
            ("<embed alt='a > b' SRC = \"/a?b=1&amp;c=2&d&#x2F;\">", "(embed /a?b=1&c=2&d/)"),
            ("<embed hidden src=/a/b>c", "(embed /a/b)c"),
            ("<!-- <embed src=a> -->b", "b"),
            ("<script>'<embed src=a>'</SCRIPT>b", "(script )b"),
            ("<script src='a'/>b", "(script a)b"),
        ];
        for (markup, expected) in cases {
            assert_eq!(sketch(markup), expected);
        }
    }

    #[test]
    fn a_page_cut_off_anywhere_is_scanned_to_its_end() {
        let markup = "<?é?><a é=é = ='é' src=\"&#é;é\"/>é< <!--é--><title>é</é></title></é>";
        for (at, _) in markup.char_indices() {
            for part in [&markup[..at], &markup[at..]] {
                assert!(tokens(part).take(part.len() + 1).count() <= part.len(), "{part}");
                assert!(sketch(part).len() <= 3 * part.len());
            }
        }
    }
}
