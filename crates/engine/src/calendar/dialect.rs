//! The rules on which cron implementations differ.

use crate::schema::choice;

choice! {
    /// What happens to a trigger whose local time a daylight-saving transition skips.
    DstGap {
        Run = ("run", "Run at the gap's end"),
        Skip = ("skip", "Skip"),
        /// 02:30 runs at 03:30.
        Shift = ("shift", "Run as much later as the gap"),
        /// Only the first skipped time is shifted, even for a wildcard expression. No trigger fires until it has.
        ShiftFirst = ("shift_first", "Run the first one later, wildcards too"),
    }
}

choice! {
    /// What happens to a trigger whose local time a daylight-saving transition repeats.
    DstRepeat {
        Once = ("once", "Run once"),
        Twice = ("twice", "Run twice"),
        /// Even for an expression whose minute or hour starts with `*`.
        AlwaysOnce = ("always_once", "Run once, wildcards too"),
        /// An expression that matches every hour runs at both occurrences.
        Second = ("second", "Run the second time"),
        AlwaysSecond = ("always_second", "Run the second time, hourly ones too"),
    }
}

choice! {
    /// How the day-of-month and weekday fields combine.
    CronDays {
        Crontab = ("crontab", "Either, or both if one starts with *"),
        Either = ("either", "Either, even with */2"),
        Both = ("both", "Both"),
    }
}

choice! {
    /// The day that weekday 0 denotes.
    WeekdayZero {
        Sunday = ("sunday", "Sunday"),
        Monday = ("monday", "Monday"),
    }
}
