//! Detects the order of day, month and year from all the dates of a table.

use crate::jobs::Column;
use crate::jobs::cell::{DateOrder, Timestamp};
use crate::jobs::table::{Cell, Table};
use crate::text::truncate_text;
use schedlab_engine::{Problem, Time};

/// A cell's time in each of [`DateOrder::ALL`], if it is valid in that order.
type Readings = [Option<Time>; 3];

/// Compares two orders, given as indices into [`DateOrder::ALL`], over the cells that are valid in both.
struct OrderPair<'a> {
    indices: [usize; 2],
    /// The difference between the two readings of the first cell.
    first_difference: Option<Time>,
    differences_vary: bool,
    /// The first cell whose readings differ.
    example: Option<Cell<'a>>,
}

impl<'a> OrderPair<'a> {
    fn new(indices: [usize; 2]) -> Self {
        Self { indices, first_difference: None, differences_vary: false, example: None }
    }

    fn add_cell(&mut self, cell: Cell<'a>, readings: Readings) {
        let [Some(first), Some(second)] = self.indices.map(|index| readings[index]) else { return };
        if first != second {
            self.example.get_or_insert(cell);
        }
        self.differences_vary |= *self.first_difference.get_or_insert(first - second) != first - second;
    }
}

/// Returns `None` if no date depends on the order. Unless `needs_exact_dates`, only the time between rows matters, so
/// orders that differ by the same amount in every row are equivalent.
pub fn detect_date_order(
    table: &Table,
    columns: &[Column],
    needs_exact_dates: bool,
    notes: &mut Vec<String>,
) -> Result<Option<DateOrder>, Problem> {
    let mut is_possible = [true; 3];
    let mut pairs = [[0, 1], [0, 2], [1, 2]].map(OrderPair::new);
    let mut has_explicit_dates = false;
    let timestamp_columns = columns.iter().filter(|column| column.holds_timestamps());
    for cell in timestamp_columns.flat_map(|column| table.iter_column(column.index)) {
        // Most logs put a four-digit year first, and this check avoids parsing them twice.
        if cell.text.as_bytes().get(..4).is_some_and(|year| year.iter().all(u8::is_ascii_digit)) {
            has_explicit_dates = true;
            continue;
        }
        let Some(readings) = get_readings(cell.text, is_possible) else { continue };
        is_possible = readings.map(|reading| reading.is_some());
        if is_possible.iter().filter(|&&is_possible| is_possible).count() == 1 {
            let order = get_first_order(is_possible);
            notes.push(format!("Dates have the {} first, as {} shows.", get_first_part(order), describe_cell(cell)));
            return Ok(Some(order));
        }
        pairs.iter_mut().for_each(|pair| pair.add_cell(cell, readings));
    }

    for pair in pairs.iter().filter(|pair| pair.indices.iter().all(|&index| is_possible[index])) {
        if let Some(cell) = pair.example
            && (pair.differences_vary || has_explicit_dates || needs_exact_dates)
        {
            let [second, first] = pair.indices.map(|index| get_first_part(DateOrder::ALL[index]));
            let message =
                format!("{} could have the {first} or the {second} first. Choose which.", describe_cell(cell));
            return Err(Problem::new("date_order", message));
        }
    }
    Ok(pairs.iter().any(|pair| pair.first_difference.is_some()).then(|| get_first_order(is_possible)))
}

/// `None` if `text` does not depend on the order, or is invalid in every order that is still possible.
fn get_readings(text: &str, is_possible: [bool; 3]) -> Option<Readings> {
    let timestamp = Timestamp::parse(text).filter(Timestamp::needs_date_order)?;
    let readings: Readings = std::array::from_fn(|index| {
        let order = DateOrder::ALL[index];
        (is_possible[index] && timestamp.allows_order(order)).then(|| timestamp.to_micros(Some(order)))?
    });
    readings.iter().any(Option::is_some).then_some(readings)
}

fn get_first_order(is_possible: [bool; 3]) -> DateOrder {
    DateOrder::ALL[is_possible.iter().position(|&is_possible| is_possible).expect("one order remains possible")]
}

fn get_first_part(order: DateOrder) -> &'static str {
    match order {
        DateOrder::DayFirst => "day",
        DateOrder::MonthFirst => "month",
        DateOrder::YearFirst => "year",
    }
}

fn describe_cell(cell: Cell) -> String {
    format!("\"{}\" on line {}", truncate_text(cell.text), cell.line_number)
}
