//! Runs a source as written and with each proposed fix, and keeps the fixes that work.

use super::fixes::propose_fixes;
use super::{Fix, ScheduleDiagnostics};
use schedlab_engine::scenario::preset::{System, find_preset};
use schedlab_engine::{Document, Problems, Run, Time};
use serde_json::Map;
use std::ops::Range;

/// The label of the first trial, which changes nothing.
const AS_WRITTEN: &str = "As written";
/// About as many triggers as a small chart can show distinctly.
const VISIBLE_TRIGGER_COUNT: i64 = 24;
const MIN_VISIBLE_RUN_COUNT: i64 = 4;

/// The result of running the scenario with one fix.
pub struct Trial {
    pub fix: Fix,
    pub run: Run,
    pub diagnostics: ScheduleDiagnostics,
}

/// A source's finding, and the fixes that were seen to remove it.
pub struct Advice {
    document: Document,
    source_index: usize,
    /// The source as written, then each fix that works. Never empty.
    trials: Vec<Trial>,
}

impl Advice {
    /// Tries fixes until one leaves no finding at all. `default_system` applies if the source has no `like`.
    pub async fn search(
        document: Document,
        source_index: usize,
        default_system: System,
        run_scenario: impl AsyncFn(Document) -> Result<Run, Problems>,
    ) -> Result<Self, Problems> {
        let run_trial = async |fix: Fix| {
            let run = run_scenario(fix.apply_to(&document)).await?;
            let diagnostics = diagnose_source(&run, source_index).ok_or_else(|| {
                Problems::at("sources", &format!("The scenario has no source at index {source_index}."))
            })?;
            Ok::<_, Problems>(Trial { fix, run, diagnostics })
        };
        let original = run_trial(Fix { label: AS_WRITTEN.into(), settings: Map::new() }).await?;
        let Some(finding) = original.diagnostics.get_worst_finding() else {
            return Ok(Self { document, source_index, trials: vec![original] });
        };

        let source = &original.run.scenario.sources[source_index];
        let system = source.like.as_deref().and_then(find_preset).map_or(default_system, |preset| preset.system);
        let fixes = propose_fixes(source, source_index, system, &original.diagnostics);
        let mut trials = vec![original];
        for fix in fixes {
            // The run fails if the system would reject the fix.
            let Ok(trial) = run_trial(fix).await else { continue };
            let is_fully_fixed = trial.diagnostics.get_worst_finding().is_none();
            if trial.diagnostics.count_findings(finding) == 0 {
                trials.push(trial);
            }
            if is_fully_fixed {
                break;
            }
        }
        Ok(Self { document, source_index, trials })
    }

    /// The scenario as written.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn source_index(&self) -> usize {
        self.source_index
    }

    /// The source as written, then each fix that works.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn get_source_name(&self) -> &str {
        &self.trials[0].run.scenario.sources[self.source_index].name
    }

    pub fn has_finding(&self) -> bool {
        self.trials[0].diagnostics.get_worst_finding().is_some()
    }

    /// The last fix that was kept, which removes every finding if any fix does.
    pub fn get_best_fix(&self) -> Option<&Fix> {
        self.trials[1..].last().map(|trial| &trial.fix)
    }

    pub fn describe_trial(&self, trial: &Trial) -> String {
        trial.diagnostics.describe_finding(self.trials[0].diagnostics.get_worst_finding())
    }

    /// The part of the run to show, around the first finding. `None` if the whole run is legible.
    pub fn get_visible_range(&self) -> Option<Range<Time>> {
        let Trial { run, diagnostics, .. } = &self.trials[0];
        let interval = diagnostics.min_interval.unwrap_or(0);
        // With a finding, the runs must be wide enough to show it.
        let time_per_trigger = if self.has_finding() { interval.min(diagnostics.max_size) } else { interval };
        let length = (VISIBLE_TRIGGER_COUNT * time_per_trigger).max(MIN_VISIBLE_RUN_COUNT * diagnostics.max_size);
        if length == 0 || length >= run.end_time() {
            return None;
        }
        let start = diagnostics.first_finding_time.map_or(0, |time| time - length / 3);
        let start = start.clamp(0, run.end_time() - length);
        Some(start..start + length)
    }
}

/// States each variant's finding, if `variants` are the labels and runs of an [`Advice`]'s trials.
pub fn describe_comparison(variants: &[(&str, &Run)], source_index: usize) -> Option<String> {
    let [(AS_WRITTEN, original_run), fixes @ ..] = variants else { return None };
    let original = diagnose_source(original_run, source_index)?;
    let original_finding = original.get_worst_finding();
    let mut sentences = vec![format!("{AS_WRITTEN}, {}", original.describe_finding(None).to_lowercase())];
    for (label, run) in fixes {
        let finding = diagnose_source(run, source_index)?.describe_finding(original_finding);
        sentences.push(format!("With {label}, {}", finding.to_lowercase()));
    }
    Some(sentences.join(" "))
}

fn diagnose_source(run: &Run, source_index: usize) -> Option<ScheduleDiagnostics> {
    ScheduleDiagnostics::from_run(run).into_iter().nth(source_index)
}
