//! Exact statistics of millions of durations.

use super::Statistics;
use crate::time::{SECOND, Time, to_seconds};

const CHUNK_SIZE: usize = 1 << 14;
/// Buckets are about 1% wide: 64 powers of two, each in 128 parts.
const BUCKET_COUNT: usize = 64 << 7;
/// Below this many samples, the histogram costs more than it saves.
const MIN_HISTOGRAM_SAMPLES: usize = 1024;

/// A multiset of durations. Most are 0 or are below 71 minutes, and those take less memory.
#[derive(Default)]
pub(super) struct Samples {
    zero_count: usize,
    short: Vec<u32>,
    /// In chunks, because wasm memory would keep every earlier copy of one doubling vector.
    long: Vec<Vec<Time>>,
}

impl Samples {
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn push(&mut self, time: Time) {
        match u32::try_from(time) {
            Ok(short) => self.short.push(short),
            Err(_) => self.push_long(time),
        }
    }

    /// Like [`Samples::push`], but a 0 is only counted.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn push_often_zero(&mut self, time: Time) {
        self.push(time);
        // This has no branch, because the processor cannot predict whether a job waits.
        self.short.truncate(self.short.len() - usize::from(time == 0));
        self.zero_count += usize::from(time == 0);
    }

    #[inline(never)]
    fn push_long(&mut self, time: Time) {
        match self.long.last_mut() {
            Some(chunk) if chunk.len() < CHUNK_SIZE => chunk.push(time),
            _ => self.long.push(vec![time]),
        }
    }

    pub fn len(&self) -> usize {
        self.zero_count + self.short.len() + self.long.iter().map(Vec::len).sum::<usize>()
    }

    fn compute_sum(&self) -> u128 {
        let short_sum: u64 = self.short.iter().map(|&time| u64::from(time)).sum();
        u128::from(short_sum) + self.long.iter().flatten().map(|&time| time as u128).sum::<u128>()
    }
}

/// Visits every sample that is stored, which excludes the zeros that were only counted.
#[cfg_attr(feature = "fast", inline(always))]
fn for_each_stored(sets: &[&Samples], mut visit: impl FnMut(Time)) {
    for set in sets {
        set.short.iter().for_each(|&time| visit(time.into()));
        set.long.iter().flatten().for_each(|&time| visit(time));
    }
}

/// The statistics of the union of `sets`, or `None` if that is empty.
pub(super) fn compute_statistics(sets: &[&Samples]) -> Option<Statistics> {
    let count: usize = sets.iter().map(|set| set.len()).sum();
    if count == 0 {
        return None;
    }
    let zero_count: usize = sets.iter().map(|set| set.zero_count).sum();
    let sum: u128 = sets.iter().map(|set| set.compute_sum()).sum();
    // A rank that falls among the counted zeros is `None`. Any other is an index into the sorted stored samples.
    let ranks = [50, 95, 99, 100].map(|percent| ((count * percent).div_ceil(100) - 1).checked_sub(zero_count));
    let (mut candidates, ranks) = collect_candidates(sets, count - zero_count, ranks);
    let [p50, p95, p99, max] =
        ranks.map(|rank| to_seconds(rank.map_or(0, |rank| *candidates.select_nth_unstable(rank).1)));
    Some(Statistics { mean: sum as f64 / count as f64 / SECOND as f64, p50, p95, p99, max })
}

/// Copies the stored samples that can have one of `ranks`, and returns the corresponding ranks within that copy.
///
/// A histogram narrows them down to a few percent, so that a long run does not copy and partition all of its samples.
fn collect_candidates(
    sets: &[&Samples],
    stored_count: usize,
    ranks: [Option<usize>; 4],
) -> (Vec<Time>, [Option<usize>; 4]) {
    if stored_count < MIN_HISTOGRAM_SAMPLES {
        let mut candidates = Vec::with_capacity(stored_count);
        for_each_stored(sets, |time| candidates.push(time));
        return (candidates, ranks);
    }
    let mut histogram = [0_u32; BUCKET_COUNT];
    for_each_stored(sets, |time| histogram[get_bucket(time)] += 1);
    let mut is_bucket_selected = [false; BUCKET_COUNT];
    let mut candidate_ranks = [None; 4];
    let (mut bucket_start, mut candidate_count) = (0, 0);
    for (bucket, &size) in histogram.iter().enumerate() {
        let bucket_end = bucket_start + size as usize;
        for (rank, candidate_rank) in ranks.iter().zip(&mut candidate_ranks) {
            if let Some(rank) = rank.filter(|rank| (bucket_start..bucket_end).contains(rank)) {
                *candidate_rank = Some(candidate_count + rank - bucket_start);
                is_bucket_selected[bucket] = true;
            }
        }
        candidate_count += if is_bucket_selected[bucket] { size as usize } else { 0 };
        bucket_start = bucket_end;
    }
    let mut candidates = Vec::with_capacity(candidate_count);
    for_each_stored(sets, |time| {
        if is_bucket_selected[get_bucket(time)] {
            candidates.push(time);
        }
    });
    (candidates, candidate_ranks)
}

/// The low six bits of a float's exponent, and the first seven of its fraction. The factor of 4 keeps 1 above 0.
#[cfg_attr(feature = "fast", inline(always))]
fn get_bucket(time: Time) -> usize {
    (((4 * time) as f64).to_bits() >> 45) as usize % BUCKET_COUNT
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    #[test]
    fn percentiles_match_sorting() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let cases =
            [(1, 1_000, 1), (9, 1, 1), (999, 1 << 20, 1), (50_000, 3, 1), (50_000, 1 << 34, 1), (50_000, 8, 1 << 27)];
        for (count, value_count, step) in cases {
            let mut times: Vec<Time> = (0..count).map(|_| rng.random_range(0..value_count) * step).collect();
            let mut sets = [Samples::default(), Samples::default()];
            times.iter().step_by(2).for_each(|&time| sets[0].push_often_zero(time));
            times.iter().skip(1).step_by(2).for_each(|&time| sets[1].push(time));
            times.sort();
            let expected =
                [0.5, 0.95, 0.99, 1.0].map(|p| to_seconds(times[(p * f64::from(count) - 1e-9).ceil() as usize - 1]));
            let actual = compute_statistics(&[&sets[0], &sets[1]]).unwrap();
            assert_eq!([actual.p50, actual.p95, actual.p99, actual.max], expected);
        }
    }
}
