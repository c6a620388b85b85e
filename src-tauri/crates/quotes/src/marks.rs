//! Pairs quotation marks and parentheses.

use crate::prose::{Prose, Span, holding};

pub(crate) fn is_double(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '‟' | '«' | '»')
}

pub(crate) fn is_single(c: char) -> bool {
    matches!(c, '\'' | '‘' | '’' | '‚' | '‛' | 'ʼ' | '`')
}

pub(crate) fn is_quote_mark(c: char) -> bool {
    is_double(c) || is_single(c)
}

#[derive(Default)]
pub(crate) struct Marked {
    /// The outermost quotations, in order, with their marks.
    pub quotations: Vec<Span>,
    /// Where a double mark opens a quotation that nothing closes.
    pub unclosed: Vec<usize>,
}

/// The words between a quotation's marks.
pub(crate) fn inside<'a>(prose: &'a Prose, quotation: &Span) -> &'a str {
    let mut characters = prose.slice(quotation.clone()).chars();
    characters.next();
    characters.next_back();
    characters.as_str().trim()
}

/// Finds the quotations in one block. Marks in the `ignored` spans count for nothing.
pub(crate) fn quotations(prose: &Prose, block: &Span, ignored: &[Span]) -> Marked {
    let characters: Vec<(usize, char)> = prose.slice(block.clone()).char_indices().collect();
    let character = |index: Option<usize>| index.and_then(|index| characters.get(index)).map(|&(_, c)| c);
    let mut doubles: Vec<(usize, char)> = Vec::new();
    let mut single = Single::default();
    let mut pairs = Vec::new();
    for (index, &(at, c)) in characters.iter().enumerate() {
        let mark = block.start + at..block.start + at + c.len_utf8();
        if !is_quote_mark(c) || c == '`' || holding(ignored, mark.start).is_some() {
            continue;
        }
        let (before, after) = (character(index.checked_sub(1)), character(Some(index + 1)));
        let leads = before.is_none_or(|c| c.is_whitespace() || "([{—–-/".contains(c));
        let precedes_words = after.is_some_and(|c| !c.is_whitespace() && !",;:)".contains(c));
        if is_single(c) {
            if !doubles.is_empty() {
                continue;
            }
            // A possessive that was parted from its italic name: "Ames ‘s facts".
            let is_possessive = after == Some('s') && character(Some(index + 2)) == Some(' ');
            if c != '’' && leads && precedes_words && !is_possessive {
                pairs.extend(single.open(mark.start, after));
            } else if !after.is_some_and(char::is_alphanumeric) {
                pairs.extend(single.close(mark.end, before == Some('s')));
            }
            continue;
        }
        let opens = match (c, doubles.last()) {
            ('“', Some((_, '„'))) | ('”' | '»', _) => false,
            ('"', None) => !before.is_some_and(char::is_alphanumeric),
            ('"', Some(_)) => precedes_words && (leads || after.is_some_and(char::is_alphanumeric)),
            _ => true,
        };
        if opens {
            doubles.push((mark.start, c));
        } else if let Some((start, _)) = doubles.pop() {
            pairs.push(start..mark.end);
        }
    }
    pairs.extend(single.finish());
    Marked { quotations: outermost(pairs), unclosed: doubles.into_iter().map(|(start, _)| start).collect() }
}

/// A quotation in single marks, whose closing mark looks like a plural possessive: "the officers’ duty".
#[derive(Default)]
struct Single {
    start: Option<usize>,
    /// Closes the quotation unless a surer mark follows.
    possible_end: Option<usize>,
}

impl Single {
    fn open(&mut self, start: usize, first: Option<char>) -> Option<Span> {
        // '90s
        if first.is_some_and(|c| c.is_ascii_digit()) && self.start.is_some() {
            return None;
        }
        let earlier = self.finish();
        self.start = Some(start);
        earlier
    }

    fn close(&mut self, end: usize, may_be_possessive: bool) -> Option<Span> {
        self.possible_end = self.possible_end.filter(|_| may_be_possessive).or(Some(end));
        if may_be_possessive { None } else { self.finish() }
    }

    fn finish(&mut self) -> Option<Span> {
        let Self { start, possible_end } = std::mem::take(self);
        Some(start?..possible_end?)
    }
}

/// Every closed pair of parentheses in a block, but for those in the `ignored` spans, in order of opening.
pub(crate) fn parentheses(prose: &Prose, block: &Span, ignored: &[Span]) -> Vec<Span> {
    let mut open = Vec::new();
    let mut pairs = Vec::new();
    for (at, mark) in prose.slice(block.clone()).match_indices(['(', ')']) {
        let at = block.start + at;
        match mark {
            _ if holding(ignored, at).is_some() => {}
            "(" => open.push(at),
            _ => pairs.extend(open.pop().map(|start| start..at + 1)),
        }
    }
    pairs.sort_by_key(|pair| pair.start);
    pairs
}

/// The spans that begin inside no other, in order.
pub(crate) fn outermost(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(markdown: &str, expected: &[&str]) {
        let prose = Prose::read(markdown);
        let found = quotations(&prose, &(0..prose.text.len()), &prose.code).quotations;
        assert_eq!(found.iter().map(|span| inside(&prose, span)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn pairs_marks_of_every_style() {
        check(r#"It said “one” and "two," then «three» and „four“."#, &["one", "two,", "three", "four"]);
        check(r#"It said “mixed marks" here."#, &["mixed marks"]);
        check(r#"It said ". . . the rest" and "cut off—" there."#, &[". . . the rest", "cut off—"]);
        check("It said “a *stressed* word”.", &["a stressed word"]);
    }

    #[test]
    fn keeps_nested_quotations_inside() {
        check("“a ‘b “c” d’ e”", &["a ‘b “c” d’ e"]);
        check(r#""a 'b "c" d' e" and "'f'""#, &[r#"a 'b "c" d' e"#, "'f'"]);
        check("It said ‘a “b” c’.", &["a “b” c"]);
    }

    #[test]
    fn tells_apostrophes_and_inches_from_marks() {
        check("The officers’ car wasn't the driver's.", &[]);
        check("It said ‘the officers’ duty isn’t done’ twice.", &["the officers’ duty isn’t done"]);
        check("It called them 'costs' and 'the price'.", &["costs", "the price"]);
        check(r#"A 12" pipe in the '90s was "too wide"."#, &["too wide"]);
    }

    #[test]
    fn an_unclosed_mark_hides_no_later_quotation() {
        check("It said “one and “two” too.", &["two"]);
    }
}
