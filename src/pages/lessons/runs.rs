//! The runs that a step's placeholders and claims refer to.

use crate::browser::runner::run_scenario;
use crate::browser::task::use_latest_task;
use crate::player::Player;
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_teaching::lesson::{LessonRun, RunSet, Step};
use std::sync::Arc;

pub struct StepRuns {
    /// The player's run, and those of the step's own scenarios that have finished.
    pub runs: Signal<RunSet>,
    /// The step's claims that are false, or why one of its scenarios could not run.
    pub problems: Signal<Problems>,
}

/// Runs the step's scenarios and audits it. `is_revealed` is whether its prediction has been answered.
pub fn use_step_runs(step: Arc<Step>, player: Player, is_revealed: Signal<bool>) -> StepRuns {
    let named_runs = RwSignal::new(RunSet::default());
    let audit = use_latest_task(move |signal| {
        let step = step.clone();
        async move {
            for scenario in &step.scenarios {
                match run_scenario(&scenario.document, Some(&signal)).await {
                    Ok(run) => {
                        let run = LessonRun::new(scenario.document.clone(), Arc::new(run));
                        named_runs.write().insert_run(&scenario.name, run);
                    }
                    Err(problems) => return problems.with_prefix(&scenario.name),
                }
            }
            step.audit(&named_runs.read_untracked())
        }
    });

    // While a control's run is pending, the previous one stays live, as it does in the figure. After a reveal it must
    // not, because the explanation describes the revealed run.
    let live_results = Memo::new(move |_| {
        (player.has_current_results() || player.is_running() && !is_revealed.get()).then(|| player.results())
    });
    let live_run = Memo::new_with_compare(
        move |_| {
            let results = live_results.get()?;
            results.first().map(|result| LessonRun::new(result.document.clone(), result.run.clone()))
        },
        |_, _| true,
    );

    StepRuns {
        runs: Signal::derive(move || named_runs.read().with_live_run(live_run.get())),
        problems: Signal::derive(move || audit.latest().unwrap_or_default()),
    }
}
