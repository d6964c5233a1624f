//! Reads a JSON log as a table: an array of objects, JSON Lines, or an API response that holds such an array. Each
//! object is a row, and each field name is a header.

mod object;
mod records;

use super::Table;
use crate::jobs::column::{Header, Role};
use crate::text::{contains_ignore_case, format_line, truncate_text};
use object::Object;
use records::RecordCollector;
use schedlab_engine::Problem;
use serde_json::value::RawValue;

/// The names under which a response lists its jobs, if it has several lists.
const JOB_LIST_NAMES: [&str; 3] = ["jobs", "tasks", "processes"];
/// A code fence, a comment or a shell prompt. No line of valid JSON starts with one of these.
const NON_JSON_PREFIXES: [&str; 4] = ["```", "//", "#", "$ "];

pub fn is_json(text: &str) -> bool {
    let mut characters = text.lines().filter(|line| is_json_line(line)).flat_map(str::chars);
    let mut next_token = || characters.find(|character| !character.is_whitespace());
    matches!((next_token(), next_token()), (Some('[' | '{'), Some('{' | '"')))
}

fn is_json_line(line: &str) -> bool {
    !NON_JSON_PREFIXES.iter().any(|prefix| line.trim_start().starts_with(prefix))
}

pub fn parse_table(text: &str, notes: &mut Vec<String>) -> Result<Table, Problem> {
    // Blanking a line keeps the numbers of the lines after it.
    let lines: Vec<&str> = text.lines().map(|line| if is_json_line(line) { line } else { "" }).collect();
    let text = &lines.join("\n");
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(|error| describe_syntax_error(&error))?;
    let list_name = match values.first().and_then(|first| Object::parse(first)) {
        Some(first) => find_job_list(&first, values.len() == 1)?,
        None => None,
    };
    if let Some(name) = &list_name {
        notes.push(format!("The jobs were read from the list \"{}\".", truncate_text(name)));
    }

    let mut collector = RecordCollector::new(text);
    for value in values {
        // Each page of a paginated response has the same structure.
        let list = list_name.as_deref().and_then(|name| Object::parse(value)?.get_field(name)).unwrap_or(value);
        match parse_array(list) {
            Some(items) => items.into_iter().try_for_each(|item| collector.push_record(item))?,
            None => collector.push_record(list)?,
        }
    }
    Ok(collector.into_table())
}

fn describe_syntax_error(error: &serde_json::Error) -> Problem {
    Problem::new(format_line(error.line()), format!("The text is not valid JSON: {error}."))
}

fn parse_array(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

fn is_list_of_objects(value: &RawValue) -> bool {
    value.get().strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'))
}

/// The name of the field of `object` that lists the jobs, or `None` if `object` is itself a job.
fn find_job_list(object: &Object, is_only_value: bool) -> Result<Option<String>, Problem> {
    let lists = object.iter_fields().filter(|(_, value)| is_list_of_objects(value));
    let list_names: Vec<&str> = lists.map(|(name, _)| name).collect();
    if is_only_value && list_names.contains(&"sources") {
        return Err(Problem::new("", "This is a scenario, not a log of jobs. Open it in the playground instead."));
    }
    let known_names: Vec<&str> =
        list_names.iter().copied().filter(|name| contains_ignore_case(&JOB_LIST_NAMES, name)).collect();
    match (&known_names[..], &list_names[..]) {
        ([name], _) if is_only_value => Ok(Some((*name).into())),
        (_, []) => Ok(None),
        _ if has_run_time(object) => Ok(None),
        ([name], _) | (_, [name]) => Ok(Some((*name).into())),
        (_, [first, second, ..]) => {
            let (first, second) = (truncate_text(first), truncate_text(second));
            let message = format!("Either \"{first}\" or \"{second}\" could list the jobs. Keep only one list.");
            Err(Problem::new("", message))
        }
    }
}

fn has_run_time(object: &Object) -> bool {
    object.iter_fields().any(|(name, value)| {
        !is_list_of_objects(value) && matches!(Header::parse(name).role(), Some(Role::Size | Role::Finish))
    })
}
