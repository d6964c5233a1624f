//! Containers that are indexed by the simulator's ids. They know nothing about scheduling.

mod arena;
mod bit_set;
mod side_table;
mod tournament;

pub(crate) use arena::{Arena, Handle, Record};
pub(crate) use bit_set::BitSet;
pub(crate) use side_table::SideTable;
pub(crate) use tournament::Tournament;
