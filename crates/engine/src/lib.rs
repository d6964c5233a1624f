//! An exact, deterministic simulator of job queues and schedulers.
//!
//! A [`Scenario`] says which jobs arrive and how workers take them. Running it gives a [`Summary`] of metrics, or a
//! whole [`Run`] with every job's history. The same scenario gives the same result on every platform.
//!
//! ```
//! use schedlab_engine::{Outcome, Scenario};
//!
//! let scenario = Scenario::parse(r#"{
//!     "duration": "48h",
//!     "workers": "unlimited",
//!     "sources": [{ "name": "repack", "trigger": { "every": "3h" }, "size": "7h", "overlap": "prefer_old" }]
//! }"#)?;
//! let run = scenario.run()?;
//! assert_eq!(run.summary.outcomes[Outcome::Done], 5);
//! assert_eq!(run.summary.outcomes[Outcome::Skipped], 10);
//! # Ok::<(), schedlab_engine::Problems>(())
//! ```
//!
//! Each error has the path of its field:
//!
//! ```
//! let problems = schedlab_engine::Scenario::parse(r#"{"sources": [{"name": "a", "jobs": [{"size": -1}]}]}"#);
//! assert_eq!(problems.unwrap_err().0[0].path, "sources[0].jobs[0].size");
//! ```

pub mod calendar;
mod collections;
pub mod explain;
mod ids;
mod instant;
pub mod json;
pub mod limits;
pub mod metrics;
mod policy;
mod problem;
pub mod random;
mod run;
pub mod scenario;
pub mod schema;
mod simulator;
pub mod study;
pub mod text;
pub mod time;
pub mod trace;
pub mod vec_map;

pub use json::Document;
pub use metrics::{Outcome, Summary};
pub use problem::{Problem, Problems};
pub use run::{JobRecord, Run, SliceRecord};
pub use scenario::Scenario;
pub use serde_json::Value as Json;
pub use time::Time;
