//! A priority queue that sorts lazily: a quicksort that finishes only its lowest partition (a "quickheap").
//!
//! It reads memory sequentially and has few branches. With a million queued jobs, a run is two to three times as fast
//! as with `BinaryHeap` or a 4-ary heap. The targets for overloaded queues and for refusing a long lottery need that.

use super::Rank;
use super::queue::QueueEntry;

/// A partition of up to this many entries is sorted rather than split.
const MAX_SORTED_LEN: usize = 12;
/// A partition is split when it reaches this length, because wasm memory keeps every earlier copy of a doubling vector.
const MAX_PARTITION_LEN: usize = if cfg!(test) { 1 << 9 } else { 1 << 18 };
/// A partition that is still longer than this after a split returns its unused memory.
const MIN_SHRUNK_LEN: usize = 1 << 12;
const MAX_UPCOMING: usize = 96;

#[derive(Clone, Copy)]
pub(super) struct RankedEntry {
    pub rank: Rank,
    pub entry: QueueEntry,
}

impl RankedEntry {
    /// It has no branch, because the processor cannot predict the result.
    #[cfg_attr(feature = "fast", inline(always))]
    fn is_before(&self, other: &Self, wins_ties: bool) -> bool {
        let (rank, other) = (self.rank, other.rank);
        (rank.key < other.key) | (rank.key == other.key) & (rank.tie_break - i64::from(wins_ties) < other.tie_break)
    }
}

#[derive(Default)]
pub(super) struct QuickHeap {
    /// The lowest entries, in descending order. It is empty only if the heap is.
    front: Vec<RankedEntry>,
    /// The other entries, in descending order of partitions.
    partitions: Vec<Partition>,
    /// An empty vector whose allocation is reused.
    spare: Vec<RankedEntry>,
}

struct Partition {
    min: RankedEntry,
    /// Unsorted.
    others: Vec<RankedEntry>,
}

impl QuickHeap {
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn peek(&self) -> Option<RankedEntry> {
        self.front.last().copied()
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn pop(&mut self) -> Option<RankedEntry> {
        let first = self.front.pop();
        if self.front.is_empty() && !self.partitions.is_empty() {
            self.refill_front();
        }
        first
    }

    pub fn push(&mut self, entry: RankedEntry) {
        if self.partitions.last().is_some_and(|lowest| !entry.is_before(&lowest.min, false)) {
            let index = self.partitions.partition_point(|partition| entry.is_before(&partition.min, false));
            self.partitions[index].others.push(entry);
            if self.partitions[index].others.len() == MAX_PARTITION_LEN {
                self.split_partition(index);
            }
        } else if self.partitions.is_empty()
            && self.front.len() > MAX_SORTED_LEN / 2
            && self.front[0].is_before(&entry, true)
        {
            // Entries that arrive in ascending order would each have to pass the whole front.
            self.partitions.push(Partition { min: entry, others: std::mem::take(&mut self.spare) });
        } else {
            self.insert_into_front(entry);
            if self.front.len() > 2 * MAX_SORTED_LEN {
                let lower = self.front.split_off(MAX_SORTED_LEN);
                let mut others = std::mem::replace(&mut self.front, lower);
                self.partitions.extend(others.pop().map(|min| Partition { min, others }));
            }
        }
    }

    /// Some of the entries that will be popped soon, in no particular order.
    pub fn iter_upcoming(&self) -> impl Iterator<Item = QueueEntry> {
        let short_partitions =
            self.partitions.iter().rev().take_while(|partition| partition.others.len() < MAX_UPCOMING);
        let partitioned = short_partitions.flat_map(|partition| partition.others.iter().chain([&partition.min]));
        self.front.iter().chain(partitioned).take(MAX_UPCOMING).map(|ranked| ranked.entry)
    }

    pub fn retain(&mut self, is_kept: impl Fn(QueueEntry) -> bool) {
        let mut old = std::mem::take(self);
        while let Some(ranked) = old.pop() {
            if is_kept(ranked.entry) {
                self.push(ranked);
            }
        }
    }

    #[cold]
    fn split_partition(&mut self, index: usize) {
        let upper = &mut self.partitions[index];
        let (pivot, others) = split_at_pivot(&mut upper.others, Vec::new());
        let lower = Partition { min: std::mem::replace(&mut upper.min, pivot), others };
        self.partitions.insert(index + 1, lower);
    }

    #[inline(never)]
    fn refill_front(&mut self) {
        let Some(Partition { min, mut others }) = self.partitions.pop() else { return };
        while others.len() > MAX_SORTED_LEN {
            let (pivot, lower) = split_at_pivot(&mut others, std::mem::take(&mut self.spare));
            self.partitions.push(Partition { min: pivot, others: std::mem::replace(&mut others, lower) });
        }
        while let Some(entry) = others.pop() {
            self.insert_into_front(entry);
        }
        self.front.push(min);
        self.spare = others;
    }

    #[cfg_attr(feature = "fast", inline(always))]
    fn insert_into_front(&mut self, entry: RankedEntry) {
        self.front.push(entry);
        let front = &mut self.front[..];
        let mut index = front.len() - 1;
        while index > 0 && front[index - 1].is_before(&entry, false) {
            front[index] = front[index - 1];
            index -= 1;
        }
        front[index] = entry;
    }
}

/// Removes a median-of-three pivot from `entries`, and moves the entries below it to the empty vector `lower`.
fn split_at_pivot(entries: &mut Vec<RankedEntry>, mut lower: Vec<RankedEntry>) -> (RankedEntry, Vec<RankedEntry>) {
    let [a, b, c] = [1, 2, 3].map(|quarters| entries.len() / 4 * quarters);
    let is_before = |index: usize, other_index: usize| entries[index].is_before(&entries[other_index], false);
    let pivot_index = match is_before(a, b) {
        is_ascending if is_ascending == is_before(b, c) => b,
        is_ascending if is_ascending == is_before(a, c) => c,
        _ => a,
    };
    let pivot = entries.swap_remove(pivot_index);
    let (slice, mut upper_len) = (&mut entries[..], 0);
    for index in 0..slice.len() {
        let entry = slice[index];
        slice.swap(index, upper_len);
        // Equal entries alternate between the sides, so that many of them still split evenly.
        upper_len += usize::from(pivot.is_before(&entry, index % 2 == 0));
    }
    lower.extend_from_slice(&entries[upper_len..]);
    entries.truncate(upper_len);
    if upper_len > MIN_SHRUNK_LEN {
        entries.shrink_to_fit();
    }
    (pivot, lower)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::{AttemptSlot, Id};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    #[test]
    fn order_matches_binary_heap() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (key_count, key_drift) in [(1, 0), (5, 0), (1_000_000_000, 0), (300, 1), (300, -1)] {
            let (mut actual, mut expected) = (QuickHeap::default(), BinaryHeap::new());
            for step in 0..20_000_i64 {
                if rng.random_bool(if step % 8_000 < 4_000 { 0.8 } else { 0.2 }) {
                    let key = rng.random_range(0..key_count) + key_drift * step;
                    let rank = Rank { key, tie_break: rng.random_range(0..3) };
                    let entry = QueueEntry::untracked(AttemptSlot::from_index(rank.tie_break as usize));
                    actual.push(RankedEntry { rank, entry });
                    expected.push(Reverse(rank));
                } else {
                    assert_eq!(actual.pop().map(|ranked| Reverse(ranked.rank)), expected.pop());
                }
                if step % 3_000 == 0 {
                    actual.retain(|entry| entry.attempt.index() > 0);
                    expected.retain(|Reverse(rank)| rank.tie_break > 0);
                }
            }
        }
    }
}
