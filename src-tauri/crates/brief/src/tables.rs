//! The tables of contents and of authorities.

use crate::lines::Line;
use crate::wording::Pattern;

/// A point heading in a booklet can take this many lines to reach its page number.
const LONGEST_ENTRY: usize = 14;
/// Without dots to lead to it, a page number is weaker evidence, and must come sooner.
const LONGEST_BARE_ENTRY: usize = 7;
/// So many entries with dots are a table even with no title.
const FEWEST_UNTITLED: usize = 4;

static TITLE: Pattern = Pattern::new(
    r"(?i)^(?:(?:table|index|list) of (?:cited )?(?:contents|authorities|cases|citations|points)|(?:topical |subject )?index$|contents$|authorities(?: cited)?$)[^.]{0,30}$",
);
static LEADER: Pattern = Pattern::new(
    r"(?:(?:[._·] ?){5,}|(?:… ?){2,}[. ]*)(?:[0-9]{1,3}a?|[ivxl]+|[Pp]assim|(?:App\.|Add\.|A)[ -]?[0-9]+|$)(?:[-–, &n.]+[0-9ivx]+a?)*,?$",
);
static PAGES: Pattern = Pattern::new(r"^(?:[0-9]{1,3}a?|[ivxl]+|[Pp]assim)(?:[-–, ]+[0-9ivx]{1,4})*,?$");

/// The stretches of the body that lie outside them.
pub fn without_tables(lines: &[Line]) -> Vec<&[Line]> {
    let (mut stretches, mut kept_from, mut at) = (Vec::new(), 0, 0);
    while at < lines.len() {
        let is_titled = TITLE.is_in(&lines[at].text);
        if !is_titled && !LEADER.is_in(&lines[at].text) {
            at += 1;
            continue;
        }
        let (end, entries) = table_from(lines, at, is_titled);
        if entries >= if is_titled { 1 } else { FEWEST_UNTITLED } {
            stretches.push(&lines[kept_from..at]);
            kept_from = end;
        }
        at = end;
    }
    stretches.push(&lines[kept_from..]);
    stretches
}

/// Where the table ends, and how many entries it has.
fn table_from(lines: &[Line], start: usize, is_titled: bool) -> (usize, usize) {
    let (mut end, mut entries) = (start + 1, usize::from(!is_titled));
    for (at, line) in lines.iter().enumerate().skip(start + 1) {
        if at - end > LONGEST_ENTRY {
            break;
        }
        let is_bare_entry = is_titled && at - end <= LONGEST_BARE_ENTRY && ends_with_pages(line, lines.get(at + 1));
        if LEADER.is_in(&line.text) || is_bare_entry || (at == end && PAGES.is_in(&line.text)) {
            (end, entries) = (at + 1, entries + 1);
        } else if TITLE.is_in(&line.text) && entries > 0 {
            // It is judged as a table of its own, so that one with no page numbers is not half kept.
            break;
        }
    }
    (end, entries)
}

/// Page numbers that stand apart, or that end a paragraph with no full stop.
fn ends_with_pages(line: &Line, next: Option<&Line>) -> bool {
    let pages = line.tokens.iter().rev().take_while(|token| PAGES.is_in(token.text.trim_start_matches('.'))).count();
    let ends_paragraph = next.and_then(|next| next.opening).is_some_and(|opening| !opening.follows_on);
    let from = (line.tokens.len() - pages).saturating_sub(1);
    let is_apart = |pair: &[locate::Token]| {
        pair[1].left - pair[0].right > if line.opening.is_some() { 0.9 } else { 2.0 } * line.size
            || pair[0].text.ends_with("..")
    };
    let has_dots = line.tokens.last().is_some_and(|token| token.text.starts_with(".."));
    pages > 0
        && line.tokens.last().is_some_and(|token| token.kind == locate::TokenKind::Word)
        && (ends_paragraph || has_dots || line.tokens[from..].windows(2).any(is_apart))
}
