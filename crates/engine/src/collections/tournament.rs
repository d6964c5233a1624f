//! A priority queue with at most one key for each id, as a tournament tree.
//!
//! Unlike a binary heap, it changes or removes an id's key in place, with no stale entries and no branches on the keys.
//! Equal keys go to the lowest id.

use crate::ids::Id;
use std::marker::PhantomData;

/// A node is one word: the key, followed by this many bits of an index within one [`Tree`].
const INDEX_BITS: u32 = 12;
const TREE_CAPACITY: u32 = 1 << INDEX_BITS;
/// The key of an id that is not in the queue.
const ABSENT: i64 = (u64::MAX >> INDEX_BITS) as i64;

pub(crate) struct Tournament<I> {
    min: Entry,
    /// Over the ids while they fit in one tree, and over `subtrees` after that.
    root: Tree,
    subtrees: Vec<Tree>,
    /// Ids below this are leaves of `root`.
    root_id_count: u32,
    id_type: PhantomData<I>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: i64,
    index: u32,
}

impl<I> Default for Tournament<I> {
    fn default() -> Self {
        let min = Entry { key: ABSENT, index: 0 };
        Self { min, root: Tree::default(), subtrees: Vec::new(), root_id_count: 0, id_type: PhantomData }
    }
}

impl<I: Id> Tournament<I> {
    /// Greater keys are stored as this one. As microseconds, it is 142 years.
    pub const MAX_KEY: i64 = ABSENT - 1;

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn peek(&self) -> Option<(I, i64)> {
        (self.min.key != ABSENT).then_some((self.get_min_id(), self.min.key))
    }

    /// The minimum key, or a value above [`Self::MAX_KEY`] if the queue is empty.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get_min_key(&self) -> i64 {
        self.min.key
    }

    /// The id that has the minimum key. It is arbitrary if the queue is empty.
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get_min_id(&self) -> I {
        I::from_index(self.min.index as usize)
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn set(&mut self, id: I, key: i64) {
        debug_assert!(key >= 0, "key {key} is negative");
        self.store(id.index() as u32, key.min(Self::MAX_KEY));
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn remove(&mut self, id: I) {
        self.store(id.index() as u32, ABSENT);
    }

    #[cfg_attr(feature = "fast", inline(always))]
    fn store(&mut self, index: u32, key: i64) {
        if index < self.root_id_count {
            self.min = self.root.set(index, key);
        } else {
            self.store_outside_root(index, key);
        }
    }

    #[cold]
    fn store_outside_root(&mut self, index: u32, key: i64) {
        if self.subtrees.is_empty() {
            if index < TREE_CAPACITY {
                self.min = self.root.grow_and_set(index, key);
                self.root_id_count = self.root.leaf_count;
                return;
            }
            self.subtrees.push(std::mem::take(&mut self.root));
            self.root.grow_and_set(0, self.min.key);
            self.root_id_count = 0;
        }
        let subtree_index = index / TREE_CAPACITY;
        self.subtrees.resize_with(self.subtrees.len().max(subtree_index as usize + 1), Tree::default);
        let subtree_min = self.subtrees[subtree_index as usize].grow_and_set(index % TREE_CAPACITY, key);
        let root_min = self.root.grow_and_set(subtree_index, subtree_min.key);
        let offset = self.subtrees.get(root_min.index as usize).map_or(0, |subtree| subtree.get_min().index);
        self.min = Entry { key: root_min.key, index: root_min.index * TREE_CAPACITY + offset };
    }
}

/// A binary tree in heap layout, with its leaves in the second half. Each node is the minimum of its children.
struct Tree {
    /// Nodes 4 to 7. They are compared all at once, so nodes 1 to 3 are not stored.
    top_nodes: [u64; 4],
    /// Nodes from 8 on, at their own indexes.
    nodes: Vec<u64>,
    leaf_count: u32,
}

impl Default for Tree {
    fn default() -> Self {
        Self::new(4)
    }
}

impl Tree {
    fn new(leaf_count: u32) -> Self {
        Self { top_nodes: [u64::MAX; 4], nodes: vec![u64::MAX; 2 * leaf_count as usize], leaf_count }
    }

    fn get_min(&self) -> Entry {
        let [a, b, c, d] = self.top_nodes;
        unpack_node(a.min(b).min(c.min(d)))
    }

    /// Returns the new minimum.
    #[cfg_attr(feature = "fast", inline(always))]
    fn set(&mut self, index: u32, key: i64) -> Entry {
        let mut node_index = (self.leaf_count + index) as usize;
        let mut min_node = (key as u64) << INDEX_BITS | u64::from(index);
        while node_index >= 8 {
            let sibling = self.nodes[node_index ^ 1];
            self.nodes[node_index] = min_node;
            min_node = min_node.min(sibling);
            node_index /= 2;
        }
        let (top_nodes, top_index) = (&mut self.top_nodes, node_index % 4);
        let other_min = top_nodes[top_index ^ 1].min(top_nodes[top_index ^ 2]).min(top_nodes[top_index ^ 3]);
        top_nodes[top_index] = min_node;
        unpack_node(min_node.min(other_min))
    }

    #[inline(never)]
    fn grow_and_set(&mut self, index: u32, key: i64) -> Entry {
        if index >= self.leaf_count {
            let old = std::mem::replace(self, Self::new((index + 1).next_power_of_two()));
            let leaves = if old.leaf_count == 4 { &old.top_nodes } else { &old.nodes[old.leaf_count as usize..] };
            for (leaf_index, &leaf) in (0..).zip(leaves) {
                self.grow_and_set(leaf_index, unpack_node(leaf).key);
            }
        }
        self.set(index, key)
    }
}

#[cfg_attr(feature = "fast", inline(always))]
fn unpack_node(node: u64) -> Entry {
    Entry { key: (node >> INDEX_BITS) as i64, index: node as u32 % TREE_CAPACITY }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::WorkerId;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    use std::collections::{BTreeMap, BTreeSet};

    #[test]
    fn minimum_matches_btree_set() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for (id_count, key_count) in [(1, 9), (5, 3), (20_000, 50), (20_000, Tournament::<WorkerId>::MAX_KEY)] {
            let (mut actual, mut expected, mut keys) = (Tournament::default(), BTreeSet::new(), BTreeMap::new());
            for step in 0..20_000 {
                if rng.random_bool(0.4)
                    && let Some((_, id)) = expected.pop_first()
                {
                    keys.remove(&id);
                    actual.remove(id);
                } else {
                    let id = WorkerId(rng.random_range(0..=id_count * step / 20_000));
                    let key = rng.random_range(0..key_count);
                    if let Some(old_key) = keys.insert(id, key) {
                        expected.remove(&(old_key, id));
                    }
                    expected.insert((key, id));
                    actual.set(id, key);
                }
                assert_eq!(actual.peek(), expected.first().map(|&(key, id)| (id, key)));
            }
        }
    }

    #[test]
    fn key_above_maximum_is_clamped_and_not_absent() {
        let mut tournament = Tournament::default();
        tournament.set(WorkerId(9_000), i64::MAX);
        assert_eq!(tournament.peek(), Some((WorkerId(9_000), Tournament::<WorkerId>::MAX_KEY)));
        tournament.remove(WorkerId(9_000));
        assert_eq!(tournament.peek(), None);
    }
}
