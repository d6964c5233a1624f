//! The trace's polls, in the order in which they release the lock.

use super::Trace;
use super::column::{find_time_range, has_space, table};
use crate::time::Time;
use std::ops::Range;

/// One acquisition of the lock by a polling worker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Poll {
    pub worker: u32,
    /// When it requested the lock.
    pub wake_time: Time,
    pub lock_start: Time,
    pub lock_end: Time,
    /// How many jobs it claimed.
    pub claimed: u32,
}

table! {
    PollTable {
        worker: u32,
        wake_time: i64,
        lock_start: i64,
        lock_end: i64,
        claimed: u32,
        /// Empty, or the time of the first poll that was not kept.
        overflow_time: i64,
    }
}

impl PollTable {
    pub fn push(&mut self, poll: Poll) {
        if has_space(self.worker.len(), &mut self.overflow_time, poll.wake_time) {
            self.worker.push(poll.worker);
            self.wake_time.push(poll.wake_time);
            self.lock_start.push(poll.lock_start);
            self.lock_end.push(poll.lock_end);
            self.claimed.push(poll.claimed);
        }
    }

    pub fn get_overflow_time(&self) -> Option<Time> {
        self.overflow_time.first().copied()
    }
}

impl Trace {
    /// The indexes of the polls that release the lock from `from` to `to`, inclusive.
    pub fn find_polls_between(&self, from: Time, to: Time) -> Range<usize> {
        find_time_range(&self.polls.lock_end, from, to)
    }

    pub fn get_poll(&self, index: usize) -> Poll {
        let table = &self.polls;
        Poll {
            worker: table.worker[index],
            wake_time: table.wake_time[index],
            lock_start: table.lock_start[index],
            lock_end: table.lock_end[index],
            claimed: table.claimed[index],
        }
    }
}
