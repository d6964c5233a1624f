//! The next event of each worker, poller or source instance.

use crate::collections::Tournament;
use crate::ids::Id;
use crate::instant::Instant;

/// Holds at most one event for each id. Events at the same time come in the order of their ids.
pub(super) struct EventQueue<I> {
    times: Tournament<I>,
}

impl<I> Default for EventQueue<I> {
    fn default() -> Self {
        Self { times: Tournament::default() }
    }
}

impl<I: Id> EventQueue<I> {
    /// Replaces the id's event. [`Instant::NEVER`] removes it.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn schedule(&mut self, id: I, time: Instant) {
        if time <= Instant::MAX {
            self.times.set(id, time.0);
        } else {
            self.schedule_beyond_limit(id, time);
        }
    }

    #[inline(never)]
    fn schedule_beyond_limit(&mut self, id: I, time: Instant) {
        if time < Instant::NEVER { self.times.set(id, time.0) } else { self.times.remove(id) }
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn cancel(&mut self, id: I) {
        self.times.remove(id);
    }

    /// The id of the first event, if that is at or before `now`. The event stays in the queue.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn peek_due(&self, now: Instant) -> Option<I> {
        (self.get_next_time_bound() <= now).then(|| self.times.get_min_id())
    }

    /// [`Instant::NEVER`] if the queue is empty.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get_next_time(&self) -> Instant {
        self.times.peek().map_or(Instant::NEVER, |(_, time)| Instant(time))
    }

    /// Like [`EventQueue::get_next_time`], but an empty queue gives any time after [`Instant::MAX`]. It has no branch.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get_next_time_bound(&self) -> Instant {
        const { assert!(Tournament::<I>::MAX_KEY > Instant::MAX.0) };
        Instant(self.times.get_min_key())
    }
}
