//! `dispatch: "pool"`: a worker takes an attempt as soon as it is idle.

use super::Dispatcher;
use crate::simulator::{Mode, Simulator};
use crate::trace::Recorder;

pub(in crate::simulator) struct PoolDispatcher;

impl<M: Mode, R: Recorder> Dispatcher<M, R> for PoolDispatcher {
    #[cfg_attr(feature = "fast", inline(always))]
    fn dispatch(&mut self, simulator: &mut Simulator<M, R>) {
        loop {
            simulator.fill_idle_workers();
            if !simulator.try_preempt() {
                return;
            }
        }
    }
}
