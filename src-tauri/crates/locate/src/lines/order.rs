//! The order in which a page's lines are read.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Turn;
use crate::page::Line;

/// Comparing every pair is quadratic, and a page with more lines than this is a map or a chart.
const MOST_LINES: usize = 1500;

/// A page of one column is read from the top. Any other is read in the file's own order, which knows the columns and
/// table cells, except that no line comes before one that stands above it or to its left on the same row. Otherwise a
/// line drawn late could be left out of a match unnoticed. Text running in another direction comes last.
pub(super) fn reading_order(lines: &[Line], time_stamps: &[bool], turn: Turn) -> Vec<usize> {
    let mut downward: Vec<usize> = (0..lines.len()).collect();
    downward.sort_by(|&a, &b| {
        (lines[a].turn != turn).cmp(&(lines[b].turn != turn)).then(lines[a].baseline.total_cmp(&lines[b].baseline))
    });
    // A margin number, a time stamp or a stray word is no column.
    let wide = |at: usize| {
        Some(&lines[at])
            .filter(|line| line.turn == turn && line.right - line.left > 2.0 * line.size && !time_stamps[at])
    };
    let (as_read, as_drawn) = (downward.iter().copied().filter_map(wide), (0..lines.len()).filter_map(wide));
    let side_by_side = |(a, b): (&Line, &Line)| b.baseline - a.baseline < 1.1 * a.size && !a.shares_column(b);
    let opens_column = |(a, b): (&Line, &Line)| b.baseline < a.baseline && b.left > a.right;
    if !as_read.clone().zip(as_read.skip(1)).any(side_by_side)
        && !as_drawn.clone().zip(as_drawn.skip(1)).any(opens_column)
    {
        for row in downward.chunk_by_mut(|&a, &b| lines[a].shares_row(&lines[b])) {
            row.sort_by(|&a, &b| lines[a].left.total_cmp(&lines[b].left));
        }
        return downward;
    }
    if lines.len() > MOST_LINES {
        return (0..lines.len()).collect();
    }
    let precedes = |first: usize, second: usize| {
        let (a, b) = (&lines[first], &lines[second]);
        if a.shares_row(b) {
            return a.right <= b.left && a.left < b.left;
        }
        // A short line may lie wholly beside the one before it, and must not overtake it while that waits.
        let drawn_next = first + 1 == second && b.baseline - a.baseline < 4.0 * a.size;
        a.turn == b.turn && a.baseline < b.baseline && (a.shares_column(b) || drawn_next)
    };
    let all = 0..lines.len();
    let mut waits_for: Vec<usize> = all.clone().map(|b| all.clone().filter(|&a| precedes(a, b)).count()).collect();
    let rank = |at: usize| Reverse((lines[at].turn != turn, at));
    let mut ready: BinaryHeap<_> = (0..lines.len()).filter(|&at| waits_for[at] == 0).map(rank).collect();
    let mut order = Vec::with_capacity(lines.len());
    while let Some(Reverse((_, at))) = ready.pop() {
        order.push(at);
        for next in (0..lines.len()).filter(|&next| precedes(at, next)) {
            waits_for[next] -= 1;
            if waits_for[next] == 0 {
                ready.push(rank(next));
            }
        }
    }
    // Steeply skewed rows can precede each other in a ring.
    order.extend((0..lines.len()).filter(|&at| waits_for[at] > 0));
    order
}
