//! Data that only some settings need, stored apart so that the main records stay small.

use crate::ids::Id;
use std::marker::PhantomData;

/// A value for each id, which is `T::default()` until it is written. The table allocates on the first write.
pub(crate) struct SideTable<I, T> {
    values: Vec<T>,
    id_type: PhantomData<I>,
}

impl<I, T> Default for SideTable<I, T> {
    fn default() -> Self {
        Self { values: Vec::new(), id_type: PhantomData }
    }
}

impl<I: Id, T: Copy + Default> SideTable<I, T> {
    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get(&self, id: I) -> T {
        self.values.get(id.index()).copied().unwrap_or_default()
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn get_mut(&mut self, id: I) -> &mut T {
        if self.values.len() <= id.index() {
            self.grow_to(id);
        }
        &mut self.values[id.index()]
    }

    #[cold]
    fn grow_to(&mut self, id: I) {
        self.values.resize(id.index() + 1, T::default());
    }

    #[cfg_attr(feature = "fast", inline(always))]
    pub fn reset(&mut self, id: I) {
        if let Some(value) = self.values.get_mut(id.index()) {
            *value = T::default();
        }
    }

    /// Reserves space for `value_count` values, if the table is in use.
    pub fn reserve_total(&mut self, value_count: usize) {
        if !self.values.is_empty() {
            self.values.reserve_exact(value_count.saturating_sub(self.values.len()));
        }
    }
}
