//! The workload in odem-rs, with tracing off: four server processes that read one channel.

use std::{cell::RefCell, collections::VecDeque, pin::pin};

use odem_rs::{prelude::*, rand_distr::Exp};

use crate::{ARRIVAL_RATE, SERVICE_RATE, WORKER_COUNT};

#[derive(Config, Default)]
#[time(f64)]
struct Model {
    rng_stream: RngStream,
}

#[odem_rs::main]
pub async fn simulate_waits(sim: &Sim<Model>, job_count: usize) -> Vec<f64> {
    let gap = Exp::new(ARRIVAL_RATE).expect("the rate is positive");
    let size = Exp::new(SERVICE_RATE).expect("the rate is positive");
    let waits = RefCell::new(Vec::with_capacity(job_count));
    let (arrivals, queue) = channel(VecDeque::<f64>::new());

    let serve = async || {
        let mut rng = sim.global().rng_stream.next_rng();
        while let Ok(arrival_time) = queue.recv().await {
            waits.borrow_mut().push(sim.now() - arrival_time);
            sim.advance(rng.sample(size)).await;
        }
    };
    let servers = pin!(Pool::with_capacity(WORKER_COUNT).with(Job::new));
    for _ in 0..WORKER_COUNT {
        servers.activate(sim, serve());
    }

    let mut rng = sim.global().rng_stream.next_rng();
    for _ in 0..job_count {
        arrivals.try_send(sim.now()).expect("the channel has no bound");
        sim.advance(rng.sample(gap)).await;
    }
    while waits.borrow().len() < job_count {
        sim.advance(1.0).await;
    }
    waits.take()
}
