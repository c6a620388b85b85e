use super::*;

const LEFT_COLUMN: [&str; 4] = [
    "A carrier that takes a parcel",
    "must bring it to the door and",
    "answers for whatever is broken",
    "unless the sender has agreed to",
];
const RIGHT_COLUMN: [&str; 4] = [
    "a lower sum in plain writing.",
    "No such bargain binds a sender",
    "who never saw the printed form",
    "before the parcel was taken in.",
];

/// Each step is a column, from 0, and a row. The second column's rows stand `drop` lower than the first's.
fn drawn(steps: impl IntoIterator<Item = (usize, usize)>, drop: f32) -> Text {
    let mut paper =
        Paper::new().put(72.0, TOP - 30.0, SIZE, "A heading that is long enough to lie over both of the columns");
    for (column, row) in steps {
        let baseline = TOP + PITCH * row as f32 + drop * column as f32;
        paper = paper.put([72.0, 320.0][column], baseline, SIZE, [LEFT_COLUMN, RIGHT_COLUMN][column][row]);
    }
    bind([paper])
}

#[test]
fn columns_are_read_down_however_the_file_draws_them() {
    let by_rows = |columns: [usize; 2]| (0..4).flat_map(move |row| columns.map(|column| (column, row)));
    let by_columns = |columns: [usize; 2]| columns.into_iter().flat_map(|column| (0..4).map(move |row| (column, row)));
    let orders: [Vec<_>; 5] = [
        by_rows([0, 1]).collect(),
        by_rows([1, 0]).collect(),
        by_rows([0, 1]).rev().collect(),
        by_columns([0, 1]).collect(),
        by_columns([1, 0]).collect(),
    ];
    for order in orders {
        for drop in [0.0, 3.0, 7.0] {
            let text = drawn(order.clone(), drop);
            let whole = [LEFT_COLUMN, RIGHT_COLUMN].concat().join(" ");
            assert_eq!(outcome(&text, &format!("the columns {whole}")), "exact", "{order:?} {drop}");
            check(&text, &[("the door and No such bargain", "miss"), ("was taken in. A carrier", "miss")]);
        }
    }
}

#[test]
fn three_columns_with_narrow_gutters_are_read_down() {
    let line = |column: usize, row: usize| format!("column {} has its own row {}", ['a', 'b', 'c'][column], row);
    let mut paper = Paper::new();
    for (row, column) in (0..9).flat_map(|row| (0..3).map(move |column| (row, column))) {
        paper = paper.put(50.0 + 168.0 * column as f32, TOP + PITCH * row as f32, SIZE, &line(column, row));
    }
    check(
        &bind([paper]),
        &[
            ("row 8 column b has its own row 0 column b", "exact"),
            ("b has its own row 8 column c", "exact"),
            ("row 3 column c has its own row 3", "miss"),
        ],
    );
}

#[test]
fn a_table_or_a_form_is_still_read_across() {
    let rows = |cells: [(&str, &str); 4], ruled: bool| {
        let mut paper = Paper::new();
        for (row, (first, second)) in cells.into_iter().enumerate() {
            let baseline = TOP + 18.0 * row as f32;
            paper = paper.put(72.0, baseline, SIZE, first).put(320.0, baseline, SIZE, second);
            paper.0.rules.extend(ruled.then(|| Rect::between((72.0, baseline + 4.0), (540.0, baseline + 4.5))));
        }
        bind([paper])
    };
    let ruled = rows(std::array::from_fn(|row| (LEFT_COLUMN[row], RIGHT_COLUMN[row])), true);
    check(&ruled, &[("the door and No such bargain", "exact")]);
    let short =
        rows([("Rent", RIGHT_COLUMN[0]), ("Term", RIGHT_COLUMN[1]), ("Use", RIGHT_COLUMN[2]), ("End", "")], false);
    check(&short, &[("Term No such bargain", "exact")]);
    let form = rows(std::array::from_fn(|row| ("What the sender says about it:", RIGHT_COLUMN[row])), false);
    check(&form, &[("about it: No such bargain", "exact")]);
}
