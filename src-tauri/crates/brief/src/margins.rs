//! Where the margins are, by which an indent is known.

use crate::lines::Line;

/// The value that this share of the values lie under.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let at = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}

/// Gives each line its indent and slack. Facing pages and scanned ones have margins of their own, but a page that is
/// all quotation shows none, and takes those of the pages like it.
pub fn measure(lines: &mut [Line]) {
    let width = |line: &Line| line.right - line.left;
    let body = || lines.iter().filter(|line| !line.is_note);
    let Some(widest) = quantile(body().map(width), 0.95) else { return };
    let is_full = |line: &&Line| (0.93 * widest..1.04 * widest).contains(&width(line));
    let left_on = |side: u32| quantile(body().filter(is_full).filter(|it| it.page % 2 == side).map(|it| it.left), 0.2);
    let sides = [left_on(0).or(left_on(1)), left_on(1).or(left_on(0))];
    let leftmost = quantile(body().map(|line| line.left), 0.1).unwrap_or(0.0);
    let is_short = lines.last().is_some_and(|line| line.page == 1);
    for page in lines.chunk_by_mut(|a, b| a.page == b.page) {
        let full = || page.iter().filter(|line| !line.is_note).filter(is_full);
        let own = quantile(full().map(|line| line.left), 0.1).filter(|_| full().count() >= 8);
        let left = own.or(sides[page[0].page as usize % 2]).unwrap_or(leftmost);
        let left = if is_short { left.min(leftmost) } else { left };
        for line in page {
            (line.indent, line.slack) = (line.left - left, left + widest - line.right);
        }
    }
}
