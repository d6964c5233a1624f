//! Colors by role. The page's style sheet or the SVG's theme maps each role to a value.

use schedlab_engine::Run;

/// The number of distinct series colors, from the Okabe-Ito palette.
pub(crate) const SERIES_COUNT: usize = 7;
const FIRST_SERIES_INDEX: usize = 6;
/// A list of up to this many jobs gets a color for each job.
const MAX_INDIVIDUALLY_COLORED_JOBS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColorRole {
    Text,
    Muted,
    Background,
    Danger,
    White,
    Black,
    /// The color of a source, job or worker. Colors repeat after the seventh.
    Series(u32),
}

impl ColorRole {
    pub const PALETTE_SIZE: usize = FIRST_SERIES_INDEX + SERIES_COUNT;

    /// The index in a palette that lists the fixed roles in declaration order, then the series colors.
    pub fn palette_index(self) -> usize {
        match self {
            Self::Text => 0,
            Self::Muted => 1,
            Self::Background => 2,
            Self::Danger => 3,
            Self::White => 4,
            Self::Black => 5,
            Self::Series(series) => FIRST_SERIES_INDEX + series as usize % SERIES_COUNT,
        }
    }

    pub(crate) fn with_opacity(self, opacity: f64) -> Paint {
        Paint { color: self, opacity }
    }

    pub(crate) fn to_paint(self) -> Paint {
        self.with_opacity(1.0)
    }

    /// The text color that is legible on an opaque fill of this series color.
    pub(crate) fn get_contrasting_color(self) -> Self {
        // Blue, green and vermilion.
        const DARK_SERIES: [usize; 3] = [0, 2, 5];
        match self {
            Self::Series(series) if DARK_SERIES.contains(&(series as usize % SERIES_COUNT)) => Self::White,
            _ => Self::Black,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub color: ColorRole,
    pub opacity: f64,
}

/// Whether a color identifies a source. A single source gets a color for each job instead, if it is a short list or
/// the order interleaves its jobs.
pub fn is_colored_by_source(run: &Run) -> bool {
    let [source] = &run.scenario.sources[..] else { return true };
    let is_short_list = source.jobs.is_some() && run.trace.job_count() <= MAX_INDIVIDUALLY_COLORED_JOBS;
    !is_short_list && !run.scenario.order.interrupts_jobs()
}

pub fn get_job_color(run: &Run, job_id: u32) -> ColorRole {
    if is_colored_by_source(run) {
        ColorRole::Series(run.trace.get_source_index(job_id) as u32)
    } else {
        let job = run.trace.get_job(job_id);
        ColorRole::Series(job.position + job.copy)
    }
}
