//! The time zones that a scenario uses, and its calendar.

use super::Scenario;
use crate::Problems;
use crate::calendar::{Calendar, LocalTime, Zone, ZoneRules};
use crate::text::quote;
use std::collections::HashMap;

/// A time zone, and the first field that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneReference {
    pub name: String,
    pub path: String,
}

impl ZoneReference {
    /// Moves the problems with this zone's name to its field. One without a path, such as a failed download, stays.
    pub fn locate_problems(&self, mut problems: Problems) -> Problems {
        for problem in problems.0.iter_mut().filter(|problem| !problem.path.is_empty()) {
            problem.path.clone_from(&self.path);
        }
        problems
    }
}

impl Scenario {
    /// Each distinct zone, starting with the scenario's.
    pub(super) fn list_zones(&self) -> Vec<ZoneReference> {
        let mut zones = vec![ZoneReference { name: self.time_zone.clone(), path: "time_zone".into() }];
        let mut zone_indexes = HashMap::from([(self.time_zone.as_str(), 0)]);
        for (index, source) in self.sources.iter().enumerate() {
            if let Some(name) = &source.time_zone
                && !zone_indexes.contains_key(name.as_str())
            {
                zone_indexes.insert(name, zones.len());
                zones.push(ZoneReference { name: name.clone(), path: format!("sources[{index}].time_zone") });
            }
        }
        zones
    }

    /// The zones that a run needs and that `rules` does not have.
    pub fn list_missing_zones(&self, rules: &ZoneRules) -> Vec<ZoneReference> {
        self.list_zones().into_iter().filter(|zone| rules.get(&zone.name).is_none()).collect()
    }

    /// Reads the scenario's zones from the time zone database, which only a program that calls this links.
    pub fn load_zones(&self) -> Result<ZoneRules, Problems> {
        let mut rules = ZoneRules::default();
        for zone in self.list_missing_zones(&rules) {
            rules.insert(&zone.name, Zone::load(&zone.name).map_err(|problems| zone.locate_problems(problems))?);
        }
        Ok(rules)
    }

    /// The calendar of a run. [`Calendar::in_zone`] gives that of a source.
    pub fn create_calendar(&self, rules: &ZoneRules) -> Result<Calendar, Problems> {
        let get_zone = |ZoneReference { name, path }: &ZoneReference| {
            rules.get(name).ok_or_else(|| Problems::at(path, &format!("the rules of {} are not loaded", quote(name))))
        };
        let start = LocalTime::parse(&self.start).map_err(|message| Problems::at("start", &message))?;
        let zones = self.list_zones();
        let mut calendar = Calendar::new(start, get_zone(&zones[0])?);
        for zone in &zones[1..] {
            calendar.add_zone(&zone.name, get_zone(zone)?);
        }
        Ok(calendar)
    }
}
