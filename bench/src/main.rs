//! `schedlab-bench SIMULATOR` times one run of the scenario on its input, and prints what `measure.js` reads. The peers
//! know only M/M/4, and take just the number of jobs from the scenario.

mod with_odem;
mod with_schedlab;
mod with_simcore;

use std::time::Instant;

const WORKER_COUNT: usize = 4;
const ARRIVAL_RATE: f64 = 3.6;
const SERVICE_RATE: f64 = 1.0;

fn compute_mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let simulator = std::env::args().nth(1).ok_or("usage: schedlab-bench SIMULATOR < SCENARIO")?;
    let scenario = std::io::read_to_string(std::io::stdin())?;
    let job_count = schedlab_engine::Scenario::parse(&scenario)?.sources[0].count.unwrap_or(0) as usize;
    let started = Instant::now();
    let mean_wait = match simulator.as_str() {
        "simcore" => compute_mean(&with_simcore::simulate_waits(job_count)),
        "odem-rs" => compute_mean(&with_odem::simulate_waits(job_count)),
        "summary" => with_schedlab::run_without_trace(&scenario)?,
        "trace" => with_schedlab::run_with_trace(&scenario)?,
        "trace-size" => {
            let with_schedlab::TraceSize { event_count, byte_count } = with_schedlab::measure_trace(&scenario)?;
            println!(r#"{{"events": {event_count}, "traceBytes": {byte_count}}}"#);
            return Ok(());
        }
        _ => return Err(format!("there is no simulator named {simulator}").into()),
    };
    println!(r#"{{"seconds": {}, "meanWait": {mean_wait}}}"#, started.elapsed().as_secs_f64());
    Ok(())
}
