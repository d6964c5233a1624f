//! The time zones of the host, of the scenario and of each job.

use crate::dialect::{Dialect, get_first_message};
use crate::schedule::collector::Collector;
use crate::schedule::job::ScheduledJob;
use crate::text::get_canonical_zone_name;
use schedlab_engine::calendar::Zone;
use std::cmp::Reverse;
use std::collections::HashMap;

pub struct TimeZones {
    /// The zone of the host or cluster, which applies to a job that names none.
    pub host: String,
    /// The zone of the time axis.
    pub scenario: String,
    /// An unknown zone is `None`.
    rules: HashMap<String, Option<Zone>>,
}

impl TimeZones {
    /// Loads every zone that the collector's jobs name, and reports each unknown one where it first appears.
    pub fn load(host_zone: Option<&str>, collector: &mut Collector) -> Self {
        let host = get_canonical_zone_name(host_zone.unwrap_or("UTC"));
        let mut jobs = std::mem::take(&mut collector.jobs);
        let names: Vec<&str> = jobs.iter().filter_map(|job| job.time_zone.as_deref()).collect();
        // Of equally common zones, the first.
        let most_common = names.iter().min_by_key(|&name| Reverse(names.iter().filter(|&other| other == name).count()));
        let scenario = most_common.filter(|_| host_zone.is_none()).map_or(host.clone(), |&name| name.to_owned());

        let mut rules = HashMap::new();
        let job_zones = jobs.iter().filter_map(|job| Some((job.time_zone.as_ref()?, &*job.location)));
        for (name, location) in job_zones.chain([(&host, "time_zone")]) {
            rules.entry(name.clone()).or_insert_with(|| {
                let canonical_name = get_canonical_zone_name(name);
                if canonical_name != *name {
                    collector.add_problem(location, format!("The zone \"{name}\" must be written {canonical_name}."));
                }
                let zone = Zone::load(name);
                zone.map_err(|problems| collector.add_problem(location, get_first_message(problems) + ".")).ok()
            });
        }
        let zones = Self { host, scenario, rules };
        for job in &mut jobs {
            // cronie compensates only for the clock changes of the host's own zone.
            if job.dialect == Dialect::Crontab && zones.get_rules(job) != zones.rules[&zones.host].as_ref() {
                job.settings.set_field("dst_gap", "skip");
                job.settings.set_field("dst_repeat", "twice");
            }
        }
        collector.jobs = jobs;
        zones
    }

    pub fn get_name<'a>(&'a self, job: &'a ScheduledJob) -> &'a str {
        job.time_zone.as_ref().unwrap_or(&self.host)
    }

    pub fn get_rules(&self, job: &ScheduledJob) -> Option<&Zone> {
        self.rules.get(self.get_name(job))?.as_ref()
    }
}
