//! Compares the feedback queue with the rules of `mlfq.py` from *Operating Systems: Three Easy Pieces*.

use crate::solution::format_decisions;
use crate::support::{generate_document, solve_document};
use schedlab_engine::Scenario;
use schedlab_engine::scenario::Order;
use schedlab_engine::time::{SECOND, Time};

/// Simulates one time unit at a time, and returns each job's completion time.
fn simulate_ticks(scenario: &Scenario) -> Vec<Time> {
    let levels = scenario.levels.as_ref().unwrap();
    let jobs = scenario.sources[0].jobs.as_ref().unwrap();
    let mut bursts: Vec<_> = jobs.iter().map(|job| job.bursts.clone().unwrap()).collect();
    let mut queues = vec![Vec::new(); levels.len()];
    let mut job_levels = vec![0; jobs.len()];
    let mut used_times = vec![0; jobs.len()];
    let mut entries: Vec<(Time, usize)> = jobs.iter().map(|job| job.at).zip(0..).collect();
    let mut completions = vec![0; jobs.len()];
    let mut now = 0;
    while completions.contains(&0) {
        if now % scenario.boost.unwrap() == 0 {
            let boosted_jobs: Vec<_> = queues[1..].iter_mut().rev().flat_map(std::mem::take).collect();
            queues[0].extend(boosted_jobs);
            job_levels.fill(0);
            used_times.fill(0);
        }
        for &(_, job) in entries.iter().filter(|&&(time, _)| time == now) {
            queues[job_levels[job]].push(job);
        }
        now += SECOND;
        let Some(level) = queues.iter().position(|queue| !queue.is_empty()) else { continue };
        let job = queues[level][0];
        bursts[job][0] -= SECOND;
        used_times[job] += SECOND;
        let is_quantum_expired = used_times[job] % levels[level].quantum == 0;
        if used_times[job] == levels[level].quantum * i64::from(levels[level].allotment) {
            job_levels[job] = (level + 1).min(levels.len() - 1);
            used_times[job] = 0;
        }
        match bursts[job][..] {
            [0] => completions[job] = now,
            [0, io_time, ..] => {
                entries.push((now + io_time, job));
                bursts[job].drain(..2);
            }
            _ if is_quantum_expired => queues[job_levels[job]].push(job),
            _ => continue,
        }
        queues[level].remove(0);
    }
    completions
}

#[test]
fn mlfq_matches_reference_simulator() {
    for seed in 0..2000 {
        let mut document = generate_document(seed, Order::Mlfq);
        document["ties"] = "finish_first".into();
        document["context_switch"] = 0.into();
        // `mlfq.py` has one duration for every I/O.
        for job in document["sources"][0]["jobs"].as_array_mut().unwrap() {
            if let Some(io_time) = job["bursts"].get_mut(1) {
                *io_time = 3.into();
            }
        }
        let solution = solve_document(&document);
        let completions: Vec<_> = solution.jobs.iter().map(|job| job.completion).collect();
        assert_eq!(
            completions,
            simulate_ticks(&solution.run.scenario),
            "seed {seed}\n{:#?}",
            format_decisions(&solution)
        );
    }
}
