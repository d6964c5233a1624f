//! The settings of polling workers.

use super::Distribution;
use crate::Time;
use crate::schema::*;

record! {
    Poll {
        /// How long a worker sleeps between polls.
        interval: Time = ("Poll interval", POSITIVE_DURATION, Required(r#""30s""#)),
        /// When each worker first wakes, within the first interval.
        first_wake: FirstWake = ("First wake", FirstWake::FIELD_TYPE, Default(r#""spread""#)),
        /// The maximum number of jobs that a worker claims in one poll.
        batch: u32 = ("Batch", integer_or_unlimited(1, MAX_COUNT), Default("1")),
        /// Whether the sleep begins at the claim or when the claimed jobs are finished.
        sleep_after: SleepAfter = ("Sleep after", SleepAfter::FIELD_TYPE, Default(r#""claim""#)),
        /// Makes each sleep up to this much longer or shorter. At most the interval.
        jitter: Time = ("Poll jitter", DURATION, Default("0")),
        /// Uniform jitter, or Gaussian jitter with the same standard deviation.
        jitter_shape: JitterShape = ("Jitter shape", JitterShape::FIELD_TYPE, Default(r#""uniform""#)),
        /// Whether every sleep has jitter, or only one that follows a wait for the lock.
        jitter_when: JitterWhen = ("Jitter when", JitterWhen::FIELD_TYPE, Default(r#""always""#)),
        /// How long a poll holds the shared lock.
        lock: Distribution = ("Lock held", Distribution::FIELD_TYPE, Default("0")),
        /// How long a poll holds the lock after waiting for it. Defaults to the usual lock time.
        lock_after_wait: Option<Distribution> = ("Lock held after a wait", Distribution::FIELD_TYPE, Optional(r#""20ms""#)),
    }
}

choice! {
    FirstWake {
        Spread = ("spread", "Evenly spread"),
        Together = ("together", "Together"),
        Random = ("random", "At random"),
    }
}

choice! {
    SleepAfter {
        Claim = ("claim", "The claim"),
        Work = ("work", "The work"),
    }
}

choice! {
    JitterShape {
        Uniform = ("uniform", "Flat"),
        Gaussian = ("gaussian", "Gaussian"),
    }
}

choice! {
    JitterWhen {
        Always = ("always", "Always"),
        Blocked = ("blocked", "After being blocked"),
    }
}
