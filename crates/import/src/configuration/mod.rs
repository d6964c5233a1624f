//! Writes the configuration that makes a real scheduler treat a job as a source does.
//!
//! The user's text reaches the output only through [`escape`]. The engine has validated the zone and the cron fields.

mod context;
mod crontab;
mod escape;
mod expression;
mod github;
mod kubernetes;

pub(crate) use escape::to_slug;

use crate::dialect::Dialect;
use context::WriterContext;
use schedlab_engine::scenario::preset::{self, Preset};
use schedlab_engine::{Problem, Scenario};
use serde::{Deserialize, Serialize};

/// A scheduler that [`configuration`] can write for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    Kubernetes,
    Github,
    /// cron with `flock`.
    Cron,
}

impl System {
    /// The system that `preset` models, if configuration can be written for it.
    pub fn from_preset(preset: &Preset) -> Option<System> {
        match preset.system {
            preset::System::Kubernetes => Some(System::Kubernetes),
            preset::System::Github => Some(System::Github),
            preset::System::Cron => Some(System::Cron),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            System::Kubernetes => "Kubernetes",
            System::Github => "GitHub Actions",
            System::Cron => "cron",
        }
    }

    fn dialect(self) -> Dialect {
        match self {
            System::Kubernetes => Dialect::Kubernetes,
            System::Github => Dialect::Github,
            System::Cron => Dialect::Crontab,
        }
    }
}

/// The result of [`configuration`].
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Configuration {
    /// YAML or crontab lines.
    pub text: String,
    /// How the system still differs from the scenario.
    pub notes: Vec<String>,
}

/// Writes `system`'s configuration for one source. Each problem in the error is a setting that `system` cannot express.
pub fn configuration(scenario: &Scenario, source_index: usize, system: System) -> Result<Configuration, Vec<Problem>> {
    let mut context = WriterContext::new(scenario, source_index, system).map_err(|problem| vec![problem])?;
    context.check_scenario_settings();
    context.check_source_settings();
    let schedule = context.convert_trigger();
    let text = match system {
        System::Kubernetes => kubernetes::write_cron_job(&mut context, &schedule),
        System::Github => github::write_workflow(&mut context, &schedule),
        System::Cron => crontab::write_crontab(&mut context, &schedule),
    };
    context.finish(text)
}
