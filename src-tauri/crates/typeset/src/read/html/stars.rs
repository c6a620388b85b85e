//! Star pages as research services mark them up. Each reaches the page once, as `*240` or `**421`.

use scraper::ElementRef;

/// Longer than any star page, with the spaces around it.
const LONGEST: usize = 40;

fn short_text(element: ElementRef) -> Option<String> {
    // Most elements are far too large, and are told by their first few nodes.
    if element.descendants().nth(LONGEST).is_some() {
        return None;
    }
    let text: String = element.text().flat_map(str::chars).take(LONGEST + 1).collect();
    Some(text).filter(|text| text.chars().count() <= LONGEST)
}

fn is_page(number: &str) -> bool {
    number.starts_with(|first: char| first.is_ascii_digit()) && number.chars().all(|it| it.is_ascii_alphanumeric())
}

/// The star page that an element's markup says it is, with any spaces around it.
pub fn marked(element: ElementRef) -> Option<String> {
    let is_named = |class: &str| matches!(class, "star-pagination" | "page-label" | "gsl_pagenum2" | "co_starPage");
    if element.value().name() != "page-number" && !element.value().classes().any(is_named) {
        return None;
    }
    let text = short_text(element)?;
    let own = text.trim();
    if own.starts_with("[*") {
        return Some(text);
    }
    let label = ["label", "data-label"].into_iter().find_map(|name| element.attr(name));
    let number =
        Some(own.trim_start_matches('*').trim_start()).filter(|it| is_page(it)).or(label.filter(|it| is_page(it)))?;
    let reporter =
        ["citation-index", "data-citation-index"].into_iter().find_map(|name| element.attr(name)?.parse().ok());
    let stars = own.matches('*').count().max(reporter.unwrap_or(1)).clamp(1, 4);
    let space = |is_there: bool| if is_there { " " } else { "" };
    let (before, after) = (space(text.starts_with(char::is_whitespace)), space(text.ends_with(char::is_whitespace)));
    Some(format!("{before}{}{number}{after}", "*".repeat(stars)))
}

/// Whether an element is a bare number for the margin, beside the star page that it repeats.
pub fn is_repeated_in_margin(element: ElementRef) -> bool {
    let is_filler = |node: &scraper::Node| node.as_text().is_some_and(|text| text.trim().is_empty());
    let next = element.next_siblings().find(|node| !is_filler(node.value()));
    let previous = element.prev_siblings().find(|node| !is_filler(node.value()));
    let mut neighbours = [next, previous].into_iter().flatten().filter_map(ElementRef::wrap).peekable();
    if !matches!(element.value().name(), "a" | "span") || neighbours.peek().is_none() {
        return false;
    }
    let Some(number) = short_text(element).filter(|text| is_page(text.trim())) else { return false };
    neighbours.filter_map(short_text).any(|text| text.trim().strip_prefix('*') == Some(number.trim()))
}
