//! Points in simulated time, as a type of their own. A duration is a [`Time`].

use crate::limits;
use crate::time::{self, Time};
use std::ops::{Add, Sub};

/// Microseconds since the start of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(pub Time);

impl Instant {
    pub const START: Self = Self(0);
    /// The latest instant that a run may reach.
    pub const MAX: Self = Self(limits::MAX_TIME);
    /// The time of an event that is not scheduled.
    pub const NEVER: Self = Self(time::NEVER);
}

impl Add<Time> for Instant {
    type Output = Self;

    #[cfg_attr(feature = "fast", inline(always))]
    fn add(self, duration: Time) -> Self {
        Self(self.0 + duration)
    }
}

impl Sub for Instant {
    type Output = Time;

    #[cfg_attr(feature = "fast", inline(always))]
    fn sub(self, earlier: Self) -> Time {
        self.0 - earlier.0
    }
}
