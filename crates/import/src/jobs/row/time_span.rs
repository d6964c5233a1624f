//! The earliest and the latest instant of a table, which show whether its local times need a time zone.

use crate::jobs::locale::find_clock_change;
use crate::jobs::table::Cell;
use crate::text::truncate_text;
use schedlab_engine::{Problem, Time};

#[derive(Clone, Copy)]
pub struct TimeSpan<'a> {
    earliest: Time,
    latest: Time,
    latest_cell: Option<Cell<'a>>,
}

impl Default for TimeSpan<'_> {
    fn default() -> Self {
        Self { earliest: Time::MAX, latest: Time::MIN, latest_cell: None }
    }
}

impl<'a> TimeSpan<'a> {
    pub fn include(&mut self, time: Time, cell: Cell<'a>) {
        self.earliest = self.earliest.min(time);
        if time > self.latest {
            self.latest = time;
            self.latest_cell = Some(cell);
        }
    }

    /// Fails if the differences between these local times depend on their time zone.
    pub fn check_local_times(&self) -> Result<(), Problem> {
        let Some(cell) = self.latest_cell.filter(|_| self.earliest < self.latest) else { return Ok(()) };
        let Some(clock_change) = find_clock_change(self.earliest..=self.latest) else { return Ok(()) };
        let message = format!(
            "The times up to \"{}\" on line {} have no time zone, and span a clock change in some zones, such as \
             {clock_change}. Set the time zone, which is UTC if the log's clock does not change.",
            truncate_text(cell.text),
            cell.line_number
        );
        Err(Problem::new("time_zone", message))
    }
}
