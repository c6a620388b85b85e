//! A table's rows and cells, with the gaps that a cell spanning several rows leaves below it.

use scraper::ElementRef;

use super::Reader;
use super::look::{Display, Look};
use crate::Error;
use crate::model::{Block, Cell};

impl<'page> Reader<'_, 'page> {
    pub(super) fn table(&mut self, table: ElementRef<'page>, look: &Look) -> Result<(), Error> {
        let mut rows = Vec::new();
        for part in table.child_elements() {
            if !matches!(part.value().name(), "thead" | "tbody" | "tfoot") {
                self.element(part, look)?;
                continue;
            }
            let (look, _) = self.look(part, look)?;
            if look.display == Display::None {
                self.hide(part);
                continue;
            }
            // For each column, how many more rows a cell above still covers.
            let mut covered = Vec::new();
            for row in part.child_elements() {
                let (look, css) = self.look(row, &look)?;
                if look.display == Display::None {
                    self.hide(row);
                } else {
                    self.counters.follow(&css, self.depth);
                    rows.push(self.row(row, &look, &mut covered)?);
                }
            }
        }
        self.builder.table(rows);
        Ok(())
    }

    fn row(&mut self, row: ElementRef<'page>, look: &Look, covered: &mut Vec<u8>) -> Result<Vec<Cell<Block>>, Error> {
        let mut cells = Vec::new();
        let mut column = 0;
        for cell in row.child_elements() {
            if self.look(cell, look)?.0.display == Display::None {
                self.hide(cell);
                continue;
            }
            let skipped = covered.iter().skip(column).take_while(|rows| **rows > 0).count();
            if skipped > 0 {
                cells.push(Cell { content: Vec::new(), columns: skipped });
            }
            let span = |name| cell.attr(name).and_then(|span| span.trim().parse().ok()).unwrap_or(1_u8).max(1);
            let columns = usize::from(span("colspan"));
            column += skipped;
            covered.resize(covered.len().max(column + columns).min(usize::from(u8::MAX)), 0);
            covered.iter_mut().skip(column).take(columns).for_each(|rows| *rows = span("rowspan"));
            column += columns;
            self.builder.enter();
            self.element(cell, look)?;
            cells.push(Cell { content: self.builder.leave(), columns });
        }
        covered.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        Ok(cells)
    }
}
