//! Writes a GitHub Actions workflow.

use super::context::{OverlapPolicy, WriterContext, ZonedCron};
use super::escape::{to_slug, to_yaml_string};
use crate::schedule::GITHUB_JOB_TIMEOUT;
use schedlab_engine::scenario::Keep;
use schedlab_engine::time::MINUTE;

pub fn write_workflow(context: &mut WriterContext, ZonedCron { cron, time_zone, .. }: &ZonedCron) -> String {
    let source = context.source;
    let name = to_yaml_string(&source.name);
    let slug = to_slug(&source.name);
    let group = context.get_group_slug();
    let concurrency_lines = get_group_setting(context)
        .map_or_else(String::new, |setting| format!("concurrency:\n  group: \"{group}\"\n  {setting}\n"));
    if source.start_within.is_some() {
        context.reject_setting("start_within", "has no deadline for a run to start");
    }
    context.reject_jitter_and_delay();
    let runner = select_runner(context);
    let timeout_line = context.get_timeout().map_or_else(String::new, |time| {
        let minutes = context.count_whole_units("timeout", time, MINUTE, "minutes");
        format!("    timeout-minutes: {minutes}\n")
    });
    let time_zone_line = if time_zone == "UTC" { String::new() } else { format!("      timezone: \"{time_zone}\"\n") };
    format!(
        r#"name: {name}
on:
  schedule:
    - cron: "{cron}"
{time_zone_line}{concurrency_lines}jobs:
  run:
    runs-on: {runner}
{timeout_line}    steps:
      - run: ./{slug}
"#
    )
}

/// The line under `concurrency`, or `None` if the workflow has no group.
fn get_group_setting(context: &mut WriterContext) -> Option<&'static str> {
    match context.get_overlap_policy() {
        OverlapPolicy::Allow => None,
        OverlapPolicy::Queue { capacity: 1, keep: Keep::Newest } => Some("cancel-in-progress: false"),
        OverlapPolicy::Queue { capacity: 100, keep: Keep::Oldest } => Some("queue: max"),
        OverlapPolicy::Replace => Some("cancel-in-progress: true"),
        OverlapPolicy::Skip => {
            context.reject_setting("overlap", "cannot skip a run: a concurrency group keeps one waiting");
            None
        }
        OverlapPolicy::Queue { .. } => {
            context.reject_setting("pending", "holds either the newest run or, with `queue: max`, the oldest 100");
            None
        }
    }
}

fn select_runner(context: &mut WriterContext) -> &'static str {
    match context.get_timeout() {
        Some(timeout) if timeout > GITHUB_JOB_TIMEOUT => {
            context.add_note("needs a self-hosted runner for a job of over 6 hours");
            return "self-hosted";
        }
        Some(_) => {}
        None => context.add_note("stops a job after 6 hours unless timeout-minutes says otherwise"),
    }
    "ubuntu-latest"
}
