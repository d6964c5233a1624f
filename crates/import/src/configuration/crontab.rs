//! Writes a crontab entry that uses `flock`, `timeout` and `sleep`.

use super::context::{OverlapPolicy, WriterContext, ZonedCron};
use super::escape::to_slug;
use crate::schedule::BASH_RANDOM_LIMIT;
use schedlab_engine::Time;
use schedlab_engine::scenario::UNLIMITED;
use schedlab_engine::text::format_decimal;
use schedlab_engine::time::{MINUTE, SECOND, to_seconds};

pub fn write_crontab(
    context: &mut WriterContext,
    ZonedCron { cron, time_zone, follows_wall_clock }: &ZonedCron,
) -> String {
    let source = context.source;
    let mut variables = String::new();
    // With a `CRON_TZ` other than the host's, cronie does not compensate for clock changes.
    if *follows_wall_clock {
        variables += &format!("CRON_TZ={time_zone}\n");
        context.add_note("needs to be cronie to read CRON_TZ. Other implementations use the machine's zone");
    } else {
        context.add_note(&format!("must run on a machine whose time zone is {time_zone}"));
    }

    let mut random_sleep = String::new();
    if source.jitter > 0 && source.jitter_fixed {
        let minutes = context.count_whole_units("jitter", source.jitter, MINUTE, "minutes");
        variables += &format!("RANDOM_DELAY={minutes}\n");
        context.add_note("needs to be cronie to read RANDOM_DELAY, which also delays the lines below this one");
    } else if source.jitter > 0 {
        variables += "SHELL=/bin/bash\n";
        random_sleep = format_random_sleep(context.count_whole_units("jitter", source.jitter, SECOND, "seconds"));
    }

    let slug = to_slug(&source.name);
    let mut command = format!("/path/to/{slug}");
    if let Some(timeout) = context.get_timeout() {
        command = format!("timeout {} {command}", format_seconds(timeout));
    }
    if source.delay > 0 {
        command = format!("sleep {}; {command}", format_seconds(source.delay));
    }
    if let Some(flock) = get_flock_command(context) {
        // With a delay there are two commands, which only `-c` puts under one lock.
        let locked_command = if source.delay > 0 { format!("-c '{command}'") } else { command };
        command = format!("{flock} /tmp/{}.lock {locked_command}", context.get_group_slug());
    }
    check_start_within(context);
    format!("{variables}{cron} {random_sleep}{command}\n")
}

/// `flock` with its options, or `None` if the job needs no lock.
fn get_flock_command(context: &mut WriterContext) -> Option<String> {
    match context.get_overlap_policy() {
        OverlapPolicy::Allow => None,
        OverlapPolicy::Skip => Some("flock -n".into()),
        OverlapPolicy::Queue { capacity: UNLIMITED, .. } => Some(match context.source.start_within {
            Some(lock_timeout) => format!("flock -w {}", format_seconds(lock_timeout)),
            None => "flock".into(),
        }),
        OverlapPolicy::Queue { .. } => {
            context.reject_setting("pending", "with flock holds every run that waits, or none");
            None
        }
        OverlapPolicy::Replace => {
            context.reject_setting("overlap", "with flock cannot stop the old run");
            None
        }
    }
}

fn check_start_within(context: &mut WriterContext) {
    let source = context.source;
    if source.start_within.is_none() {
        return;
    }
    if source.jitter > 0 || source.delay > 0 {
        context
            .reject_setting("start_within", "with flock -w counts only the wait for the lock, not jitter or a delay");
    } else if !matches!(context.get_overlap_policy(), OverlapPolicy::Queue { .. }) {
        context.add_note("starts a run at once or not at all here, so it needs no deadline to start");
    }
}

fn format_random_sleep(max_seconds: i64) -> String {
    if max_seconds <= BASH_RANDOM_LIMIT {
        format!("sleep $((RANDOM \\% {max_seconds})); ")
    } else {
        format!("sleep $(shuf -i 0-{max_seconds} -n 1); ")
    }
}

fn format_seconds(time: Time) -> String {
    format_decimal(to_seconds(time), 6)
}
