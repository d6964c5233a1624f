//! The visible time range, and how zooming and panning change it.

use schedlab_engine::Time;

/// The duration of the narrowest window, in microseconds.
const MIN_DURATION: Time = 20;
/// The most that one step can zoom out, which keeps the result from overflowing.
const MAX_ZOOM_FACTOR: f64 = 100.0;

/// A time range that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeWindow {
    pub start: Time,
    pub end: Time,
}

impl TimeWindow {
    /// The window that shows a whole run.
    pub fn from_run_end(run_end: Time) -> Self {
        Self { start: 0, end: run_end.max(MIN_DURATION) }
    }

    pub fn duration(self) -> Time {
        self.end - self.start
    }

    pub fn contains(self, time: Time) -> bool {
        (self.start..=self.end).contains(&time)
    }

    /// The time at `fraction` of the window, where 0 is its start and 1 its end.
    pub fn time_at(self, fraction: f64) -> Time {
        self.start + (fraction * self.duration() as f64).round() as Time
    }

    /// The inverse of [`Self::time_at`].
    pub fn fraction_at(self, time: Time) -> f64 {
        (time - self.start) as f64 / self.duration() as f64
    }

    /// Moves and shrinks the window until it lies inside the run.
    pub fn clamp_to_run(self, run_end: Time) -> Self {
        let max_end = Self::from_run_end(run_end).end;
        let duration = self.duration().clamp(MIN_DURATION, max_end);
        let start = self.start.clamp(0, max_end - duration);
        Self { start, end: start + duration }
    }

    /// Multiplies the duration by `factor`. The time at `anchor_fraction` keeps its position.
    pub fn zoom_by(self, factor: f64, anchor_fraction: f64) -> Self {
        let duration = (self.duration() as f64 * factor.min(MAX_ZOOM_FACTOR)).max(MIN_DURATION as f64);
        let start = self.time_at(anchor_fraction) - (anchor_fraction * duration) as Time;
        Self { start, end: start + duration as Time }
    }

    /// Moves the window later by `fraction` of its duration.
    pub fn pan_by(self, fraction: f64) -> Self {
        let start = self.time_at(fraction);
        Self { start, end: start + self.duration() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: TimeWindow = TimeWindow { start: 1000, end: 2000 };

    #[test]
    fn zooming_keeps_the_anchor_in_position() {
        assert_eq!(WINDOW.zoom_by(0.5, 0.2), TimeWindow { start: 1100, end: 1600 });
        assert_eq!(WINDOW.zoom_by(0.0, 0.0).duration(), MIN_DURATION);
    }

    #[test]
    fn clamping_moves_a_window_before_it_shrinks_it() {
        assert_eq!(WINDOW.clamp_to_run(1500), TimeWindow { start: 500, end: 1500 });
        assert_eq!(WINDOW.clamp_to_run(600), TimeWindow { start: 0, end: 600 });
        assert_eq!(WINDOW.pan_by(-3.0).clamp_to_run(5000), TimeWindow { start: 0, end: 1000 });
    }
}
