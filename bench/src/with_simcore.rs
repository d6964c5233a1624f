//! The workload in simcore, with callbacks: one component that sends events to itself.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use rand_distr::Exp;
use serde::Serialize;
use simcore::{Event, EventHandler, Simulation, SimulationContext, cast};

use crate::{ARRIVAL_RATE, SERVICE_RATE, WORKER_COUNT};

#[derive(Clone, Serialize)]
struct Arrival {}

#[derive(Clone, Serialize)]
struct Departure {}

struct Pool {
    context: SimulationContext,
    gap: Exp<f64>,
    size: Exp<f64>,
    remaining_arrival_count: usize,
    idle_worker_count: usize,
    arrival_times: VecDeque<f64>,
    waits: Vec<f64>,
}

impl EventHandler for Pool {
    fn on(&mut self, event: Event) {
        cast!(match event.data {
            Arrival {} => {
                self.arrival_times.push_back(self.context.time());
                self.remaining_arrival_count -= 1;
                if self.remaining_arrival_count > 0 {
                    // Arrivals come in time order, which lets them skip simcore's heap.
                    self.context.emit_ordered_self(Arrival {}, self.context.sample_from_distribution(&self.gap));
                }
            }
            Departure {} => {
                self.idle_worker_count += 1;
            }
        });
        if self.idle_worker_count > 0
            && let Some(arrival_time) = self.arrival_times.pop_front()
        {
            self.idle_worker_count -= 1;
            self.waits.push(self.context.time() - arrival_time);
            self.context.emit_self(Departure {}, self.context.sample_from_distribution(&self.size));
        }
    }
}

pub fn simulate_waits(job_count: usize) -> Vec<f64> {
    let mut simulation = Simulation::new(1);
    let context = simulation.create_context("pool");
    context.emit_self_now(Arrival {});
    let pool = Rc::new(RefCell::new(Pool {
        context,
        gap: Exp::new(ARRIVAL_RATE).expect("the rate is positive"),
        size: Exp::new(SERVICE_RATE).expect("the rate is positive"),
        remaining_arrival_count: job_count,
        idle_worker_count: WORKER_COUNT,
        arrival_times: VecDeque::new(),
        waits: Vec::with_capacity(job_count),
    }));
    simulation.add_handler("pool", pool.clone());
    simulation.step_until_no_events();
    std::mem::take(&mut pool.borrow_mut().waits)
}
