//! What a table's style does to each cell: its shading, and the colour of its type.

use roxmltree::Node;

use super::package::Xml;
use super::paint::Theme;
use super::styles::{Format, Styles};
use crate::colour::{Rgb, Shading};

/// What Word assumes of a table that does not say: a first row, a first column and banded rows.
const USUAL_LOOK: u16 = 0x04A0;
/// The parts of a table that a style may set apart. Each outranks those before it.
#[rustfmt::skip]
const PARTS: [&str; 13] = [
    "wholeTable", "band1Vert", "band2Vert", "band1Horz", "band2Horz", "firstCol", "lastCol", "firstRow", "lastRow",
    "nwCell", "neCell", "swCell", "seCell",
];

/// A row's or a column's place, and how many there are.
#[derive(Clone, Copy)]
pub struct Nth(pub usize, pub usize);

/// A table style, over those that it is based on.
#[derive(Clone, Copy, Default)]
pub struct TableStyle<'a> {
    parts: [(Format<'a>, Option<Shading>); PARTS.len()],
    row_band: Option<usize>,
    column_band: Option<usize>,
}

impl<'a> TableStyle<'a> {
    pub fn of(style: Node<'a, 'a>, theme: &Theme) -> Self {
        let read = |part: Node<'a, 'a>| {
            let shading = ["tcPr", "trPr", "tblPr"].into_iter().find_map(|name| theme.shading(part.child(name)));
            (Format::of(part.child("pPr"), part.child("rPr"), theme).for_table(), shading)
        };
        let band = |name| style.child("tblPr")?.number(name);
        let mut own =
            Self { row_band: band("tblStyleRowBandSize"), column_band: band("tblStyleColBandSize"), ..Self::default() };
        own.parts[0] = read(style);
        for part in style.all("tblStylePr") {
            if let Some(index) = PARTS.iter().position(|name| part.get("type") == Some(name)) {
                own.parts[index] = part_over(read(part), own.parts[index]);
            }
        }
        own
    }

    pub fn over(&self, base: &Self) -> Self {
        Self {
            parts: std::array::from_fn(|index| part_over(self.parts[index], base.parts[index])),
            row_band: self.row_band.or(base.row_band),
            column_band: self.column_band.or(base.column_band),
        }
    }
}

fn part_over<'a>(
    own: (Format<'a>, Option<Shading>),
    base: (Format<'a>, Option<Shading>),
) -> (Format<'a>, Option<Shading>) {
    (own.0.over(base.0), own.1.or(base.1))
}

/// The format that a cell's text inherits, and the colour behind it.
pub fn cell_look<'a>(
    styles: &Styles<'a>,
    [table, row, cell]: [Option<Node<'a, 'a>>; 3],
    (down, across): (Nth, Nth),
    ground: Rgb,
) -> (Format<'a>, Rgb) {
    let (mut format, mut styled) = (Format::default(), None);
    if let Some(style) = styles.table(table.and_then(|properties| properties.value("tblStyle"))) {
        for (part, _) in style.parts.iter().zip(parts_of(style, table, down, across)).filter(|(_, applies)| *applies) {
            (format, styled) = part_over(*part, (format, styled));
        }
    }
    let of_row = |name| styles.theme.shading(row?.child(name));
    let own = styles.theme.shading(cell).or_else(|| of_row("trPr"));
    let of_table = of_row("tblPrEx").or_else(|| styles.theme.shading(table));
    let ground = of_table.unwrap_or_default().over(ground);
    // Shading given to the whole table outranks what its style gives to the whole table.
    let whole = styles.table(table.and_then(|it| it.value("tblStyle"))).and_then(|style| style.parts[0].1);
    let styled = styled.filter(|shading| of_table.is_none() || Some(*shading) != whole);
    (format, own.or(styled).unwrap_or_default().over(ground))
}

/// Which of `PARTS` a cell belongs to.
fn parts_of(style: &TableStyle, table: Option<Node>, down: Nth, across: Nth) -> [bool; PARTS.len()] {
    let look = table.and_then(|properties| properties.child("tblLook"));
    let bits =
        look.map_or(USUAL_LOOK, |it| it.get("val").and_then(|hex| u16::from_str_radix(hex, 16).ok()).unwrap_or(0));
    let is_on = |name, bit: u16| match look.and_then(|look| look.get(name)) {
        Some(value) => matches!(value, "1" | "true" | "on"),
        None => bits & bit != 0,
    };
    let (has_head, has_stub) = (is_on("firstRow", 0x20), is_on("firstColumn", 0x80));
    let (top, bottom) = (has_head && down.0 == 0, is_on("lastRow", 0x40) && down.0 + 1 == down.1);
    let (left, right) = (has_stub && across.0 == 0, is_on("lastColumn", 0x100) && across.0 + 1 == across.1);
    let band = |place: usize, skips_first: bool, size: Option<usize>| {
        Some(place.checked_sub(skips_first.into())? / size.unwrap_or(1).max(1) % 2)
    };
    let row = band(down.0, has_head, style.row_band).filter(|_| !is_on("noHBand", 0x200) && !bottom);
    let column = band(across.0, has_stub, style.column_band).filter(|_| !is_on("noVBand", 0x400) && !right);
    PARTS.map(|part| match part {
        "band1Vert" => column == Some(0),
        "band2Vert" => column == Some(1),
        "band1Horz" => row == Some(0),
        "band2Horz" => row == Some(1),
        "firstCol" => left,
        "lastCol" => right,
        "firstRow" => top,
        "lastRow" => bottom,
        "nwCell" => top && left,
        "neCell" => top && right,
        "swCell" => bottom && left,
        "seCell" => bottom && right,
        _ => true,
    })
}
