//! Writes the scheduling fields of a Kubernetes CronJob. The rest of the manifest is the user's own.

use super::context::{OverlapPolicy, WriterContext, ZonedCron};
use super::escape::to_slug;
use schedlab_engine::scenario::Keep;
use schedlab_engine::time::SECOND;

pub fn write_cron_job(context: &mut WriterContext, ZonedCron { cron, time_zone, .. }: &ZonedCron) -> String {
    let source = context.source;
    let name = to_slug(&source.name);
    let concurrency_policy = get_concurrency_policy(context).unwrap_or_default();
    context.reject_jitter_and_delay();
    let starting_deadline_line = source.start_within.map_or_else(String::new, |time| {
        let seconds = context.count_whole_units("start_within", time, SECOND, "seconds");
        format!("  startingDeadlineSeconds: {seconds}\n")
    });
    let job_template_lines = context.get_timeout().map_or_else(String::new, |time| {
        let seconds = context.count_whole_units("timeout", time, SECOND, "seconds");
        format!("  jobTemplate:\n    spec:\n      activeDeadlineSeconds: {seconds}\n")
    });
    format!(
        r#"# Merge these fields into your CronJob.
kind: CronJob
metadata:
  name: "{name}"
spec:
  schedule: "{cron}"
  timeZone: "{time_zone}"
  concurrencyPolicy: {concurrency_policy}
{starting_deadline_line}{job_template_lines}"#
    )
}

fn get_concurrency_policy(context: &mut WriterContext) -> Option<&'static str> {
    match context.get_overlap_policy() {
        OverlapPolicy::Allow => Some("Allow"),
        OverlapPolicy::Queue { capacity: 1, keep: Keep::Newest } => Some("Forbid"),
        OverlapPolicy::Replace => {
            if context.source.cleanup > 0 {
                context.reject_setting("cleanup", "starts the new run without waiting for the old one to clean up");
            }
            Some("Replace")
        }
        OverlapPolicy::Skip => {
            let predicate = "cannot simply skip: with Forbid, a late run starts when the old one ends. \
                             The nearest is Forbid with a short startingDeadlineSeconds";
            context.reject_setting("overlap", predicate);
            None
        }
        OverlapPolicy::Queue { .. } => {
            context.reject_setting("pending", "holds one run only, the newest");
            None
        }
    }
}
