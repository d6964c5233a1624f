//! How jobs end.

use serde::{Deserialize, Serialize};
use std::ops::Index;

/// How a job ended, or its state at the end of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    Failed,
    TimedOut,
    Rejected,
    Cancelled,
    Skipped,
    Expired,
    Missed,
    Running,
    Waiting,
}

impl Outcome {
    pub const ALL: [Self; 10] = {
        use Outcome::*;
        [Done, Failed, TimedOut, Rejected, Cancelled, Skipped, Expired, Missed, Running, Waiting]
    };

    /// The outcome's name in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::TimedOut => "timed_out",
            Self::Rejected => "rejected",
            Self::Cancelled => "cancelled",
            Self::Skipped => "skipped",
            Self::Expired => "expired",
            Self::Missed => "missed",
            Self::Running => "running",
            Self::Waiting => "waiting",
        }
    }

    /// The outcome's name in text for people.
    pub fn label(self) -> &'static str {
        if self == Self::TimedOut { "timed out" } else { self.name() }
    }

    /// Whether the job ended without being done.
    pub fn is_lost(self) -> bool {
        !matches!(self, Self::Done | Self::Running | Self::Waiting)
    }
}

/// A count for each [`Outcome`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OutcomeCounts(pub [u32; Outcome::ALL.len()]);

impl Index<Outcome> for OutcomeCounts {
    type Output = u32;

    fn index(&self, outcome: Outcome) -> &u32 {
        &self.0[outcome as usize]
    }
}

impl OutcomeCounts {
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The jobs that ended without being done.
    pub fn count_lost(&self) -> u32 {
        Outcome::ALL.into_iter().filter(|outcome| outcome.is_lost()).map(|outcome| self[outcome]).sum()
    }
}
