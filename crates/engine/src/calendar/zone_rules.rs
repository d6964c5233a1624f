//! The time zones that a run has available, by name.

use super::Zone;
use crate::vec_map::VecMap;

/// The rules of some time zones. UTC is always included.
///
/// A program that fills this from [`Zone::from_json`] does not link the time zone database.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneRules(VecMap<String, Zone>);

impl Default for ZoneRules {
    fn default() -> Self {
        Self(VecMap::from_iter([("UTC".into(), Zone::utc())]))
    }
}

impl ZoneRules {
    pub fn get(&self, name: &str) -> Option<&Zone> {
        self.0.get(name)
    }

    pub fn insert(&mut self, name: &str, zone: Zone) {
        self.0.insert(name.into(), zone);
    }
}
