//! Reads the length of a fixed or random sleep.

use super::arithmetic::evaluate_range;
use schedlab_engine::Time;
use schedlab_engine::time::{HOUR, MINUTE, SECOND, parse_duration};
use std::ops::Range;

/// About 35 years, which is within the engine's time limit.
pub const MAX_SLEEP: Time = 1 << 50;

/// Whether `arguments` make Perl or Python run an inline script that ends with a sleep.
pub fn is_sleep_script(arguments: &[String]) -> bool {
    find_script_sleep(arguments).is_some()
}

/// The range of the sleep's length, which is empty if it is fixed. `arguments` are those of `sleep`, Perl or Python.
pub fn parse_sleep(arguments: &[String]) -> Option<Range<Time>> {
    let argument = find_script_sleep(arguments).map_or_else(|| arguments.concat(), str::to_owned);
    if let Ok(length) = parse_duration(&argument) {
        return Some(length..length);
    }
    let (expression, unit) = [("s", SECOND), ("m", MINUTE), ("h", HOUR)]
        .into_iter()
        .find_map(|(suffix, unit)| Some((argument.strip_suffix(suffix)?, unit)))
        .unwrap_or((&argument, SECOND));
    let expression = expression.replace([' ', '$', '\\', '{', '}'], "").replace('[', "(").replace(']', ")");
    let range = parse_shuf(&expression).or_else(|| evaluate_range(&expression))?;
    let to_time = |count: f64| (count * unit as f64).round() as Time;
    Some(to_time(range.start)..to_time(range.end)).filter(|range| range.start <= range.end && range.end < MAX_SLEEP)
}

/// The argument of the sleep in `-e 'sleep …'` or `-c 'import time; time.sleep(…)'`, if the script does nothing else.
fn find_script_sleep(arguments: &[String]) -> Option<&str> {
    let [option, script] = arguments else { return None };
    let mut statements = script.split(';').map(str::trim).filter(|text| !text.is_empty() && !text.contains("import "));
    let call = statements.next().filter(|_| statements.next().is_none() && (option == "-e" || option == "-c"))?;
    call.trim_start_matches("time.").strip_prefix("sleep")
}

/// `shuf -i 0-59 -n 1`, without spaces.
fn parse_shuf(expression: &str) -> Option<Range<f64>> {
    let options = expression.trim_matches(['(', ')']).strip_prefix("shuf")?.replace("-n1", "");
    let (first, last) = options.strip_prefix("-i")?.split_once('-')?;
    Some(f64::from(first.parse::<u32>().ok()?)..f64::from(last.parse::<u32>().ok()?))
}
